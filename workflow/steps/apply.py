"""What one step does to a record. Pure: the result is validated and stored elsewhere."""

from dataclasses import replace
from typing import assert_never

from corpus.record import Note, Origin, Record
from workflow.steps import finishing, groups, spans
from workflow.steps import types as steps
from workflow.steps.items import find, given, swapped, without


def apply_step(
    record: Record, step: steps.RecordStep, *, origin: Origin = "manual", complex_events: bool = True
) -> Record:
    """`complex_events` is the project's switch for that layer."""
    match step:
        case steps.AddEvent():
            return spans.add_event(record, step, origin)
        case steps.UpdateEvent():
            return spans.update_event(record, step, origin)
        case steps.DeleteEvent():
            return spans.delete_event(record, step.id, origin)
        case steps.AddMention():
            return spans.add_mention(record, step, origin)
        case steps.UpdateMention():
            return spans.update_mention(record, step, origin)
        case steps.DeleteMention():
            return spans.delete_mention(record, step.id, origin)
        case steps.AttachArgument():
            return spans.attach_argument(record, step.event, step.mention)
        case steps.DetachArgument():
            return spans.detach_argument(record, step.event, step.mention)
        case steps.Join():
            return groups.join(record, step.layer, step.members, origin)
        case steps.SplitOff():
            return groups.split_off(record, step.layer, step.members, origin)
        case steps.LabelComplexEvent():
            return groups.label_complex_event(record, step.event, step.label)
        case steps.SetConcept():
            return groups.set_concept(record, step.event, step.concept, origin)
        case steps.AddLink():
            record = groups.add_link(record, step.layer, step.source, step.target, step.link, origin)
            if complex_events and step.layer == "event_coreference":
                return groups.join(record, "complex_events", [step.source, step.target], origin)
            return record
        case steps.RemoveLink():
            return groups.remove_link(record, step.layer, step.source, step.target)
        case steps.FinishLayers():
            return finishing.finish(record, step.layers)
        case steps.ReopenLayers():
            return finishing.reopen(record, step.layers)
        case steps.SetNote():
            return _set_note(record, step)
        case steps.DeleteNote():
            return replace(record, notes=without(record.notes, find(record.notes, step.id, "note")))
        case steps.DismissHint():
            if step.hint in record.dismissed_hints:
                return record
            return replace(record, dismissed_hints=(*record.dismissed_hints, step.hint))
    assert_never(step)


def _set_note(record: Record, step: steps.SetNote) -> Record:
    for note in record.notes:
        if note.id == step.id:
            return replace(record, notes=swapped(record.notes, note, replace(note, **given(step))))
    return replace(record, notes=(*record.notes, Note(**given(step))))
