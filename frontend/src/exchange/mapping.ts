import type { Schemas } from "../api/client";

export type Found = Schemas["FoundName"];
export type Mapping = Schemas["LayerMapping"];
export type Meaning = NonNullable<Found["to"]>;
type Named = Pick<Schemas["MappingRule"], "layer" | "feature" | "tag">;

export function keyOf({ layer, feature, tag }: Named): string {
  return JSON.stringify([layer, feature ?? null, tag ?? null]);
}

export function withRule(mapping: Mapping, { layer, feature, tag }: Named, to: Meaning | null): Mapping {
  const others = (mapping.rules ?? []).filter((rule) => keyOf(rule) !== keyOf({ layer, feature, tag }));
  return { ...mapping, rules: [...others, { layer, feature, tag, to }] };
}

/** A rule goes before what the last preview proposed. */
export function meaningOf(mapping: Mapping, found: Found): Meaning | null {
  const rule = mapping.rules?.find((each) => keyOf(each) === keyOf(found));
  return rule ? rule.to : found.to;
}
