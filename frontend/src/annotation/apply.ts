/** What one step does to an annotation. Mirrors workflow/steps/apply.py. */

import { finish, reopen } from "./finishing";
import * as groups from "./groups";
import { find, swapped, without } from "./items";
import * as marking from "./marking";
import type { Annotation, Origin } from "./record";
import type { RecordStep } from "./steps";

/** `complexEvents` is the project's switch for that layer. */
export function applyStep(record: Annotation, step: RecordStep, origin: Origin, complexEvents: boolean): Annotation {
  switch (step.type) {
    case "add_event":
      return marking.addEvent(record, given(step), origin);
    case "update_event":
      return marking.updateEvent(record, given(step), origin);
    case "delete_event":
      return marking.deleteEvent(record, step.id, origin);
    case "add_mention":
      return marking.addMention(record, given(step), origin);
    case "update_mention":
      return marking.updateMention(record, given(step), origin);
    case "delete_mention":
      return marking.deleteMention(record, step.id, origin);
    case "attach_argument":
      return marking.attachArgument(record, step.event, step.mention);
    case "detach_argument":
      return marking.detachArgument(record, step.event, step.mention);
    case "join":
      return groups.join(record, step.layer, step.members, origin);
    case "split_off":
      return groups.splitOff(record, step.layer, step.members, origin);
    case "label_complex_event":
      return groups.labelComplexEvent(record, step.event, step.label);
    case "set_concept":
      return groups.setConcept(record, step.event, step.concept, origin);
    case "add_link": {
      const { layer, source, target, link } = step;
      const linked = groups.addLink(record, layer, { source, target, type: link, origin, score: null });
      const shareComplexEvent = complexEvents && layer === "event_coreference";
      return shareComplexEvent ? groups.join(linked, "complex_events", [source, target], origin) : linked;
    }
    case "remove_link":
      return groups.removeLink(record, step.layer, step.source, step.target);
    case "finish_layers":
      return finish(record, step.layers);
    case "reopen_layers":
      return reopen(record, step.layers);
    case "set_note": {
      const old = record.notes.find(({ id }) => id === step.id);
      const note = { span: null, ...old, ...given(step) };
      return { ...record, notes: old ? swapped(record.notes, old, note) : [...record.notes, note] };
    }
    case "delete_note":
      return { ...record, notes: without(record.notes, find(record.notes, step.id)) };
    case "dismiss_hint":
      return { ...record, dismissed_hints: [...new Set([...record.dismissed_hints, step.hint])] };
  }
}

function given<Typed extends RecordStep>({ type: _type, ...fields }: Typed): Omit<Typed, "type"> {
  return fields;
}
