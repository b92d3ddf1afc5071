"""Which event or mention of one version is which of another. Nothing is aligned twice, and the closest go first."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar

from corpus.record import Event, Mention, Span

Item = TypeVar("Item")
Words = tuple[Span, ...]
Match = tuple[Item | None, Item | None]

# Below this share of common characters, "Gent" would pass for "de burgemeester van Gent".
ENOUGH_OVERLAP = 0.5


def align_events(first: Sequence[Event], second: Sequence[Event]) -> list[Match[Event]]:
    """Two events are one if their actions overlap, or else half of their extents."""
    return align(first, second, same=lambda event: (event.span, event.action), closeness=_event_closeness)


def align_mentions(first: Sequence[Mention], second: Sequence[Mention]) -> list[Match[Mention]]:
    return align(first, second, same=lambda mention: (mention.span, mention.role), closeness=_mention_closeness)


def align_words(first: Sequence[Item], second: Sequence[Item], words: Callable[[Item], Words]) -> list[Match[Item]]:
    """Any overlap will do."""
    return align(first, second, same=words, closeness=lambda one, other: overlap(words(one), words(other)))


def align(
    first: Sequence[Item],
    second: Sequence[Item],
    *,
    same: Callable[[Item], Hashable],
    closeness: Callable[[Item, Item], Any],
) -> list[Match[Item]]:
    """Each of `first` in order, with its twin or None, and then what is left of `second`. A false closeness is none."""
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for place, item in enumerate(second):
        waiting[same(item)].append(place)
    twins = [places.popleft() if (places := waiting.get(same(item))) else None for item in first]
    left = {place for places in waiting.values() for place in places}
    candidates = [
        (close, -one, -other)
        for one, twin in enumerate(twins)
        if twin is None
        for other in left
        if (close := closeness(first[one], second[other]))
    ]
    for _, one, other in sorted(candidates, reverse=True):
        if twins[-one] is None and -other in left:
            twins[-one] = -other
            left.remove(-other)
    matches: list[Match[Item]] = [
        (item, None if twin is None else second[twin]) for item, twin in zip(first, twins, strict=True)
    ]
    return matches + [(None, second[place]) for place in sorted(left)]


def both(matches: Sequence[Match[Item]]) -> Iterator[tuple[Item, Item]]:
    return ((one, other) for one, other in matches if one is not None and other is not None)


def overlap(one: Words, other: Words) -> float:
    """The share of their characters that both have."""
    shared = sum(min(a.end, b.end) - max(a.start, b.start) for a in one for b in other if a.overlaps(b))
    return shared and shared / max(sum(span.end - span.start for span in (*one, *other)) - shared, shared)


def joined(fragments: Words, text: str) -> Words:
    """So that "ging door" is the same action as one fragment and as two."""
    if len(fragments) < 2:
        return fragments
    spans: list[Span] = []
    for fragment in sorted(fragments):
        if spans and not text[spans[-1].end : fragment.start].strip():
            spans[-1] = Span(spans[-1].start, max(spans[-1].end, fragment.end))
        else:
            spans.append(fragment)
    return tuple(spans)


def _event_closeness(one: Event, other: Event) -> tuple[float, float] | None:
    if not one.span.overlaps(other.span):
        return None
    actions, extents = overlap(one.action, other.action), overlap((one.span,), (other.span,))
    return (actions, extents) if actions or extents >= ENOUGH_OVERLAP else None


def _mention_closeness(one: Mention, other: Mention) -> tuple[float, bool] | None:
    if not one.span.overlaps(other.span):
        return None
    share = overlap((one.span,), (other.span,))
    return (share, one.role == other.role) if share >= ENOUGH_OVERLAP else None
