"""What is counted in each layer. A document's counts are one row, and rows add up."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, get_args

from corpus.record import GroupLayer, Layer, LinkType, Prominence, Realis, Role, Sentiment, Subtype
from workflow.agreement.alignment import both
from workflow.agreement.comparison import Comparison

Row = list[float]
Groups = Sequence[tuple[Hashable, Hashable]]
"""For each event or mention, its group in either version."""

ChainMetric = Literal["muc", "bcub", "ceafe", "lea"]
METRICS = get_args(ChainMetric)
_FOUR_COUNTS = attrgetter("recalled", "in_key", "correct", "in_response")


@dataclass(frozen=True)
class Spans:
    layer: Layer
    counted = ("first", "second", "exact", "overlapping")
    width = len(counted)

    def count(self, comparison: Comparison) -> Row:
        matches = comparison.spans(self.layer)
        pairs = list(both(matches))
        sides = (sum(match[side] is not None for match in matches) for side in (0, 1))
        return [*sides, sum(one.words == other.words for one, other in pairs), len(pairs)]


@dataclass(frozen=True)
class Values:
    """The row is a confusion table."""

    name: str
    values: tuple[str, ...]
    prefix: str = ""
    counted = ()

    @property
    def width(self) -> int:
        return len(self.values) ** 2

    def count(self, comparison: Comparison) -> Row:
        row = [0.0] * self.width
        for _, _, first, second in comparison.values(self.name):
            row[self.values.index(first) * len(self.values) + self.values.index(second)] += 1
        return row


@dataclass(frozen=True)
class Chains:
    """Scored three times: over the aligned items with and without singletons, and over all items."""

    layer: Layer
    counted = ("first", "second", "aligned")
    width = len(counted) + 3 * len(METRICS) * 4

    def count(self, comparison: Comparison) -> Row:
        return self.count_groups([each.groups for each in comparison.memberships(self.layer)])

    def count_groups(self, groups: Groups) -> Row:
        aligned = [pair for pair in groups if None not in pair]
        with_singletons, without = _chain_counts(aligned)
        of_all = with_singletons if len(aligned) == len(groups) else _chain_counts(groups)[0]
        sides = (sum(pair[side] is not None for pair in groups) for side in (0, 1))
        return [*sides, len(aligned), *with_singletons, *without, *of_all]


@dataclass(frozen=True)
class Links:
    layer: GroupLayer
    type: LinkType
    width = 3

    @property
    def counted(self) -> tuple[str, ...]:
        return tuple(f"{self.type}_{name}" for name in ("first", "second", "both"))

    def count(self, comparison: Comparison) -> Row:
        found = [[bool(link and link.type == self.type) for link in match] for match in comparison.links(self.layer)]
        return [sum(one for one, _ in found), sum(other for _, other in found), sum(map(all, found))]


Part = Spans | Values | Chains | Links

CONCEPTS = Chains("concepts")
PARTS: dict[Layer, tuple[Part, ...]] = {
    "extents": (Spans("extents"),),
    "actions": (Spans("actions"),),
    "prominence": (Values("prominence", get_args(Prominence)),),
    "sentiment": (Values("sentiment", get_args(Sentiment)),),
    "realis": (Values("realis", get_args(Realis)),),
    "arguments": (
        Spans("arguments"),
        Values("role", get_args(Role), "role_"),
        Values("subtype", get_args(Subtype), "subtype_"),
    ),
    "entity_coreference": (
        Chains("entity_coreference"),
        Links("entity_coreference", "part_whole"),
        Links("entity_coreference", "type_token"),
    ),
    "event_coreference": (Chains("event_coreference"), Links("event_coreference", "part_whole")),
    "complex_events": (Chains("complex_events"),),
    "concepts": (CONCEPTS,),
}


def count_layer(comparison: Comparison, layer: Layer) -> Row:
    return [number for part in PARTS[layer] for number in part.count(comparison)]


def _chain_counts(groups: Groups) -> tuple[Row, Row]:
    """With singletons, and without."""
    # Not at the top: SciPy would add half a second to the start of every web process.
    from coreference.scores import compare

    first: dict[Hashable, list[int]] = defaultdict(list)
    second: dict[Hashable, list[int]] = defaultdict(list)
    for item, (one, other) in enumerate(groups):
        first[one].append(item)
        second[other].append(item)
    first.pop(None, None)
    second.pop(None, None)
    # Most groups are the same in both versions. What those add is known, which spares the scorer's time.
    sizes = []
    for one, other in set(groups):
        if one in first and first[one] == second.get(other):
            sizes.append(len(first.pop(one)))
            del second[other]

    def row(same: list[int], *, singletons: bool) -> Row:
        items = sum(same)
        known = {"muc": items - len(same), "bcub": items, "ceafe": len(same), "lea": items}
        if not first and not second:
            return [known[metric] for metric in METRICS for _ in range(4)]
        scores = compare(first.values(), second.values(), singletons=singletons)
        return [known[metric] + count for metric in METRICS for count in _FOUR_COUNTS(getattr(scores, metric))]

    return row(sizes, singletons=True), row([size for size in sizes if size > 1], singletons=False)
