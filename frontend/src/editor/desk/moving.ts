/** Moving the focus, the cursor and the selection by keyboard. */

import { unsetFields } from "../../annotation/marking";
import { itemsOf, type Span } from "../../annotation/record";
import { hull, inTextOrder, overlaps, sameSpan } from "../../annotation/span";
import { type Desk, kept } from "./desk";
import { focusOnOffer } from "./offers";
import type { Stage } from "./passes";
import { type Focus, focusOn, type Outcome } from "./view";

type Direction = 1 | -1;
type Stop = { span: Span; focus: Partial<Focus> };

/** The cursor goes on from here: the last word visited, or the start of what is in focus. */
export function positionOf({ view, mention, event }: Desk): Span {
  const start = (mention ?? event)?.span[0] ?? 0;
  return view.caret ?? [start, start];
}

export function select(desk: Desk, selection: Span | null | undefined, more: Partial<Focus> = {}): Outcome {
  return selection
    ? { view: focusOn({ ...kept(desk), relation: desk.view.relation, selection, caret: selection, ...more }) }
    : {};
}

export function moveByWord(desk: Desk, direction: Direction): Outcome {
  return select(desk, desk.text.word(positionOf(desk)[direction > 0 ? 1 : 0], direction));
}

export function moveToEdge(desk: Desk, direction: Direction): Outcome {
  const sentence = desk.text.sentenceAt(positionOf(desk)[0]);
  return select(desk, direction > 0 ? desk.text.word(sentence[1], -1) : desk.text.word(sentence[0], 1));
}

export function moveBySentence(desk: Desk, direction: Direction): Outcome {
  const { text, view, event, mention } = desk;
  const atOutset = !view.caret && !event && !mention;
  const sentence = text.sentences[atOutset ? 0 : text.sentenceNumber(positionOf(desk)[0]) - 1 + direction];
  return sentence ? select(desk, text.snap(sentence) ?? sentence, { caret: [sentence[0], sentence[0]] }) : {};
}

export function extendByWord(desk: Desk, direction: Direction): Outcome {
  const { text, view } = desk;
  if (!view.selection) return moveByWord(desk, direction);
  const { selection } = view;
  const [first, last] = [text.tokenAfter(selection[0]), text.tokenBefore(selection[1])];
  if (!first || !last) return {};
  const backwards = sameSpan(first, last) ? direction < 0 : view.backwards;
  if (backwards !== direction < 0)
    return select(desk, text.snap(backwards ? [first[1], selection[1]] : [selection[0], last[0]]), { backwards });
  const beyond = (span: Span) => (backwards ? text.tokenBefore(span[0]) : text.tokenAfter(span[1]));
  for (let token = beyond(selection); token; token = beyond(token)) {
    const grown = text.snap(hull(selection, token));
    if (grown && !sameSpan(grown, selection)) return select(desk, grown, { backwards });
  }
  return {};
}

export function extendToEdge(desk: Desk, direction: Direction): Outcome {
  const from = desk.view.selection ?? positionOf(desk);
  const sentence = desk.text.sentenceAt(from[0]);
  return select(desk, desk.text.snap(direction > 0 ? [from[0], sentence[1]] : [sentence[0], from[1]]), {
    backwards: direction < 0,
  });
}

/** For a part of a compound. */
export function moveEdgeByCharacter(desk: Desk, edge: 0 | 1, direction: Direction): Outcome {
  const { selection } = desk.view;
  if (!selection || selection[edge] + direction < 0) return {};
  const moved = direction > 0 ? desk.text.character(selection[edge])[1] : desk.text.character(selection[edge] - 1)[0];
  const span: Span = edge === 0 ? [moved, selection[1]] : [selection[0], moved];
  return span[0] < span[1] ? select(desk, span) : {};
}

/** To the next thing that this pass is about. In pass 1 that includes each sentence without an event. */
export function moveByItem(desk: Desk, direction: Direction): Outcome {
  const { view, event, mention } = desk;
  const stops = stopsOf(desk).sort(inTextOrder);
  const isHere = ({ focus }: Stop) => {
    if (focus.selection) return !!view.selection && overlaps(focus.selection, view.selection);
    if (view.pass === 1 && view.selection) return false;
    if (focus.suggestion) return focus.suggestion === desk.offer?.id;
    return focus.mention ? focus.mention === mention?.id : focus.event === event?.id;
  };
  const here = stops.findIndex(isHere);
  const [from] = positionOf(desk);
  const nearest =
    direction > 0 ? stops.find(({ span }) => span[0] >= from) : stops.findLast(({ span }) => span[0] < from);
  const stop = here < 0 ? nearest : stops[here + direction];
  if (!stop) return {};
  const { selection } = stop.focus;
  return {
    view: focusOn(selection ? { ...stop.focus, selection: desk.text.snap(selection) ?? selection } : stop.focus),
  };
}

function stopsOf({ state: { record }, view, text, offers }: Desk): Stop[] {
  if (view.pass === 4 && view.layer === "entity_coreference")
    return record.mentions.map(({ id, span }) => ({ span, focus: { mention: id } }));
  const events = record.events.map(({ id, span }) => ({ span, focus: { event: id } }));
  if (view.pass !== 1) return events;
  const marked: Stop[] = [...events, ...offers.map((offer) => ({ span: offer.span, focus: focusOnOffer(offer) }))];
  const taken = new Set(marked.map(({ span }) => text.sentenceNumber(span[0])));
  const bare = text.sentences.filter((_, place) => !taken.has(place + 1));
  return [...marked, ...bare.map((span): Stop => ({ span, focus: { selection: span, caret: [span[0], span[0]] } }))];
}

/** Where the work of a stage begins. With no focus, its first suggestion comes up. */
export function startOf({ state: { record }, allOffers }: Pick<Desk, "state" | "allOffers">, stage: Stage): Focus {
  const events = record.events.toSorted(inTextOrder);
  if (stage.pass === 2)
    return focusOn({ event: (events.find((event) => unsetFields(event).length > 0) ?? events[0])?.id ?? null });
  if (stage.pass === 3) return focusOn({ event: events[0]?.id ?? null });
  if (stage.pass === 1 || allOffers.some(({ layer }) => layer === stage.layer)) return focusOn({});
  const first = itemsOf(record, stage.layer).toSorted(inTextOrder)[0]?.id ?? null;
  return focusOn(stage.layer === "entity_coreference" ? { mention: first } : { event: first });
}

/** What is in focus stays so if the stage can work on it, so that one event can be taken through the passes. */
export function goToStage(desk: Desk, stage: Stage): Outcome {
  const ofMentions = stage.pass === 4 && stage.layer === "entity_coreference";
  const { events, mentions } = desk.state.record;
  const mention = mentions.find(({ id }) => id === desk.mention?.id);
  // Among the events of pass 4, a mention leads only to the event that it is.
  const wanted = desk.event?.id ?? (stage.pass === 4 ? (mention?.event ?? null) : undefined);
  const event = events.find(({ id, arguments: held }) =>
    wanted === undefined ? held.includes(mention?.id ?? "") : id === wanted,
  );
  const focus = ofMentions ? mention && { mention: mention.id } : event && { event: event.id };
  const wasOffered = desk.view.pass === 4 && stage.pass === 4 && !desk.view.event && !desk.view.mention;
  return { view: { ...stage, ...(focus && !wasOffered ? focusOn(focus) : startOf(desk, stage)) } };
}
