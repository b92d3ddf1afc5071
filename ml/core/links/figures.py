"""The figures of a cross-validated link head, beside their baselines."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, stdev
from typing import Any

import numpy as np
from torch import Tensor

from coreference.scores import Counts, Scores, compare
from ml.core.links.calibration import concept_chances
from ml.core.links.clustering import agglomerate, members_by
from ml.core.links.concepts import choices
from ml.core.links.head import LinkHead
from ml.core.links.reliability import group_outcomes, reliability, suggestion_outcomes
from ml.core.links.validation import HeldOut, Part, tune


def figures(head: LinkHead, parts: Sequence[Part], runs: Sequence[HeldOut]) -> dict[str, Any]:
    """For each source, means over the runs. A fold is judged with the threshold and calibration of the other folds."""
    measured: dict[str, list[dict[str, float]]] = {part.source: [] for part in parts}
    calibration: dict[str, dict[str, Any]] = {}
    for run in runs:
        judged: dict[str, list[_Judged]] = {source: [] for source in measured}
        for fold in sorted({part.fold for part in parts}):
            tune(head, parts, run, without_fold=fold)
            for number, part in enumerate(parts):
                if part.fold == fold:
                    judged[part.source].append(_Judged(head, part, *run[number]))
        for source, own in judged.items():
            measured[source].append(_measure(own, across=head.layer == "concepts"))
            if run is runs[0]:
                calibration[source] = {
                    "calibration of suggestions": reliability([each.suggested for each in own]),
                    "calibration of groups": reliability([each.predicted for each in own]),
                }
    return {
        source: {name: _summary([run[name] for run in own]) for name in own[0]} | calibration[source]
        for source, own in measured.items()
    }


class _Judged:
    def __init__(self, head: LinkHead, part: Part, full: Tensor, bare: Tensor) -> None:
        threshold = head.threshold(part.bare.language)
        self.part = part
        self.truth = members_by(part.bare.truth.tolist())
        chances = head.chances(bare, part.bare)
        self.full_chances = head.chances(full, part.full)
        self.weights = head.tuning(part.bare.language)
        self.groups = {
            "bare": agglomerate(chances, threshold),
            "full": agglomerate(self.full_chances, threshold),
            "no links": [[item] for item in range(len(part.words))],
            "same words": members_by(part.words),
        }
        self.suggested = list(suggestion_outcomes(head, self.full_chances, part.full, self.groups["full"]))
        self.predicted = list(group_outcomes(chances, part.bare, self.groups["bare"]))


def _measure(judged: Sequence[_Judged], *, across: bool) -> dict[str, float]:
    def conll(some: Sequence[_Judged], system: str) -> float:
        return 100 * (sum((compare(each.truth, each.groups[system]) for each in some), Scores()).conll_f1 or 0)

    folds: Mapping[int, list[_Judged]] = {
        fold: [each for each in judged if each.part.fold == fold] for fold in {each.part.fold for each in judged}
    }
    found = {system: conll(judged, system) for system in judged[0].groups}
    found |= {f"bare, fold {fold}": conll(folds[fold], "bare") for fold in sorted(folds)}
    if across:
        for system in ("bare", "full", "same words"):
            counts = sum((_main_links(each, each.groups[system]) for each in judged), Counts())
            found[f"main incident link F1, {system}"] = 100 * (counts.ratio.f1 or 0)
        ranks = [rank for each in judged for rank in _concept_ranks(each)]
        found |= {f"among the first {count}": 100 * fmean(rank < count for rank in ranks) for count in (1, 5) if ranks}
    return found


def _main_links(judged: _Judged, groups: Sequence[Sequence[int]]) -> Counts:
    """Pairs across articles in which one event or both belong to the concept that most articles mention."""
    articles = np.array(judged.part.bare.articles)
    main = np.zeros(len(articles), bool)
    main[max(judged.truth, key=lambda group: (len(set(articles[group])), len(group)))] = True
    numbers = np.empty(len(articles), int)
    for number, group in enumerate(groups):
        numbers[list(group)] = number
    across = articles[:, None] < articles
    true, found = across & main[:, None] & main, across & (main[:, None] | main) & (numbers[:, None] == numbers)
    hits = int((true & found).sum())
    return Counts(hits, int(true.sum()), hits, int(found.sum()))


def _concept_ranks(judged: _Judged) -> Iterator[int]:
    """For each chain whose concept the other articles have too, how many of their concepts rank above it."""
    for choice, right in choices(judged.full_chances, judged.part.full):
        if right.any():
            scores = concept_chances(choice, judged.weights)
            yield int((scores > scores[right]).sum())


def _summary(values: Sequence[float]) -> dict[str, float]:
    return {"mean": round(fmean(values), 2)} | ({"sd": round(stdev(values), 2)} if len(values) > 1 else {})
