import type { Role, Subtype } from "../annotation/record";
import { nameOfRole } from "../editor/describing";
import { VALUES } from "../editor/desk/labels";
import { t } from "../editor/messages";

const SUBTYPE_ROLES: Record<string, Role> = { per: "human", org: "human", loc: "human", named: "nonhuman" };

/** As the editor names it. `of` is a property, "role" (where the value may go on with a subtype) or "subtype". */
export function nameOfValue(of: string, value: string): string {
  if (of === "role") {
    const [role, subtype] = value.split(" ") as [Role, Subtype?];
    return nameOfRole({ role, subtype });
  }
  if (of === "subtype") {
    const role = SUBTYPE_ROLES[value];
    return role ? nameOfRole({ role, subtype: value as Subtype }) : `${t("role.people")}/${t("role.thing")}`;
  }
  const known = VALUES.find((each) => each.property === of && each.value === value);
  return known ? t(`value.${known.name}`) : value;
}

export function quoted(quotes: readonly string[]): string {
  return quotes.map((quote) => `‘${quote}’`).join(", ");
}
