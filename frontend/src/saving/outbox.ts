/**
 * Saving behind the scenes, for anything that the server edits in versions.
 *
 * What shows is the server's state with the unsent steps applied on top. Each step is sent as an edit of its own, so a
 * refusal costs that step alone; each has a key, so sending it twice is harmless.
 */

import { ApiError, isOutage } from "../api/client";
import { type Edit, newEdit, Shelf } from "./shelf";

export type Subject<State, Step> = {
  /** Tells this subject from every other one of the same user. */
  address: string;
  load(): Promise<State>;
  send(edit: { version: number; key: string; steps: Step[] }): Promise<{ version: number }>;
  /** The state after the edit, one version on. Throws if the step cannot be taken. */
  apply(state: State, edit: Edit<Step>): State;
  /** The step is already off the screen. */
  onRefused(step: Step, reason: string): void;
};

/** `trouble` is why the unsent steps have to wait. */
export type Saving<State> = { state: State; unsent: number; trouble: unknown };

/** `after` is null if the step does not fit what the browser has. The server has the last word on it. */
type Waiting<State, Step> = { edit: Edit<Step>; after: State | null };

const REFUSALS = [400, 413];
const STALE = 409;
const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 5000;

const heldUp = new Map<string, number>();
const watchers = new Set<() => void>();

/** For `useSyncExternalStore`: the steps in all of this page's outboxes that wait for the server to come back. */
export const backlog = {
  subscribe(watcher: () => void) {
    watchers.add(watcher);
    return () => void watchers.delete(watcher);
  },
  snapshot: () => [...heldUp.values()].reduce((sum, count) => sum + count, 0),
};

export class Outbox<State extends { version: number }, Step> {
  private readonly shelf: Shelf<Step>;
  private readonly listeners = new Set<() => void>();
  private readonly closing = new AbortController();
  private waiting: Waiting<State, Step>[] = [];
  private saving!: Saving<State>;
  private stale = false;
  private busy = false;
  private failures = 0;
  private retry?: ReturnType<typeof setTimeout>;

  constructor(
    user: string,
    private readonly subject: Subject<State, Step>,
    private saved: State,
  ) {
    const { signal } = this.closing;
    this.shelf = new Shelf(user, subject.address);
    this.shelf.watch(() => this.refresh(), signal);
    addEventListener("online", () => void this.work(), { signal });
    this.replay(this.shelf.read());
    this.publish(null);
    void this.work();
  }

  /** With `snapshot`, what `useSyncExternalStore` takes. */
  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  readonly snapshot = (): Saving<State> => this.saving;

  /** Shows the step at once, and returns its key. Throws what `apply` throws, and then nothing has changed. */
  take(step: Step): string {
    const edit = newEdit(step);
    const after = this.subject.apply(this.saving.state, edit);
    this.shelf.put(edit);
    this.waiting.push({ edit, after });
    this.publish(this.saving.trouble);
    // The step is drawn first.
    setTimeout(() => void this.work());
    return edit.key;
  }

  /** Fetches the server's state again. Unsent steps stay on top of it. */
  refresh() {
    this.stale = true;
    void this.work();
  }

  /** What is still unsent stays stored, for the next outbox at this address. */
  close() {
    this.closing.abort();
    clearTimeout(this.retry);
  }

  private async work() {
    if (this.busy) return;
    this.busy = true;
    clearTimeout(this.retry);
    try {
      while (!this.closing.signal.aborted && (this.stale || this.waiting.length > 0)) {
        await (this.stale ? this.catchUp() : this.sendFirst());
        this.failures = 0;
        this.publish(null);
      }
    } catch (trouble) {
      this.publish(trouble);
      const delay = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, SLOWEST_RETRY_MS);
      this.retry = setTimeout(() => void this.work(), delay);
    } finally {
      this.busy = false;
    }
  }

  private async catchUp() {
    this.stale = false;
    try {
      this.saved = await this.subject.load();
    } catch (error) {
      this.stale = true;
      throw error;
    }
    this.replay();
  }

  private async sendFirst() {
    const { edit, after } = this.waiting[0]!;
    const sent = this.saved.version;
    try {
      const { version } = await this.subject.send({ version: sent, key: edit.key, steps: [edit.step] });
      this.shelf.remove(edit);
      this.waiting.shift();
      if (version === sent + 1 && after) this.saved = after;
      else await this.catchUp();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === STALE) {
        await this.catchUp();
        if (this.saved.version === sent) throw error;
      } else if (REFUSALS.includes(error.status) && this.waiting[0]?.edit === edit) {
        this.shelf.remove(edit);
        this.waiting.shift();
        this.replay();
        this.subject.onRefused(edit.step, error.detail);
      } else throw error;
    }
  }

  private replay(edits = this.waiting.map(({ edit }) => edit)) {
    let state = this.saved;
    this.waiting = edits.map((edit) => {
      try {
        state = this.subject.apply(state, edit);
        return { edit, after: state };
      } catch {
        return { edit, after: null };
      }
    });
  }

  private publish(trouble: unknown) {
    const state = this.waiting.findLast(({ after }) => after)?.after ?? this.saved;
    this.saving = { state, unsent: this.waiting.length, trouble };
    if (isOutage(trouble)) heldUp.set(this.subject.address, this.waiting.length);
    else heldUp.delete(this.subject.address);
    for (const listener of [...this.listeners, ...watchers]) listener();
  }
}
