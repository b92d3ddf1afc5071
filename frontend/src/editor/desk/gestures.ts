/** The pass decides what a click or a drag means. Enter does the same with the cursor or the selection. */

import type { Span } from "../../annotation/record";
import { around, contains, hull, overlaps, sameSpan } from "../../annotation/span";
import type { Gesture } from "../article/pointer";
import { showOffer } from "./assisting";
import { type Desk, onTrial } from "./desk";
import {
  addEvent,
  addSentenceEvent,
  eventAround,
  moveEdgeTo,
  ownerOf,
  resize,
  setAction,
  toggleFragment,
} from "./editing";
import { addMention, focusOnItem, itemsAt, linkTo } from "./linking";
import { select } from "./moving";
import { focusOn, type Outcome } from "./view";

export function onGesture(desk: Desk, gesture: Gesture): Outcome {
  if (gesture.kind === "resize") return resize(desk, gesture.span);
  if (gesture.kind === "drag") return onDrag(desk, gesture.span, gesture.modified);
  const word = gesture.offset === null ? undefined : wordAt(desk, gesture.offset);
  if (!word) return { view: { selection: null } };
  const { line, modified } = gesture;
  const offer = desk.offers.find(({ adds }) => adds.includes(line!));
  if (offer) return showOffer(offer);
  const ofMentions = desk.view.pass === 4 && desk.view.layer === "entity_coreference";
  if (line && !modified && !ofMentions) return { view: focusOn({ event: line }) };
  return onClick(desk, word, modified);
}

/** Of a compound, only the part that is an event or a mention of its own, if the pointer is on that. */
function wordAt({ text, record }: Desk, offset: number): Span | undefined {
  const token = text.tokenAfter(offset);
  const part = around([...record.events, ...record.mentions], [offset, offset + 1])[0]?.span;
  return token && part ? [Math.max(token[0], part[0]), Math.min(token[1], part[1])] : token;
}

export function onEnter(desk: Desk, modified: boolean): Outcome {
  const { selection, pass } = desk.view;
  if (!selection) return {};
  if (pass === 1) return addEvent(desk, selection);
  if (pass === 2) return modified ? toggleFragment(desk, selection) : actionOrEvent(desk, selection);
  const isWord = desk.text.isToken(selection);
  if (pass === 3) return isWord ? inPass3(desk, selection, false) : addEvent(desk, selection);
  return isWord && itemsAt(desk, selection).length > 0
    ? inPass4(desk, selection, modified)
    : onDrag(desk, selection, false);
}

/** The words become the action of the event that they are in. Outside any event they become one. */
export function actionOrEvent(desk: Desk, span: Span): Outcome {
  const event =
    eventAround(desk, span, ({ action }) => action.length === 0 && !isAlreadyAction(desk, span)) ??
    eventAround(desk, span);
  return event ? setAction(desk, event, [span]) : addEvent(desk, span);
}

function onClick(desk: Desk, word: Span, modified: boolean): Outcome {
  if (desk.view.pass === 4) return inPass4(desk, word, modified);
  if (desk.view.pass === 3) return inPass3(desk, word, modified);
  return desk.view.pass === 1 || !desk.editable ? inPass1(desk, word, modified) : inPass2(desk, word, modified);
}

function onDrag(desk: Desk, span: Span, modified: boolean): Outcome {
  const { pass, layer } = desk.view;
  if (pass === 4 && layer === "entity_coreference" && !modified) return addMention(desk, span);
  if (pass === 1 && !modified) return addEvent(desk, span);
  if (pass === 2) {
    if (modified) return toggleFragment(desk, span);
    const event = eventAround(desk, span);
    if (!event ? !desk.record.events.some((each) => overlaps(each.span, span)) : event.action.length === 0)
      return actionOrEvent(desk, span);
  }
  return point(desk, span, modified);
}

/** Where there are events already, each click goes on to the next one around the word. */
function inPass1(desk: Desk, word: Span, modified: boolean): Outcome {
  if (modified) return moveEdgeTo(desk, word);
  const offered = desk.offers.flatMap((offer) =>
    offer.adds.length > 0 ? { id: offer.event, span: offer.span, offer } : [],
  );
  const here = around(
    [...desk.state.record.events.map(({ id, span }) => ({ id, span, offer: undefined })), ...offered],
    word,
  );
  const next = here[(here.findIndex(({ id }) => id === desk.event?.id) + 1) % here.length];
  if (!next) return addSentenceEvent(desk, word[0]);
  return next.offer ? showOffer(next.offer) : { view: focusOn({ event: next.id }) };
}

function inPass2(desk: Desk, word: Span, modified: boolean): Outcome {
  if (!desk.text.snap(word)) return {};
  if (modified) return toggleFragment(desk, word);
  const holder = eventAround(desk, word, ({ action }) => action.some((fragment) => contains(fragment, word)));
  const waiting = eventAround(desk, word, ({ action }) => action.length === 0);
  if (waiting && (!holder || waiting === desk.event)) return setAction(desk, waiting, [word]);
  const event = holder ?? eventAround(desk, word);
  if (!event) return addSentenceEvent(desk, word[0], [word]);
  return event === desk.event && !holder ? setAction(desk, event, [word]) : { view: focusOn({ event: event.id }) };
}

function inPass3(desk: Desk, word: Span, modified: boolean): Outcome {
  const { record, view } = desk;
  if (modified) return view.selection ? point(desk, hull(view.selection, word)) : moveEdgeTo(desk, word);
  const owner = ownerOf(desk, word);
  const mentions = around(record.mentions, word);
  const own = mentions.find(({ id }) => owner?.arguments.includes(id));
  const acting = eventAround(desk, word, ({ action }) => action.some((fragment) => contains(fragment, word)));
  if (acting && acting !== desk.event && (!own || own === desk.mention)) return { view: focusOn({ event: acting.id }) };
  const offer = desk.offers.find(({ span, event }) => event === owner?.id && contains(span, word));
  if (offer && (!own || own.id === onTrial(desk)?.mention)) return showOffer(offer);
  if (own) return { view: focusOn({ event: owner!.id, mention: own.id, caret: own.span }) };
  const span = mentions[0]?.span ?? desk.text.snap(word);
  return acting || !span || !desk.editable
    ? { view: focusOn({ event: (acting ?? owner)?.id ?? null }) }
    : point(desk, span);
}

function inPass4(desk: Desk, word: Span, modified: boolean): Outcome {
  const items = itemsAt(desk, word);
  if (items.length === 0) return desk.editable ? point(desk, word) : {};
  const other = items.find((item) => item !== desk.item);
  if (other && (modified || desk.view.relation !== "same")) return linkTo(desk, other, false);
  return { view: focusOnItem(items[(items.indexOf(desk.item!) + 1) % items.length]!) };
}

/**
 * Selects, and brings the event into focus that the words lie in. With `stay`, or on another event's argument (a shared
 * subject), the focus stays where it is in its sentence.
 */
function point(desk: Desk, span: Span, stay = false): Outcome {
  const isShared = desk.record.mentions.some((mention) => sameSpan(mention.span, span));
  const inside = stay || isShared ? undefined : eventAround(desk, span, (event) => !sameSpan(event.span, span));
  const owner = desk.view.pass === 4 ? undefined : (inside ?? ownerOf(desk, span));
  return select(desk, span, {
    pointed: true,
    ...(owner && owner !== desk.event && { event: owner.id, mention: null, suggestion: null }),
  });
}

function isAlreadyAction({ event }: Desk, span: Span): boolean {
  return !!event?.action.some((fragment) => overlaps(fragment, span));
}
