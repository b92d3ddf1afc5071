/** Unsent edits in the browser's storage. Each has an entry of its own, so two tabs never overwrite each other's. */

import { freshId } from "./ids";

export type Edit<Step> = { key: string; step: Step };

let lastMoment = 0;

/** Keys sort in the order in which the edits were made. */
export function newEdit<Step>(step: Step): Edit<Step> {
  lastMoment = Math.max(Date.now(), lastMoment + 1);
  return { key: freshId(`${lastMoment.toString(36)}-`), step };
}

function prefixOf(user: string): string {
  return `samenloop.unsent\n${user}\n`;
}

function entries(prefix: string): string[] {
  return Object.keys(localStorage).filter((name) => name.startsWith(prefix));
}

/** The addresses for which this person has unsent edits. */
export function unsentAddresses(user: string): string[] {
  return [...new Set(entries(prefixOf(user)).map((name) => name.split("\n")[2]!))];
}

export class Shelf<Step> {
  private readonly prefix: string;

  constructor(user: string, address: string) {
    this.prefix = `${prefixOf(user)}${address}\n`;
  }

  read(): Edit<Step>[] {
    return entries(this.prefix)
      .sort()
      .map((name) => ({ key: name.slice(this.prefix.length), step: JSON.parse(localStorage.getItem(name)!) }));
  }

  put({ key, step }: Edit<Step>) {
    localStorage.setItem(this.prefix + key, JSON.stringify(step));
  }

  remove({ key }: Edit<Step>) {
    localStorage.removeItem(this.prefix + key);
  }

  /** Calls back when another tab has had an edit of this address answered. */
  watch(onAnswered: () => void, signal: AbortSignal) {
    const listener = ({ key, newValue }: StorageEvent) =>
      newValue === null && key?.startsWith(this.prefix) && onAnswered();
    addEventListener("storage", listener, { signal });
  }
}
