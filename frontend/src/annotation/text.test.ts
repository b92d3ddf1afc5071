import fc from "fast-check";
import { expect, test } from "vitest";

import type { Span } from "./record";
import { Text } from "./text";

/** The brackets are the selection. */
function snapped(marked: string): string | null {
  const [before, selected, after] = marked.split(/[[\]]/).map((part) => [...part]) as [string[], string[], string[]];
  const text = new Text([...before, ...selected, ...after].join(""), null);
  const span = text.snap([before.length, before.length + selected.length]);
  return span && text.slice(span);
}

test.each([
  ["De pol[itie sloot de br]ug af.", "politie sloot de brug"],
  ["De politie[ sloot de brug af. ]Daarna", "sloot de brug af"],
  ["🎉👨‍👩‍👧 De e\u00adva\u00ad[cu]eerde buurt", "e\u00adva\u00adcueerde"],
  ["Het [caf]e\u0301 brandde af", "cafe\u0301"],
  ["Een 2[0-j]arige man", "20-jarige"],
  ["Het kost 26[.7]50 euro", "26.750"],
  ["Om vijf uur '[s nachts]", "'s nachts"],
  ["‘We gaan [morgen staken.’]", "morgen staken"],
  ["[Hij opende ‘De Schans’.]", "Hij opende ‘De Schans’"],
  ["[Koning Filip (60)] kwam", "Koning Filip (60)"],
  ["Einde[. ]Begin", null],
])("a selection snaps to words and drops what closes it: %s", (marked, expected) => {
  expect(snapped(marked)).toBe(expected);
});

test("a line break inside a sentence ends no paragraph", () => {
  const sentences: Span[] = [
    [0, 10],
    [12, 39],
  ];
  const text = new Text("Brug dicht\n\nDe politie sloot\nde weg af.", sentences);
  expect(text.blocks.map((block) => text.slice(block))).toEqual(["Brug dicht\n\n", "De politie sloot\nde weg af."]);
});

test("the paragraphs together are the text, and offsets count code points", () => {
  const piece = fc.constantFrom(
    "brug",
    " ",
    "\n",
    "\r\n\r\n",
    "🎉",
    "𠮷",
    "e\u0301",
    ". ",
    "lang ".repeat(900),
    "x".repeat(5000),
  );
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1 }), fc.nat(), (pieces, place) => {
      const points = [...pieces.join("")];
      const text = new Text(pieces.join(""), []);
      expect(text.blocks.map((block) => text.slice(block)).join("")).toBe(text.content);
      expect(text.slice([place % points.length, (place % points.length) + 1])).toBe(points[place % points.length]);
    }),
  );
});
