"""Where an annotator goes on."""

from collections.abc import Sequence
from typing import NamedTuple

from workflow.assignments.progress import Progress
from workflow.passes import PASSES

_CONCEPT_PASS = len(PASSES)


class Place(NamedTuple):
    """`cluster` is set when the place is that cluster's concept board."""

    document: int
    cluster: int | None = None


def place_in(progress: Progress) -> Place | None:
    """The article last worked on while it has passes left, then the next one, and in the end the concepts."""
    if unread := [each for each in progress.articles if not all(each.passes[: _CONCEPT_PASS - 1])]:
        return Place(max(unread, key=lambda each: each.changed_at.timestamp() if each.changed_at else 0).document)
    if unlinked := [each for each in progress.articles if not all(each.passes)]:
        return Place(unlinked[0].document, progress.assignment.cluster_id)
    return Place(progress.articles[0].document) if progress.articles else None


def in_working_order(assignments: Sequence[Progress]) -> list[Progress]:
    """What was sent back, what was last worked on, what is new, what waits only to be handed in, what is finished."""

    def urgency(progress: Progress) -> tuple[bool, bool, bool, float, int]:
        state, changed_at = progress.state, progress.changed_at
        since = -changed_at.timestamp() if changed_at else 0
        return state == "finished", state != "sent_back", not progress.passes_left, since, progress.assignment.pk

    return sorted(assignments, key=urgency)
