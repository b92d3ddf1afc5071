/** The steps of workflow/steps/types.py. A field that is absent stays as it is; null unsets it. */

import type { Event, GroupLayer, Layer, LinkLayer, LinkType, Mention, Property, Span } from "./record";

export type EventFields = Partial<Pick<Event, "span" | Property> & { action: readonly Span[] | null }>;
export type MentionFields = Partial<Pick<Mention, "span" | "role" | "subtype" | "event">>;

export type RecordStep =
  | ({ type: "add_event"; id: string; span: Span } & EventFields)
  | ({ type: "update_event"; id: string } & EventFields)
  | ({ type: "add_mention"; id: string; span: Span } & MentionFields)
  | ({ type: "update_mention"; id: string } & MentionFields)
  | { type: "delete_event" | "delete_mention" | "delete_note"; id: string }
  | { type: "attach_argument" | "detach_argument"; event: string; mention: string }
  | { type: "join" | "split_off"; layer: GroupLayer; members: readonly string[] }
  | { type: "label_complex_event"; event: string; label: string | null }
  | { type: "set_concept"; event: string; concept: string | null }
  | { type: "add_link"; layer: LinkLayer; source: string; target: string; link: LinkType }
  | { type: "remove_link"; layer: LinkLayer; source: string; target: string }
  | { type: "finish_layers" | "reopen_layers"; layers: readonly Layer[] }
  | { type: "set_note"; id: string; text: string; span?: Span | null }
  | { type: "dismiss_hint"; hint: string };

export type Verdict =
  { type: "accept_suggestion"; suggestion: number } | { type: "reject_suggestion"; suggestion: number };
export type SimpleStep = RecordStep | Verdict;
export type Reversal = { type: "undo" | "redo"; of?: string };
export type Step =
  SimpleStep | Reversal | { type: "together"; steps: readonly SimpleStep[] } | { type: "restore"; version: number };

/** The steps as one, so that one undo takes them all back. */
export function asOne(steps: readonly SimpleStep[]): Step {
  return steps.length === 1 ? steps[0]! : { type: "together", steps };
}
