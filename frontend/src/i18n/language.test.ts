import { expect, test } from "vitest";

import { defineMessages } from "./language";

const both = {
  found_one: "{{count}} article by {{source}}",
  found_other: "{{count, number}} articles by {{source}}",
};
const { t } = defineMessages({ en: both, nl: both });

test("a count picks its form, and has its digits grouped", () => {
  expect(t("found", { count: 1, source: "De Bode" })).toBe("1 article by De Bode");
  expect(t("found", { count: 0, source: "De Bode" })).toBe("0 articles by De Bode");
  expect(t("found", { count: 12000, source: "De Bode" })).toMatch(/^12[,.]000 articles/);
});

test("a value stays text", () => {
  expect(t("found", { count: 1, source: "{{count}} $& <b>" })).toBe("1 article by {{count}} $& <b>");
});
