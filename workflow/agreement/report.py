"""Agreement over any documents: `add` the versions of each, and then ask for the `report`. Needs no database."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import combinations
from typing import NamedTuple

import numpy as np
from msgspec import UNSET

from corpus.record import CURATED, LAYERS, Layer, Record
from workflow.agreement.comparison import Comparison
from workflow.agreement.figures import layer_agreement
from workflow.agreement.measures import CONCEPTS, Row, count_layer
from workflow.agreement.results import AgreementPeriod, AgreementReport, Layers, PairAgreement

Pair = tuple[str, str]

_MOST_DAYS = 21


class _Counted(NamedTuple):
    pair: Pair
    layer: Layer
    unit: Hashable
    documents: Sequence[Hashable]
    blind: bool
    day: date | None
    row: Row


@dataclass
class _Cluster:
    groups: list[tuple[Hashable, Hashable]] = field(default_factory=list)
    documents: list[Hashable] = field(default_factory=list)
    days: list[date] = field(default_factory=list)
    blind: bool = True


class AgreementTally:
    def __init__(self) -> None:
        self._pairs: set[Pair] = set()
        self._counted: list[_Counted] = []
        self._clusters: dict[tuple[Pair, str | None], _Cluster] = defaultdict(_Cluster)

    def add(self, versions: Iterable[Record], day: date | None = None) -> None:
        """One document's versions. The curated one is left out, as it is made from the others."""
        people = [version for version in versions if version.annotator not in (None, CURATED)]
        for first, second in combinations(sorted(people, key=lambda version: version.annotator or ""), 2):
            self.add_pair(Comparison(first, second), day)

    def add_pair(self, comparison: Comparison, day: date | None = None) -> None:
        document = comparison.first.id
        pair = (comparison.first.annotator or "", comparison.second.annotator or "")
        self._pairs.add(pair)
        for layer in comparison.layers:
            if layer != "concepts":
                row = count_layer(comparison, layer)
                self._counted.append(_Counted(pair, layer, document, (document,), comparison.blind, day, row))
                continue
            cluster = self._clusters[pair, comparison.first.cluster]
            cluster.groups += [each.groups for each in comparison.memberships(layer)]
            cluster.documents.append(document)
            cluster.days += [day] if day else []
            cluster.blind &= comparison.blind

    def report(self, *, intervals: bool = True) -> AgreementReport:
        counted = self._counted + [
            _Counted(pair, "concepts", name, each.documents, each.blind, max(each.days, default=None), row)
            for (pair, name), each in self._clusters.items()
            for row in [CONCEPTS.count_groups(each.groups)]
        ]
        by_pair: dict[Pair, list[_Counted]] = {pair: [] for pair in sorted(self._pairs)}
        for each in counted:
            by_pair[each.pair].append(each)
        pairs = [_agreement(list(pair), own, intervals) for pair, own in by_pair.items()]
        pooled = _pooled(self._pairs, counted, intervals) if len(pairs) > 1 else None
        return AgreementReport(pairs, pooled, _timeline(counted))


def _agreement(annotators: list[str], counted: list[_Counted], intervals: bool) -> PairAgreement:
    blind = _layers([each for each in counted if each.blind], intervals)
    assisted = _layers([each for each in counted if not each.blind], intervals)
    return PairAgreement(
        annotators, _layers(counted, intervals) if blind and assisted else blind or assisted, blind, assisted
    )


def _pooled(pairs: set[Pair], counted: list[_Counted], intervals: bool) -> PairAgreement:
    pooled = _agreement(sorted({name for pair in pairs for name in pair}), counted, intervals)
    for layer in (*pooled.layers.values(), *pooled.blind.values(), *pooled.assisted.values()):
        for measure in layer.measures():
            if measure.endswith("kappa"):
                setattr(layer, measure, UNSET)
                layer.intervals.pop(measure, None)
    return pooled


def _layers(counted: list[_Counted], intervals: bool) -> Layers:
    layers = {}
    for layer in LAYERS:
        if own := [each for each in counted if each.layer == layer]:
            # The pairs of one document are drawn together in the bootstrap.
            units = {unit: place for place, unit in enumerate(dict.fromkeys(each.unit for each in own))}
            rows = np.zeros((len(units), len(own[0].row)))
            np.add.at(rows, [units[each.unit] for each in own], np.array([each.row for each in own], dtype=float))
            layers[layer] = layer_agreement(layer, rows, documents=_documents(own), intervals=intervals)
    return layers


def _timeline(counted: list[_Counted]) -> list[AgreementPeriod]:
    days = {each.day for each in counted if each.day}
    by_week = bool(days) and (max(days) - min(days)).days > _MOST_DAYS
    periods = defaultdict(list)
    for each in counted:
        if each.day:
            periods[each.day - timedelta(each.day.weekday() if by_week else 0), each.blind].append(each)
    return [
        AgreementPeriod(start, blind, _documents(own), _main_figures(own))
        for (start, blind), own in sorted(periods.items())
    ]


def _main_figures(counted: list[_Counted]) -> dict[Layer, float | None]:
    layers = _layers(counted, intervals=False).items()
    return {layer: each.measures().get("alpha", next(iter(each.measures().values()))) for layer, each in layers}


def _documents(counted: list[_Counted]) -> int:
    return len({document for each in counted for document in each.documents})
