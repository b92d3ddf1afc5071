/** The labels of the scheme, each with its key. */

import type { Mention } from "../../annotation/record";

export const VALUES = [
  { name: "main", key: "M", property: "prominence", value: "main" },
  { name: "background", key: "B", property: "prominence", value: "background" },
  { name: "positive", key: "U", property: "sentiment", value: "positive" },
  { name: "negative", key: "D", property: "sentiment", value: "negative" },
  { name: "neutral", key: "Z", property: "sentiment", value: "neutral" },
  { name: "conflict", key: "C", property: "sentiment", value: "conflict" },
  { name: "certain", key: "R", property: "realis", value: "positive" },
  { name: "uncertain", key: "I", property: "realis", value: "negative" },
] as const;

export const USUAL_VALUES = { prominence: "background", sentiment: "neutral", realis: "positive" } as const;

export const ROLES = [
  { name: "time", key: "T", role: "time", subtype: null },
  { name: "place", key: "L", role: "location", subtype: null },
  { name: "person", key: "P", role: "human", subtype: "per" },
  { name: "organisation", key: "O", role: "human", subtype: "org" },
  { name: "region", key: "G", role: "human", subtype: "loc" },
  { name: "people", key: "H", role: "human", subtype: "nominal" },
  { name: "thing", key: "N", role: "nonhuman", subtype: "nominal" },
  { name: "namedThing", key: "Shift+N", role: "nonhuman", subtype: "named" },
] as const;

export type RoleChoice = (typeof ROLES)[number];

export function choiceOf({ role, subtype }: Partial<Pick<Mention, "role" | "subtype">>): RoleChoice | undefined {
  return ROLES.find((choice) => choice.role === role && choice.subtype === (subtype ?? null));
}
