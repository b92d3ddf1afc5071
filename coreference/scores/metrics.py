"""MUC, B³, CEAF, BLANC and LEA between two partitions, whose mentions need not be the same.

All of them follow from how many mentions each pair of entities shares, so the cost grows with the mentions and not
with their pairs.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from math import comb
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.optimize import linear_sum_assignment

Partition = Iterable[Collection[Hashable]]


class Ratio(NamedTuple):
    """From 0 to 1, or None when there was nothing to score."""

    precision: float | None
    recall: float | None
    f1: float | None


@dataclass(frozen=True, slots=True)
class Counts:
    recalled: float = 0
    in_key: float = 0
    correct: float = 0
    in_response: float = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.recalled + other.recalled,
            self.in_key + other.in_key,
            self.correct + other.correct,
            self.in_response + other.in_response,
        )

    @property
    def ratio(self) -> Ratio:
        if not self.in_key and not self.in_response:
            return Ratio(None, None, None)
        precision = self.correct / self.in_response if self.in_response else 0.0
        recall = self.recalled / self.in_key if self.in_key else 0.0
        return Ratio(precision, recall, 2 * precision * recall / (precision + recall) if precision and recall else 0.0)


@dataclass(frozen=True, slots=True)
class Scores:
    """Add those of documents or clusters, starting from `Scores()`, and read the figures last."""

    muc: Counts = Counts()
    bcub: Counts = Counts()
    ceafm: Counts = Counts()
    ceafe: Counts = Counts()
    lea: Counts = Counts()
    links: Counts = Counts()
    non_links: Counts = Counts()
    mentions: Counts = Counts()

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(*(getattr(self, part.name) + getattr(other, part.name) for part in fields(self)))

    @property
    def blanc(self) -> Ratio:
        """As in the reference scorer, a kind of pair that the key lacks does not count."""
        ratios = [counts.ratio for counts in (self.links, self.non_links) if counts.in_key]
        return Ratio(*map(fmean, zip(*ratios, strict=True))) if ratios else Ratio(None, None, None)

    @property
    def conll_f1(self) -> float | None:
        """The mean F1 of MUC, B³ and CEAFe, from 0 to 1. MUC is left out when neither side has a link."""
        scored = [f1 for counts in (self.muc, self.bcub, self.ceafe) if (f1 := counts.ratio.f1) is not None]
        return fmean(scored) if scored else None

    def figures(self) -> dict[str, float | None]:
        """`conll_f1`, `muc_f1`, `muc_precision`, `muc_recall` and so on, from 0 to 100."""
        names = ("muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "links", "mentions")
        ratios = {name: self.blanc if name == "blanc" else getattr(self, name).ratio for name in names}
        shares = {"conll_f1": self.conll_f1} | {
            f"{name}_{part}": share for name, ratio in ratios.items() for part, share in ratio._asdict().items()
        }
        return {name: None if share is None else round(100 * share, 2) for name, share in shares.items()}


def compare(key: Partition, response: Partition, *, singletons: bool = True) -> Scores:
    """A mention that a side lists twice counts where it comes first."""
    key_of, response_of = _entity_numbers(key, singletons), _entity_numbers(response, singletons)
    keys, responses = Counter(key_of.values()), Counter(response_of.values())
    shared = Counter((entity, response_of[mention]) for mention, entity in key_of.items() if mention in response_of)
    by_key = [(k, r, count) for (k, r), count in shared.items()]
    by_response = [(r, k, count) for k, r, count in by_key]
    common = shared.total()

    muc = common - len(shared)
    ceafm = _best_alignment(shared)
    ceafe = _best_alignment({(k, r): 2 * count / (keys[k] + responses[r]) for k, r, count in by_key})
    links = _pairs(shared.values())
    non_links = comb(common, 2) - _pairs(_totals(by_key)) - _pairs(_totals(by_response)) + links
    key_links, response_links = _pairs(keys.values()), _pairs(responses.values())
    return Scores(
        muc=Counts(muc, len(key_of) - len(keys), muc, len(response_of) - len(responses)),
        bcub=Counts(_bcub(by_key, keys), len(key_of), _bcub(by_response, responses), len(response_of)),
        ceafm=Counts(ceafm, len(key_of), ceafm, len(response_of)),
        ceafe=Counts(ceafe, len(keys), ceafe, len(responses)),
        lea=Counts(_lea(by_key, keys, responses), len(key_of), _lea(by_response, responses, keys), len(response_of)),
        links=Counts(links, key_links, links, response_links),
        non_links=Counts(
            non_links, comb(len(key_of), 2) - key_links, non_links, comb(len(response_of), 2) - response_links
        ),
        mentions=Counts(common, len(key_of), common, len(response_of)),
    )


_Overlaps = Sequence[tuple[int, int, int]]
"""An entity of this side, one of the other side, and how many mentions they share."""


def _entity_numbers(partition: Partition, singletons: bool) -> dict[Hashable, int]:
    numbers: dict[Hashable, int] = {}
    for number, entity in enumerate(partition):
        if singletons or len(entity) > 1:
            for mention in entity:
                numbers.setdefault(mention, number)
    return numbers


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _totals(overlaps: _Overlaps) -> Iterable[int]:
    totals: Counter[int] = Counter()
    for entity, _, count in overlaps:
        totals[entity] += count
    return totals.values()


def _bcub(overlaps: _Overlaps, sizes: Mapping[int, int]) -> float:
    return sum(count * count / sizes[entity] for entity, _, count in overlaps)


def _lea(overlaps: _Overlaps, sizes: Mapping[int, int], other_sizes: Mapping[int, int]) -> float:
    """A singleton has one link, to itself, which is found only if it stands alone on the other side too."""
    return sum(
        other_sizes[other] == 1 if sizes[entity] == 1 else sizes[entity] * comb(count, 2) / comb(sizes[entity], 2)
        for entity, other, count in overlaps
    )


def _best_alignment(similarity: Mapping[tuple[int, int], float]) -> float:
    """Entities that share nothing gain nothing from each other, so each connected part is aligned by itself."""
    connected = DisjointSet({node for k, r in similarity for node in (k, ~r)})
    for k, r in similarity:
        connected.merge(k, ~r)
    parts = defaultdict(list)
    for (k, r), value in similarity.items():
        parts[connected[k]].append((k, r, value))
    total = 0.0
    for part in parts.values():
        keys, responses, values = zip(*part, strict=True)
        if len(set(keys)) == 1 or len(set(responses)) == 1:
            total += max(values)
            continue
        rows, columns = (np.unique(side, return_inverse=True)[1] for side in (keys, responses))
        matrix = np.zeros((rows.max() + 1, columns.max() + 1))
        matrix[rows, columns] = values
        total += float(matrix[linear_sum_assignment(matrix, maximize=True)].sum())
    return total
