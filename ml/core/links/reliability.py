"""How often the scores that people see are right, on tables that gave no training."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.core.links.calibration import concept_chances
from ml.core.links.complex_events import ComplexEventHead
from ml.core.links.concept_ranking import SHOWN
from ml.core.links.concepts import choices
from ml.core.links.head import LinkHead
from ml.core.links.merging import Merge, Verdicts
from ml.core.links.table import Table
from ml.core.links.within import GroupHead

_BANDS = (0.2, 0.4, 0.6, 0.8, 0.9)
_RESAMPLES = 1000
# Resampling fewer documents or clusters than this gives an interval that is far too narrow.
_LEAST_PARTS = 5


class Outcome(NamedTuple):
    """`right` is 0 or 1 or, for a group, the share of its pairs."""

    score: float
    right: float


def group_outcomes(chances: NDArray[np.float32], table: Table, groups: Sequence[Sequence[int]]) -> Iterator[Outcome]:
    """Of the groups that `predict` writes."""
    linked = table.square(table.linked.float()).numpy()
    for group in groups:
        if len(group) > 1:
            yield Outcome(_merge(chances, group).score, _merge(linked, group).score)


def suggestion_outcomes(
    head: LinkHead, chances: NDArray[np.float32], table: Table, groups: Sequence[Sequence[int]]
) -> Iterator[Outcome]:
    """Of what is suggested where nothing is linked yet or, for concepts, where the other articles are."""
    if not isinstance(head, GroupHead):
        for choice, right in choices(chances, table):
            scores = concept_chances(choice, head.tuning(table.language))
            yield from (Outcome(scores[concept], right[concept]) for concept in np.argsort(-scores)[:SHOWN])
        return
    outcomes = group_outcomes if isinstance(head, ComplexEventHead) else _link_outcomes
    yield from (outcome for outcome in outcomes(chances, table, groups) if outcome.score >= head.least_suggested)


def _link_outcomes(chances: NDArray[np.float32], table: Table, groups: Sequence[Sequence[int]]) -> Iterator[Outcome]:
    truth = table.truth.tolist()
    for group in groups:
        for one, other in _merge(chances, group).links():
            yield Outcome(chances[one, other], truth[one] == truth[other])


def _merge(chances: NDArray[np.float32], group: Sequence[int]) -> Merge:
    return Merge([[member] for member in group], Verdicts(chances, np.empty(0, int), 0), ())


def reliability(parts: Sequence[Sequence[Outcome]]) -> list[dict[str, float]]:
    """For each band of scores that has any: how many there are, their mean, and the share that was right.

    Outcomes in one document or cluster go wrong together, so the 95% interval comes from resampling those.
    """
    scores, right = np.array([outcome for own in parts for outcome in own], float).reshape(-1, 2).T
    part_of = np.repeat(range(len(parts)), [len(own) for own in parts])
    bands, found = np.digitize(scores, _BANDS), []
    for band in np.unique(bands):
        inside = bands == band
        own = np.unique(part_of[inside], return_inverse=True)[1]
        counts, hits = np.bincount(own), np.bincount(own, right[inside])
        figures = {"score": scores[inside].mean(), "right": right[inside].mean()}
        if len(counts) >= _LEAST_PARTS:
            drawn = np.random.default_rng(0).integers(len(counts), size=(_RESAMPLES, len(counts)))
            figures["low"], figures["high"] = np.quantile(hits[drawn].sum(1) / counts[drawn].sum(1), [0.025, 0.975])
        found.append({"count": int(counts.sum())} | {name: round(float(value), 2) for name, value in figures.items()})
    return found
