/** All that is on the annotator's desk at one moment. Components draw it; gestures and keys turn it into an outcome. */

import { Chains, type Item } from "../../annotation/chains";
import { decidedSuggestions, type Logged, withAccepted } from "../../annotation/log";
import type { Annotation, Event, Mention } from "../../annotation/record";
import { asOne, type SimpleStep } from "../../annotation/steps";
import { stillOpen } from "../../annotation/suggestions";
import type { Text } from "../../annotation/text";
import type { Assistance } from "../opening/assistant";
import { type Hint, isDue, stillValid } from "./hints";
import { type Offer, placed } from "./offers";
import { layersOfStage } from "./passes";
import type { Focus, Outcome, View } from "./view";

export type Paper = { text: Text; state: Logged; assistance: Assistance; editable: boolean; complexEvents: boolean };

/** The part of a desk that does not depend on the view. */
export type Work = Paper & { allOffers: readonly Offer[]; allHints: readonly Hint[] };

export type Desk = Work & {
  view: View;
  /** With a suggested event or mention in it while that is in focus, so that it can be edited as any other. */
  record: Annotation;
  event: Event | undefined;
  mention: Mention | undefined;
  /** In pass 4: the event or mention being linked. */
  item: Item | undefined;
  chains: Chains;
  offers: readonly Offer[];
  /** The one that a key would accept or reject. */
  offer: Offer | undefined;
  hints: readonly Hint[];
  hint: Hint | undefined;
};

export function workOf(paper: Paper): Work {
  const { state, assistance, editable } = paper;
  const decided = decidedSuggestions(state);
  const undecided = editable ? assistance.suggestions.filter(({ id }) => !decided.has(id)) : [];
  return {
    ...paper,
    allOffers: placed(stillOpen(undecided, state.record), state.record),
    allHints: stillValid(assistance.hints, assistance.hinted, state.record),
  };
}

export function deskOf(work: Work, view: View): Desk {
  const layers = layersOfStage(view);
  const offers = work.allOffers.filter(({ layer }) => layers.includes(layer));
  const followed = followedOffer(offers, view);
  const record = followed?.adds.length ? previewed(work, followed) : work.state.record;
  const focus = followed ?? view;
  const event = record.events.find(({ id }) => id === focus.event);
  const mention = record.mentions.find(({ id }) => id === focus.mention);
  const item = view.pass === 4 ? (view.layer === "entity_coreference" ? mention : event) : undefined;

  const isAboutFocus = (about: Offer | Hint) => {
    if (view.pass === 4 || mention)
      return (mention ? about.mentions : about.events).includes((mention ?? event)?.id ?? "");
    return !!event && (about.events.includes(event.id) || about.mentions.some((id) => event.arguments.includes(id)));
  };
  const isAtFocus = (each: Offer) => (item ? (each.mention ?? each.event) === item.id : each.event === event?.id);
  const offer = followed ?? offers.find(isAtFocus) ?? (item && offers.find(isAboutFocus));
  const hints = work.allHints.filter((each) => isDue(each, view.pass));
  const hint = hints.find(({ id }) => id === view.hint) ?? hints.find(isAboutFocus);
  return {
    ...work,
    view,
    record,
    event,
    mention,
    item,
    chains: new Chains(record, view.layer),
    offers,
    offer,
    hints,
    hint,
  };
}

/** The suggestion in focus, if the desk's record holds its items on trial. */
export function onTrial({ offer, record, state }: Desk): Offer | undefined {
  return record === state.record ? undefined : offer;
}

/** The steps as one edit. Editing a suggested item accepts it too. */
export function edit(desk: Desk, steps: readonly SimpleStep[], view?: Partial<View>): Outcome {
  if (!desk.editable || steps.length === 0) return { view };
  const trial = onTrial(desk);
  const named = steps.flatMap((step) => Object.values(step).flat());
  if (!trial?.adds.some((id) => named.includes(id))) return { step: asOne(steps), view };
  const { event, mention } = trial;
  return {
    step: asOne([{ type: "accept_suggestion", suggestion: trial.id }, ...steps]),
    view: { event, mention, ...view, suggestion: null },
  };
}

/** The focus as it is on the desk, for an outcome that keeps it. */
export function kept(desk: Desk): Partial<Focus> {
  return { event: desk.event?.id ?? null, mention: desk.mention?.id ?? null, suggestion: onTrial(desk)?.id ?? null };
}

/** Until the annotator has gone anywhere, the first suggestion is in focus. */
function followedOffer(offers: readonly Offer[], { suggestion, caret, event, mention, hint }: View): Offer | undefined {
  if (suggestion === null) return caret || event || mention || hint ? undefined : offers[0];
  // A fresh run of the model can replace the suggestion in focus. The one at its place then takes over.
  return offers.find(({ id }) => id === suggestion) ?? offers.find(({ span }) => caret && span[0] >= caret[0]);
}

function previewed({ state: { record }, complexEvents }: Work, offer: Offer): Annotation {
  try {
    return withAccepted(record, offer.steps, complexEvents);
  } catch {
    // It clashes with what a person did. Accepting it will say how.
    return record;
  }
}
