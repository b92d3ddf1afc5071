/** Pass 4: chains, typed links and complex events. */

import { Chains, type Item, wordsOf } from "../../annotation/chains";
import { itemsOf, type LinkLayer, type Span } from "../../annotation/record";
import { around, contains, inTextOrder, sameSpan } from "../../annotation/span";
import type { SimpleStep } from "../../annotation/steps";
import { freshId } from "../../saving/ids";
import { t } from "../messages";
import { type Desk, edit, kept } from "./desk";
import { type Focus, focusOn, type Outcome, type Relation } from "./view";

export function focusOnItem(item: Item): Focus {
  return focusOn("action" in item ? { event: item.id } : { mention: item.id });
}

export function relationsOf({ view: { layer } }: Desk): Relation[] {
  if (layer === "complex_events") return ["same"];
  return layer === "entity_coreference" ? ["same", "part", "whole", "token"] : ["same", "part", "whole"];
}

/** Those under a word, an event whose action it is first. */
export function itemsAt({ record, view }: Desk, word: Span): Item[] {
  const items = around(itemsOf(record, view.layer), word);
  const isWord = (item: Item) => Number(wordsOf(item).some((span) => contains(span, word)));
  return items.sort((one, other) => isWord(other) - isWord(one));
}

/** Relates the item in focus to the chain of `other`. With `moveOn`, the next item gets the focus after a join. */
export function linkTo(desk: Desk, other: Item, moveOn: boolean): Outcome {
  const { item, chains, record, view } = desk;
  if (!item) return { view: focusOnItem(other) };
  if (chains.of(item).members.includes(other)) return { say: t("alreadyTogether") };
  if (view.relation === "same") {
    const next =
      moveOn &&
      itemsOf(record, view.layer)
        .toSorted(inTextOrder)
        .find((each) => inTextOrder(item, each) < 0);
    return edit(
      desk,
      [{ type: "join", layer: view.layer, members: toJoin(desk, other, item) }],
      focusOnItem(next || item),
    );
  }
  const [source, target] = view.relation === "whole" ? [other.id, item.id] : [item.id, other.id];
  const link = view.relation === "token" ? "type_token" : "part_whole";
  return edit(desk, [{ type: "add_link", layer: view.layer as LinkLayer, source, target, link }], focusOnItem(item));
}

/** An event comes into a complex event with all its mentions, but for those that are in another one. */
function toJoin({ record, view, chains }: Desk, ...items: Item[]): string[] {
  const coreferent = view.layer === "complex_events" ? new Chains(record, "event_coreference") : undefined;
  const following = items.flatMap((item) => coreferent?.of(item).members ?? []);
  const alone = following.filter((each) => !items.includes(each) && !chains.of(each).number);
  return [...new Set([...alone, ...items])].map(({ id }) => id);
}

/** One member then stands alone; several form a chain of their own. */
export function splitOff(desk: Desk, members: readonly string[]): Outcome {
  return edit(desk, [{ type: "split_off", layer: desk.view.layer, members }], kept(desk));
}

/** A mention that is no event's argument. */
export function addMention(desk: Desk, span: Span): Outcome {
  const existing = desk.record.mentions.find((mention) => sameSpan(mention.span, span));
  if (existing) return { view: focusOnItem(existing) };
  const step: SimpleStep = { type: "add_mention", id: freshId("m"), span };
  return edit(desk, [step], focusOn({ mention: step.id, caret: span }));
}
