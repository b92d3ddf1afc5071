"""Scores of the span layers. Counts add up over documents, and ratios run from 0 to 100."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import astuple, dataclass
from typing import Any

from corpus.record import Event, Layer, Record, Span

Pairs = Iterable[tuple[Record, Record]]


@dataclass(frozen=True)
class Counts:
    right: int = 0
    gold: int = 0
    predicted: int = 0

    @classmethod
    def of(cls, gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> "Counts":
        wanted, found = Counter(gold), Counter(predicted)
        return cls((wanted & found).total(), wanted.total(), found.total())

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    @property
    def f1(self) -> float | None:
        return _percent(2 * self.right, self.gold + self.predicted)

    def figures(self, prefix: str = "") -> dict[str, float | None]:
        precision, recall = _percent(self.right, self.predicted), _percent(self.right, self.gold)
        return {f"{prefix}f1": self.f1, f"{prefix}precision": precision, f"{prefix}recall": recall}


def _percent(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 2) if whole else None


def _shared(one: Sequence[Span], other: Sequence[Span]) -> float:
    """The share of their characters that both have."""
    both = sum(max(min(a.end, b.end) - max(a.start, b.start), 0) for a in one for b in other)
    return both / (sum(span.end - span.start for span in (*one, *other)) - both)


def aligned(
    gold: Sequence[Event], predicted: Sequence[Event], words: Callable[[Event], Sequence[Span]] = lambda e: e.anchor
) -> list[tuple[Event, Event]]:
    """One to one, the closest first. By default events are told apart by their actions."""
    overlaps = [
        (_shared(words(one), words(other)), one.span == other.span, -i, -j)
        for i, one in enumerate(gold)
        for j, other in enumerate(predicted)
        if one.span.overlaps(other.span)
    ]
    pairs: dict[int, int] = {}
    taken = set()
    for share, _, i, j in sorted(overlaps, reverse=True):
        if share and i not in pairs and j not in taken:
            pairs[i] = j
            taken.add(j)
    return [(gold[-i], predicted[-j]) for i, j in pairs.items()]


def _characters(spans: Sequence[Span], text: str) -> frozenset[int]:
    """So that "ging door" is the same action as one fragment and as two."""
    return frozenset(place for span in spans for place in range(*span) if not text[place].isspace())


def score_events(pairs: Pairs, layer: Layer) -> dict[str, Any]:
    """Extents or actions: exact, and with any overlap counted as right."""

    def words(event: Event) -> Sequence[Span]:
        return event.action if layer == "actions" else (event.span,)

    exact = overlap = Counts()
    for gold, predicted in pairs:
        wanted, found = ([event for event in record.events if words(event)] for record in (gold, predicted))
        exact += Counts.of(*([_characters(words(event), gold.text) for event in side] for side in (wanted, found)))
        overlap += Counts(len(aligned(wanted, found, words)), len(wanted), len(found))
    return exact.figures() | overlap.figures("overlap_")


def has_same_events(gold: Record, predicted: Record) -> bool:
    """Every extent with its action exactly, and nothing more."""
    one, other = ({(e.span, _characters(e.action, gold.text)) for e in each.events} for each in (gold, predicted))
    return one == other


def score_arguments(pairs: Pairs, layer: Layer) -> dict[str, Any]:
    """Right is the exact span on the right event: with its role, without (`span_`), or with its subtype too."""
    totals = {"": Counts(), "span_": Counts(), "subtype_": Counts()}
    for gold, predicted in pairs:
        partners = {other.id: one.id for one, other in aligned(gold.events, predicted.events)}
        wanted, found = _arguments(gold, {event.id: event.id for event in gold.events}), _arguments(predicted, partners)
        for prefix, fields in (("span_", 2), ("", 3), ("subtype_", 4)):
            totals[prefix] += Counts.of((each[:fields] for each in wanted), (each[:fields] for each in found))
    return {name: value for prefix, counts in totals.items() for name, value in counts.figures(prefix).items()}


def _arguments(record: Record, gold_ids: dict[str, str]) -> list[tuple[Hashable, ...]]:
    mentions = {mention.id: (mention.span, mention.role, mention.subtype) for mention in record.mentions}
    return [(gold_ids.get(event.id), *mentions[name]) for event in record.events for name in event.arguments]


def score_property(pairs: Pairs, layer: Layer) -> dict[str, Any]:
    """Over the gold events that have a value and were found. Macro F1 is the mean over the values that gold has."""
    values = [
        (getattr(one, layer), getattr(other, layer))
        for gold, predicted in pairs
        for one, other in aligned(gold.events, predicted.events)
        if getattr(one, layer)
    ]
    wanted, found = Counter(one for one, _ in values), Counter(other for _, other in values)
    right = Counter(one for one, other in values if one == other)
    each = {f"{value}_f1": Counts(right[value], wanted[value], found[value]).f1 or 0 for value in sorted(wanted)}
    macro = _percent(sum(each.values()), 100 * len(each))
    return {"macro_f1": macro, "accuracy": _percent(right.total(), len(values)), **each}
