"""From a network's logits to chances that mean what they say."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

# Worth a few dozen pairs: a small dev set then nudges the chances and cannot wreck them.
_PULL_TO_IDENTITY = 10


def fit_calibration(logits: NDArray[np.floating], linked: NDArray[np.bool_]) -> tuple[float, float]:
    """Platt's slope and shift."""
    logits = logits.astype(np.float64)

    def loss(point: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scaled = point[0] * logits + point[1]
        error, off = expit(scaled) - linked, point - (1, 0)
        value = (np.logaddexp(0, scaled) - linked * scaled).sum() + _PULL_TO_IDENTITY * off @ off
        return value, np.array([error @ logits, error.sum()]) + 2 * _PULL_TO_IDENTITY * off

    slope, shift = minimize(loss, np.array([1.0, 0.0]), jac=True, method="L-BFGS-B").x
    return float(slope), float(shift)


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
