"""From a network's logits to chances that mean what they say.

Of the options of a question, one at most is right. A pair has one option; a chain has the concepts to choose from.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logit

Weights = Mapping[str, float]

_USUAL_FOR_PAIRS = {"slope": 1.0, "shift": 0.0, "bend": 0.0, "density": 0.0}
# Between what Dutch and English data give.
_USUAL_FOR_CONCEPTS = {"concept slope": 1.5, "concept shift": 0.5, "concept size": 0.5}
# Worth a few dozen pairs: a small dev set then nudges the chances and cannot wreck them.
_PULL_TO_START = 10
# A table has one density, however many pairs it has, so few tables say nothing about its weight.
_LEAST_TABLES = 20
_USUAL_DENSITY = 0.05


class Choice(NamedTuple):
    """For each concept that a chain could be about: the mean chance of their pairs, and how many events it has."""

    means: NDArray[np.floating]
    sizes: NDArray[np.integer]


def calibrated(logits: NDArray[np.floating], weights: Weights) -> NDArray[np.float32]:
    """The chances of one table's pairs. A weight that was never fitted changes nothing."""
    return np.asarray(expit(_pair_terms(logits) @ _values(weights, _USUAL_FOR_PAIRS)), np.float32)


def concept_chances(choice: Choice, weights: Weights) -> NDArray[np.float64]:
    """The concepts compete, and what they leave of 1 is the chance that the chain is about none of them."""
    return _shares(_concept_terms(choice) @ _values(weights, _USUAL_FOR_CONCEPTS), np.array([len(choice.means)]))[0]


def fit_calibration(
    tables: Sequence[tuple[NDArray[np.floating], NDArray[np.bool_]]], start: Weights
) -> dict[str, float]:
    """From each table's logits and whether its pairs are linked."""
    terms = np.concatenate([_pair_terms(logits) for logits, _ in tables])
    linked = np.concatenate([own for _, own in tables])
    fixed = ["density"] if len(tables) < _LEAST_TABLES else []
    return _fit(terms, linked, np.ones(len(linked), int), _known(start, _USUAL_FOR_PAIRS), fixed)


def fit_concept_chances(choices: Sequence[tuple[Choice, NDArray[np.bool_]]], start: Weights) -> dict[str, float]:
    """From each chain's choice and which concept, if any, is right."""
    known = _known(start, _USUAL_FOR_CONCEPTS)
    if not choices:
        return known
    terms = np.concatenate([_concept_terms(choice) for choice, _ in choices])
    return _fit(terms, np.concatenate([own for _, own in choices]), np.array([len(own) for _, own in choices]), known)


def _pair_terms(logits: NDArray[np.floating]) -> NDArray[np.float64]:
    """[pairs of one table, weights]. To Platt's two they add a slope of their own for high logits, and how much of the
    table seems linked: where little is, a pair that looks right is less often right.
    """
    density = np.log(expit(logits).mean() / _USUAL_DENSITY + 0.1)
    terms = (logits, 1, np.logaddexp(0, logits), density)
    return np.stack(np.broadcast_arrays(*terms), 1, dtype=np.float64)


def _concept_terms(choice: Choice) -> NDArray[np.float64]:
    """[concepts, weights]. A story comes back to what it has often named."""
    terms = (logit(choice.means.clip(1e-4, 1 - 1e-4)), 1, np.log(choice.sizes))
    return np.stack(np.broadcast_arrays(*terms), 1, dtype=np.float64)


def _known(weights: Weights, usual: Weights) -> dict[str, float]:
    return {name: weights.get(name, value) for name, value in usual.items()}


def _values(weights: Weights, usual: Weights) -> list[float]:
    return list(_known(weights, usual).values())


def _shares(scores: NDArray[np.float64], counts: NDArray[np.integer]) -> tuple[NDArray[np.float64], float]:
    """The softmax over each question's `counts` options and a "none" of score 0, and the summed log normalisers."""
    totals = np.logaddexp(0, np.logaddexp.reduceat(scores, counts.cumsum() - counts))
    return np.exp(scores - totals.repeat(counts)), totals.sum()


def _fit(
    terms: NDArray[np.float64],
    right: NDArray[np.bool_],
    counts: NDArray[np.integer],
    start: Weights,
    fixed: Collection[str] = (),
) -> dict[str, float]:
    origin, of_the_right = np.array(list(start.values())), terms[right].sum(0)

    def loss(point: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        (shares, total), off = _shares(terms @ point, counts), point - origin
        value = total - of_the_right @ point + _PULL_TO_START * off @ off
        return value, shares @ terms - of_the_right + 2 * _PULL_TO_START * off

    bounds = [(value, value) if name in fixed else (None, None) for name, value in start.items()]
    return dict(zip(start, minimize(loss, origin, jac=True, method="L-BFGS-B", bounds=bounds).x.tolist(), strict=True))
