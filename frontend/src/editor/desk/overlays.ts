/** What each pass draws on the text. */

import { type Item, scopeOf, wordsOf } from "../../annotation/chains";
import { byId } from "../../annotation/items";
import { itemsOf, linksOf, type Mention } from "../../annotation/record";
import type { EventFields } from "../../annotation/steps";
import { chainTone, eventMarks, type Mark, roleTone } from "../article/marks";
import { nameOfRole } from "../describing";
import { t } from "../messages";
import { CANDIDATE_KEYS, candidates } from "./candidates";
import type { Desk } from "./desk";
import type { Offer } from "./offers";

const SUGGESTED = { tone: "var(--suggestion)", dashed: true };
const IN_FOCUS = { tone: "var(--accent)", strong: true };
const FAINT = "var(--rule)";

export function marksOf(desk: Desk): Mark[] {
  const { view, editable, record, mention, event } = desk;
  const resizable = editable && !view.selection && (mention ?? (view.pass < 4 ? event : undefined));
  return [
    ...(view.pass === 4 ? linkMarks(desk) : labelMarks(desk)),
    ...desk.offers.flatMap((offer, place) => offerMarks(desk, offer, desk.offers[place - 1])),
    ...candidates(desk).map((other, place): Mark => {
      return { shape: "tag", span: wordsOf(other)[0]!, keycap: true, label: CANDIDATE_KEYS[place] };
    }),
    ...desk.hints.flatMap(({ span }): Mark[] =>
      span ? [{ shape: "tag", span, tone: "var(--warning)", label: "!" }] : [],
    ),
    ...record.notes.flatMap(({ span }): Mark[] =>
      span ? [{ shape: "wash", span, tone: "var(--hue-5)", label: "?" }] : [],
    ),
    ...(view.selection ? [{ shape: "selection", span: view.selection } as const] : []),
    ...(resizable ? [{ shape: "handles", span: resizable.span } as const] : []),
  ];
}

function labelMarks({ state: { record }, view, event, mention }: Desk): Mark[] {
  const argumentMark = (each: Mention): Mark[] => {
    const look = { span: each.span, tone: roleTone(each) };
    if (each.id === mention?.id || event?.arguments.includes(each.id)) {
      return [{ shape: "box", ...look, label: nameOfRole(each, true), strong: each.id === mention?.id }];
    }
    return view.pass === 3 ? [{ shape: "wash", ...look }] : [];
  };
  return [
    ...record.events.flatMap((each) => eventMarks(each, each.id === event?.id ? IN_FOCUS : {})),
    ...(event && view.pass < 3 && record.events.includes(event)
      ? [{ shape: "wash", span: event.span, ...IN_FOCUS } as const]
      : []),
    ...record.mentions.flatMap(argumentMark),
  ];
}

function linkMarks({ state: { record }, view, chains, item, text }: Desk): Mark[] {
  const ofMentions = view.layer === "entity_coreference";
  const ends = new Map(
    linksOf(record, view.layer).flatMap(({ source, target, type }) => [
      [source, t(type === "part_whole" ? "tag.part" : "tag.token")],
      [target, t(type === "part_whole" ? "tag.whole" : "tag.type")],
    ]),
  );
  const toneOf = (each: Item) => {
    const { number } = chains.of(each);
    return number ? chainTone(number) : each.id === item?.id ? IN_FOCUS.tone : "var(--rule-strong)";
  };
  const together = new Set(item && chains.of(item).members);
  const boxes = itemsOf(record, view.layer).flatMap((each) => {
    const { number } = chains.of(each);
    const label = [number, ends.get(each.id)].filter(Boolean).join(" ");
    const strong = together.has(each);
    const shape = strong || number ? "box" : "wash";
    return wordsOf(each).map((span, place): Mark => ({
      shape,
      span,
      tone: shape === "wash" && label ? "var(--ink-muted)" : toneOf(each),
      strong,
      label: place === 0 ? label : "",
    }));
  });
  const lines = record.events.map((event): Mark => {
    const { id, span } = event;
    const tone = ofMentions || (id !== item?.id && !chains.of(event).number) ? FAINT : toneOf(event);
    return { shape: "line", id, span, tone, strong: !ofMentions && id === item?.id };
  });
  const chain = item && chains.of(item);
  const scope = view.layer === "complex_events" && chain?.number ? scopeOf(text, chain) : [];
  return [
    ...lines,
    ...boxes,
    ...scope.map((span): Mark => ({ shape: "wash", span, tone: chainTone(chain!.number!) })),
    ...(item ? wordsOf(item).map((span): Mark => ({ shape: "bold", span, tone: "var(--ink)" })) : []),
  ];
}

/** Only the suggestion in focus shows all its parts, and only those of the event in focus are labelled. */
function offerMarks({ offer: current, record, view, event }: Desk, offer: Offer, previous: Offer | undefined): Mark[] {
  const strong = offer === current;
  const box = (span: Mark["span"], label?: string): Mark => ({ shape: "box", span, ...SUGGESTED, strong, label });
  const action = (spans: EventFields["action"]) =>
    (spans ?? []).map((span): Mark => ({ shape: "bold", span, tone: SUGGESTED.tone }));
  if (view.pass === 4 && offer.adds.length === 0) {
    const shown = current ? [...current.events, ...current.mentions] : [];
    const isShown = previous?.span[0] === offer.span[0] || shown.includes(offer.mention ?? offer.event ?? "");
    if (!strong) return isShown ? [] : [{ shape: "tag", span: offer.span, ...SUGGESTED, label: "+" }];
    const items = byId(itemsOf(record, view.layer));
    return [...offer.events, ...offer.mentions].flatMap((id) =>
      wordsOf(items.get(id)!).map((span, place) => box(span, place === 0 ? "+" : "")),
    );
  }
  return offer.steps.flatMap((step): Mark[] => {
    if (step.type === "add_event") {
      const line: Mark = { shape: "line", span: step.span, id: step.id, ...SUGGESTED, strong };
      return [line, ...action(step.action), ...(strong ? [{ ...line, shape: "wash" } as const] : [])];
    }
    if (step.type === "update_event") return action(step.action).flatMap((mark) => [mark, box(mark.span)]);
    if (step.type === "add_mention" && (strong || offer.mention === step.id))
      return [box(step.span, offer.event === event?.id ? nameOfRole(step, true) : undefined)];
    return step === offer.steps[0] ? [box(offer.span)] : [];
  });
}
