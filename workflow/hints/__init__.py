"""The guidelines as hints beside an annotation. Pure: a record goes in, and nothing is changed."""

from corpus.record import Record
from workflow.hints.actions import action_hints
from workflow.hints.arguments import argument_hints
from workflow.hints.chains import chain_hints
from workflow.hints.extents import extent_hints
from workflow.hints.hint import Hint
from workflow.hints.prominence import prominence_hints
from workflow.hints.prose import Prose

__all__ = ["Hint", "find_hints"]


def find_hints(record: Record) -> list[Hint]:
    """The hints that have not been dismissed, in the order of the text."""
    if not record.events and not record.mentions:
        return []
    prose = Prose(record)
    dismissed = set(record.dismissed_hints)
    hints = [
        hint
        for rules in (extent_hints, action_hints, prominence_hints, argument_hints, chain_hints)
        for hint in rules(record, prose)
        if hint.id not in dismissed
    ]
    return sorted(hints, key=lambda hint: hint.span.start if hint.span else len(record.text))
