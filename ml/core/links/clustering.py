"""Average-linkage clustering that respects what people have joined and what they have kept apart."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from coreference.scores import Scores, compare


def agglomerate(
    chances: NDArray[np.floating],
    threshold: float,
    *,
    together: Iterable[Sequence[int]] = (),
    apart: NDArray[np.bool_] | None = None,
) -> list[list[int]]:
    """Merges the two groups with the highest mean chance over their pairs, for as long as that reaches `threshold`.

    The groups in `together` are where it starts. No merge joins a pair that `apart` marks.
    """
    count = len(chances)
    means = chances.astype(np.float64)
    if apart is not None:
        means[apart | apart.T] = -np.inf
    np.fill_diagonal(means, -np.inf)
    groups = {item: [item] for item in range(count)}

    def merge(kept: int, gone: int) -> None:
        size, other = len(groups[kept]), len(groups[gone])
        means[kept] = means[:, kept] = (size * means[kept] + other * means[gone]) / (size + other)
        means[gone] = means[:, gone] = -np.inf
        groups[kept] += groups.pop(gone)

    for group in together:
        for member in group[1:]:
            merge(group[0], member)
    while count:
        kept, gone = divmod(int(means.argmax()), count)
        if means[kept, gone] < threshold:
            break
        merge(kept, gone)
    return sorted(sorted(group) for group in groups.values())


def best_threshold(cases: Sequence[tuple[NDArray[np.floating], Sequence[int]]], candidates: Sequence[float]) -> float:
    """The candidate with the best CoNLL F1 on (chances, true group of each item), judged along with its neighbours."""
    scores = [score_clustering(cases, threshold).conll_f1 or 0 for threshold in candidates]
    smoothed = np.convolve([scores[0], *scores, scores[-1]], [1, 2, 1], "valid")
    # Where several are as good, the middle one has most room on both sides.
    best = np.flatnonzero(smoothed >= smoothed.max() - 1e-9)
    return candidates[best[len(best) // 2]]


def score_clustering(cases: Sequence[tuple[NDArray[np.floating], Sequence[int]]], threshold: float) -> Scores:
    return sum((compare(members_by(truth), agglomerate(chances, threshold)) for chances, truth in cases), Scores())


def members_by(labels: Iterable[Hashable]) -> list[list[int]]:
    """The positions of each label."""
    members: dict[Hashable, list[int]] = {}
    for position, label in enumerate(labels):
        members.setdefault(label, []).append(position)
    return list(members.values())
