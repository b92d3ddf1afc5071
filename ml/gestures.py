"""What work costs in the editor. A gesture is a click, a drag or a key.

Focus is taken to move on by itself, so that work by hand is as cheap as it can be.
"""

from collections.abc import Sequence

from corpus.record import PROPERTIES, Event, Layer, Mention

DECISION = EXTENT = GOING_BACK = 1
# A drag and the key of its role, or a click and the key that removes it.
_ARGUMENT = 2
_CLICK = 1
_CHARACTERS_IN_VIEW = 800
_SET_BY_SPACE = {"prominence": "background", "sentiment": "neutral", "realis": "positive"}


def to_accept_all(text: str) -> int:
    """Shift+A for each screenful, and a scroll between them."""
    return 2 * (len(text) // _CHARACTERS_IN_VIEW) + 1


def to_move_edges(wanted: Event | Mention, present: Event | Mention) -> int:
    return sum(one != other for one, other in zip(wanted.span, present.span, strict=True))


def to_set_action(wanted: Event, present: Event) -> int:
    """A click or a drag for each fragment, or a Shift-click for each that has to come or go."""
    return min(max(len(wanted.action), 1), len({*wanted.action} ^ {*present.action}))


def to_set_properties(wanted: Event, present: Event, layers: Sequence[Layer]) -> int:
    """A key each, except that Space gives all that are unset their usual value."""
    wrong = [name for name in PROPERTIES if name in layers and getattr(wanted, name) != getattr(present, name)]
    usual = [name for name in wrong if getattr(present, name) is None and getattr(wanted, name) == _SET_BY_SPACE[name]]
    return len(wrong) - len(usual) + bool(usual)


def _has_other_label(wanted: Mention, present: Mention) -> bool:
    """What a corpus leaves unset can be anything."""
    return wanted.role not in (None, present.role) or wanted.subtype not in (None, present.subtype)


def to_set_arguments(wanted: Sequence[Mention], present: Sequence[Mention]) -> int:
    """One with a wrong edge or label takes a click, and then a drag for each edge and a key for the label."""
    left, cost = list(present), 0
    for one in sorted(wanted, key=lambda one: all(one.span != other.span for other in present)):
        overlapping = (other for other in left if other.span.overlaps(one.span))
        if other := min(overlapping, key=lambda other: to_move_edges(one, other), default=None):
            left.remove(other)
            mending = to_move_edges(one, other) + _has_other_label(one, other)
            cost += mending and _CLICK + mending
        else:
            cost += _ARGUMENT
    return cost + _ARGUMENT * len(left)
