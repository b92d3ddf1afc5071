/** Keeps the suggestions and hints of an annotation up with its saved version. */

import type { Logged } from "../../annotation/log";
import type { Annotation } from "../../annotation/record";
import type { Step } from "../../annotation/steps";
import type { Suggestion } from "../../annotation/suggestions";
import type { Outbox } from "../../saving/outbox";
import type { Hint } from "../desk/hints";

/** `hints` were found in `hinted`, which the annotation may have moved on from. */
export type Assistance = {
  suggestions: readonly Suggestion[];
  hints: readonly Hint[];
  hinted: Annotation;
  refreshing: boolean;
};

export type Answer = Omit<Assistance, "hinted"> & { version: number };
type Calls = { assistance(): Promise<Answer>; suggest(): Promise<unknown> };

/** After a save or an opening. The page is drawn first, and someone who goes straight on costs the server nothing. */
const SETTLING_MS = 100;
const FIRST_POLL_MS = 250;
const SLOWEST_POLL_MS = 4000;

export class Assistant {
  private readonly listeners = new Set<() => void>();
  private assistance: Assistance;
  private askedFor = -1;
  private requested = false;
  private timer?: ReturnType<typeof setTimeout>;

  /** `known` keeps every suggestion seen, because an unsent step may have accepted one that is gone from the list. */
  constructor(
    private readonly calls: Calls,
    private readonly outbox: Outbox<Logged, Step>,
    private readonly known: Map<number, Suggestion>,
  ) {
    this.assistance = {
      suggestions: [...known.values()],
      hints: [],
      hinted: outbox.snapshot().state.record,
      refreshing: false,
    };
  }

  readonly snapshot = (): Assistance => this.assistance;

  /** It works only while someone is looking. */
  readonly subscribe = (listener: () => void) => {
    const askNow = () => this.askAfter(0);
    const unsubscribe = this.outbox.subscribe(() => {
      const { state, unsent } = this.outbox.snapshot();
      if (unsent === 0 && state.version !== this.askedFor) this.askAfter(SETTLING_MS);
    });
    this.listeners.add(listener);
    addEventListener("focus", askNow);
    this.askAfter(SETTLING_MS);
    return () => {
      this.listeners.delete(listener);
      removeEventListener("focus", askNow);
      unsubscribe();
      clearTimeout(this.timer);
    };
  };

  /** Sets the models to work, since waiting suggestions may be an older model's. After that an edit does so by itself. */
  request() {
    if (this.requested) return;
    this.requested = true;
    this.calls.suggest().then(
      () => this.askAfter(0),
      () => (this.requested = false),
    );
  }

  private askAfter(delay: number) {
    clearTimeout(this.timer);
    if (this.listeners.size === 0) return;
    const later = () => this.askAfter(Math.min(Math.max(delay * 1.3, FIRST_POLL_MS), SLOWEST_POLL_MS));
    this.timer = setTimeout(() => this.ask().then((again) => again && later(), later), delay);
  }

  private async ask(): Promise<boolean> {
    const { state, unsent } = this.outbox.snapshot();
    this.askedFor = unsent === 0 ? state.version : -1;
    const { version, refreshing, suggestions, hints } = await this.calls.assistance();
    const now = this.outbox.snapshot();
    if (now.unsent === 0 && version > now.state.version) this.outbox.refresh();
    if (version < this.askedFor) return false;
    for (const suggestion of suggestions) this.known.set(suggestion.id, suggestion);
    const fresh = unsent === 0 && version === state.version && { hints, hinted: state.record };
    this.assistance = { ...this.assistance, suggestions, refreshing, ...fresh };
    for (const listener of this.listeners) listener();
    return refreshing;
  }
}
