import { createContext, use } from "react";

import type { Desk } from "./desk/desk";
import type { Outcome } from "./desk/view";
import type { OpenDocument } from "./opening/document";

/** `press` does what that key does. */
export type Editing = { opened: OpenDocument; desk: Desk; act(outcome: Outcome): void; press(key: string): void };

export const EditingContext = createContext<Editing | null>(null);

export function useEditing(): Editing {
  return use(EditingContext)!;
}
