/** Taking or leaving what the models suggest and what the guidelines hint at. */

import { withAccepted } from "../../annotation/log";
import type { Span } from "../../annotation/record";
import { Refusal } from "../../annotation/refusal";
import { overlaps } from "../../annotation/span";
import { asOne, type Verdict } from "../../annotation/steps";
import { stillOpen } from "../../annotation/suggestions";
import { validate } from "../../annotation/validation";
import { t } from "../messages";
import { type Desk, edit } from "./desk";
import type { Hint } from "./hints";
import { positionOf } from "./moving";
import { focusOnOffer, type Offer } from "./offers";
import { focusOn, type Outcome } from "./view";

export function decide(desk: Desk, type: Verdict["type"]): Outcome {
  const { offer, offers } = desk;
  // Mending a suggestion has accepted it already, and the same key goes on from there.
  if (!offer)
    return type === "accept_suggestion" || offers.length === 0 ? nextOffer(desk) : { say: t("noSuggestionInFocus") };
  const next = offers[offers.indexOf(offer) + 1] ?? offers.find((other) => other !== offer);
  // The item stays named, for when no suggestion is left.
  const view = focusOn({ event: offer.event, mention: offer.mention, ...(next && focusOnOffer(next)) });
  return { step: { type, suggestion: offer.id }, view };
}

/** The likeliest first. One that an earlier one overtakes, or clashes with, stays out. */
export function acceptInView(desk: Desk, inView: Span): Outcome {
  let { record } = desk.state;
  const accepted: Verdict[] = [];
  const visible = desk.offers.filter(({ span }) => overlaps(span, inView));
  for (const offer of visible.sort((one, other) => (other.score ?? 0) - (one.score ?? 0))) {
    if (stillOpen([offer], record).length === 0) continue;
    try {
      const next = withAccepted(record, offer.steps, desk.complexEvents);
      validate(next, desk.text.length);
      record = next;
      accepted.push({ type: "accept_suggestion", suggestion: offer.id });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  if (accepted.length === 0) return { say: t("noSuggestionsInView") };
  const { event, mention } = desk.offers.findLast(({ span }) => overlaps(span, inView))!;
  return {
    step: asOne(accepted),
    view: focusOn({ event, mention }),
    say: t("acceptedMany", { count: accepted.length }),
  };
}

export function showOffer(offer: Offer): Outcome {
  return { view: focusOn(focusOnOffer(offer)) };
}

export function nextOffer(desk: Desk): Outcome {
  const { offer, item } = desk;
  // A link can be shown for its first member while it lies much further on.
  const liesElsewhere = item && offer && (offer.mention ?? offer.event) !== item.id;
  const next = following(desk, desk.offers, liesElsewhere ? undefined : offer);
  return next ? showOffer(next) : { say: t("noSuggestions") };
}

export function showHint({ record, view }: Desk, hint: Hint): Outcome {
  const mention = hint.mentions[0] ?? null;
  const event = hint.events[0] ?? record.events.find((each) => each.arguments.includes(mention!))?.id ?? null;
  return { view: focusOn({ hint: hint.id, event: view.pass === 4 && mention ? null : event, mention }) };
}

export function nextHint(desk: Desk): Outcome {
  const next = following(desk, desk.hints, desk.hint);
  return next ? showHint(desk, next) : { say: t("noHints") };
}

export function fixHint(desk: Desk): Outcome {
  return edit(desk, desk.hint?.fix ?? [], { hint: null });
}

export function dismissHint(desk: Desk): Outcome {
  return desk.hint ? edit(desk, [{ type: "dismiss_hint", hint: desk.hint.id }], { hint: null }) : {};
}

/** Goes round. */
function following<Each extends { span: Span | null }>(desk: Desk, list: readonly Each[], current: Each | undefined) {
  const from = positionOf(desk)[0];
  return (current ? list[list.indexOf(current) + 1] : list.find(({ span }) => !span || span[0] >= from)) ?? list[0];
}
