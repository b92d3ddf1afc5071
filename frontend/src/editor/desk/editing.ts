/** Passes 1 to 3: events, actions, properties and arguments. */

import { unsetFields } from "../../annotation/marking";
import { type Event, type Mention, PROPERTIES, type Span } from "../../annotation/record";
import { around, contains, hull, inTextOrder, overlaps, sameSpan } from "../../annotation/span";
import type { EventFields, MentionFields, SimpleStep } from "../../annotation/steps";
import { freshId } from "../../saving/ids";
import { quoteOf } from "../describing";
import { t } from "../messages";
import { decide } from "./assisting";
import { type Desk, edit, kept, onTrial } from "./desk";
import { type RoleChoice, USUAL_VALUES } from "./labels";
import { focusOn, type Outcome } from "./view";

/** An argument with the very same words becomes that event. */
export function addEvent(desk: Desk, span: Span, action: readonly Span[] = []): Outcome {
  const { events, mentions } = desk.state.record;
  const existing = events.find((event) => sameSpan(event.span, span));
  if (existing) return { view: focusOn({ event: existing.id }) };
  const id = freshId("e");
  const same = mentions.filter((mention) => mention.event === null && sameSpan(mention.span, span));
  const steps: SimpleStep[] = [
    { type: "add_event", id, span, ...(action.length > 0 && { action }) },
    ...same.map((mention) => ({ type: "update_mention" as const, id: mention.id, event: id })),
  ];
  return edit(desk, steps, focusOn({ event: id }));
}

export function addSentenceEvent(desk: Desk, offset: number, action?: readonly Span[]): Outcome {
  const sentence = desk.text.snap(desk.text.sentenceAt(offset));
  return sentence ? addEvent(desk, sentence, action) : {};
}

/** The event in focus if the span lies in it, and else the innermost one around the span. */
export function eventAround(
  { event, record }: Desk,
  span: Span,
  wanted: (event: Event) => boolean = () => true,
): Event | undefined {
  return [...(event && contains(event.span, span) ? [event] : []), ...around(record.events, span)].find(wanted);
}

export function setAction(desk: Desk, event: Event, action: readonly Span[]): Outcome {
  return edit(
    desk,
    [{ type: "update_event", id: event.id, action }],
    focusOn({ event: event.id, caret: action.at(-1) ?? null }),
  );
}

/** Adds a particle to an action, or takes it out again. */
export function toggleFragment(desk: Desk, span: Span): Outcome {
  const event = eventAround(desk, span, ({ action }) => action.length > 0) ?? eventAround(desk, span);
  if (!event) return { say: t("noEventHere") };
  const others = event.action.filter((fragment) => !overlaps(fragment, span));
  const wasThere = event.action.some((fragment) => contains(fragment, span));
  return setAction(desk, event, wasThere ? others : [...others, span]);
}

/** In pass 2 the focus moves on when this completes the event. */
export function setProperties(desk: Desk, fields: EventFields): Outcome {
  const { event, record, view } = desk;
  if (!event) return { say: t("noEventInFocus") };
  const completes =
    unsetFields(event).length > 0 && unsetFields({ ...event, ...fields, action: event.action }).length === 0;
  const next =
    view.pass === 2 &&
    completes &&
    record.events.toSorted(inTextOrder).find((other) => inTextOrder(event, other) < 0 && unsetFields(other).length > 0);
  return edit(
    desk,
    [{ type: "update_event", id: event.id, ...fields }],
    next ? focusOn({ event: next.id }) : kept(desk),
  );
}

export function setUsualProperties(desk: Desk): Outcome {
  const unset = PROPERTIES.filter((property) => !desk.event?.[property]);
  return unset.length > 0
    ? setProperties(desk, Object.fromEntries(unset.map((property) => [property, USUAL_VALUES[property]])))
    : {};
}

/** An argument can lie outside its event, as a shared subject does, so the focus holds for its whole sentence. */
export function ownerOf({ event, record, text }: Desk, span: Span): Event | undefined {
  const isOther = (each: Event) => !sameSpan(each.span, span);
  if (event && isOther(event) && overlaps(event.span, text.sentenceAt(span[0]))) return event;
  return (
    around(record.events, span).find(isOther) ??
    record.events.find((each) => isOther(each) && overlaps(each.span, text.sentenceAt(span[0])))
  );
}

/**
 * The selection becomes an argument. Without one, the mention in focus gets this role. Arguments do not nest, so
 * selecting over one and giving its role again moves its edges.
 */
export function giveRole(desk: Desk, { role, subtype }: RoleChoice): Outcome {
  const { record, mention, view } = desk;
  const span = view.selection;
  if (!span) return mention ? updateMention(desk, { role, subtype }) : { say: t("selectFirst") };
  const owner = view.pass === 4 ? undefined : ownerOf(desk, span);
  const same = record.mentions.filter((each) => sameSpan(each.span, span));
  const isOwn = (each: Mention) => !!owner?.arguments.includes(each.id);
  const redrawn = record.mentions.filter((each) => isOwn(each) && each.role === role && overlaps(each.span, span));
  const existing =
    same.find(isOwn) ??
    same.find((each) => (each.role ?? role) === role) ??
    redrawn.find((each) => each.event === null);
  const id = existing?.id ?? freshId("m");
  const event = record.events.find((each) => sameSpan(each.span, span))?.id;
  const fields = { id, span, role, subtype, ...(event && !(existing && same.includes(existing)) && { event }) };
  const steps: SimpleStep[] = [existing ? { type: "update_mention", ...fields } : { type: "add_mention", ...fields }];
  if (owner) {
    const replaced = redrawn.filter((each) => each !== existing).map((each) => removal(desk, owner, each.id));
    steps.push({ type: "attach_argument", event: owner.id, mention: id }, ...replaced);
  }
  return edit(desk, steps, focusOn({ event: owner?.id ?? null, mention: id, caret: span }));
}

export function updateMention(desk: Desk, fields: MentionFields): Outcome {
  return desk.mention ? edit(desk, [{ type: "update_mention", id: desk.mention.id, ...fields }], kept(desk)) : {};
}

/** The mention in focus or, without one, the event. */
export function resize(desk: Desk, span: Span): Outcome {
  const view = focusOn(kept(desk));
  if (desk.mention) return edit(desk, [{ type: "update_mention", id: desk.mention.id, span }], view);
  return desk.event
    ? edit(desk, [{ type: "update_event", id: desk.event.id, span }], view)
    : { say: t("noEventInFocus") };
}

/** The nearest edge, unless only moving the other one keeps the action. On the action itself, the arguments decide. */
export function moveEdgeTo(desk: Desk, word: Span): Outcome {
  const { mention, event, record } = desk;
  const span = (mention ?? event)?.span;
  if (!span) return { say: t("noEventInFocus") };
  const moved = [hull(word, [span[1], span[1]]), hull(word, [span[0], span[0]])];
  if (word[0] - span[0] >= span[1] - word[1]) moved.reverse();
  if (mention || !event?.action.length || !contains(span, word)) return resize(desk, moved[0]!);
  const held = record.mentions.filter(({ id }) => event.arguments.includes(id));
  const keeps = (extent: Span) =>
    contains(extent, hull(...event.action)) ? held.filter((each) => contains(extent, each.span)).length : -1;
  return resize(desk, moved.sort((one, other) => keeps(other) - keeps(one))[0]!);
}

/** An argument that another event shares is only taken off this one. */
function removal({ record }: Desk, event: Event, mention: string): SimpleStep {
  const shared = record.events.some((other) => other !== event && other.arguments.includes(mention));
  return shared ? { type: "detach_argument", event: event.id, mention } : { type: "delete_mention", id: mention };
}

export function removeArgument(desk: Desk, event: Event, mention: string): Outcome {
  return edit(desk, [removal(desk, event, mention)], focusOn({ event: event.id }));
}

export function removeEvent(desk: Desk): Outcome {
  const { event } = desk;
  if (!event) return {};
  if (onTrial(desk)?.adds.includes(event.id)) return decide(desk, "reject_suggestion");
  const view = focusOn({ caret: [event.span[0], event.span[0]] });
  return {
    ...edit(desk, [{ type: "delete_event", id: event.id }], view),
    say: t("deleted", { words: quoteOf(desk.text, event) }),
  };
}

export function removeFocus(desk: Desk): Outcome {
  const { event, mention } = desk;
  if (!mention) return removeEvent(desk);
  if (onTrial(desk)?.mention === mention.id) return decide(desk, "reject_suggestion");
  if (event?.arguments.includes(mention.id)) return removeArgument(desk, event, mention.id);
  return edit(desk, [{ type: "delete_mention", id: mention.id }], focusOn({ caret: mention.span }));
}
