import { createContext, use } from "react";

import type { Entry, Located } from "./reading";
import type { Address } from "./server";
import type { Content, Step } from "./state";
import type { Wordings } from "./wording";

export type Desk = {
  address: Address;
  content: Content;
  taxonomy: Map<string, Entry>;
  wordings: Wordings;
  editable: boolean;
  /** Returns the content after the step, unless it could not be taken. */
  take(step: Step): Content | undefined;
  /** Opens a chain for linking. Without one, shows that none is left. */
  show(chain: Located | undefined): void;
  showConcept(id: string): void;
  editorPath(chain: Located): string;
};

export const DeskContext = createContext<Desk | null>(null);

export function useBoard(): Desk {
  return use(DeskContext)!;
}
