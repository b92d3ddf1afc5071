"""From a network's logits to chances that mean what they say."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

_IDENTITY = {"slope": 1.0, "shift": 0.0, "bend": 0.0, "density": 0.0}
# Worth a few dozen pairs: a small dev set then nudges the chances and cannot wreck them.
_PULL_TO_IDENTITY = 10
# A table has one density, however many pairs it has, so few tables say nothing about its weight.
_LEAST_TABLES = 20
_USUAL_DENSITY = 0.05


def _terms(logits: NDArray[np.floating]) -> NDArray[np.float64]:
    """[pairs of one table, weights]. To Platt's two they add a slope of their own for high logits, and how much of the
    table seems linked: where little is, a pair that looks right is less often right.
    """
    density = np.log(expit(logits).mean() / _USUAL_DENSITY + 0.1)
    terms = (logits, 1, np.logaddexp(0, logits), density)
    return np.stack(np.broadcast_arrays(*terms), 1, dtype=np.float64)


def calibrated(logits: NDArray[np.floating], weights: Mapping[str, float]) -> NDArray[np.float32]:
    """The chances of one table's pairs. A weight that was never fitted changes nothing."""
    scaled = _terms(logits) @ [weights.get(name, usual) for name, usual in _IDENTITY.items()]
    return np.asarray(expit(scaled), np.float32)


def fit_calibration(tables: Sequence[tuple[NDArray[np.floating], NDArray[np.bool_]]]) -> dict[str, float]:
    """From each table's logits and whether its pairs are linked."""
    terms = np.concatenate([_terms(logits) for logits, _ in tables])
    terms[:, -1] *= len(tables) >= _LEAST_TABLES
    linked, identity = np.concatenate([own for _, own in tables]), np.array(list(_IDENTITY.values()))

    def loss(point: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scaled, off = terms @ point, point - identity
        value = (np.logaddexp(0, scaled) - linked * scaled).sum() + _PULL_TO_IDENTITY * off @ off
        return value, (expit(scaled) - linked) @ terms + 2 * _PULL_TO_IDENTITY * off

    return dict(zip(_IDENTITY, minimize(loss, identity, jac=True, method="L-BFGS-B").x.tolist(), strict=True))


def reliability(scores: NDArray[np.floating], right: NDArray[np.bool_]) -> list[dict[str, float]]:
    """For each band of scores that has any: how many there are, their mean, and the share that was right."""
    bands = np.digitize(scores, [0.2, 0.4, 0.6, 0.8, 0.95])
    return [
        {
            "count": int((bands == band).sum()),
            "score": round(float(np.mean(scores, where=bands == band)), 2),
            "right": round(float(np.mean(right, where=bands == band)), 2),
        }
        for band in np.unique(bands)
    ]
