"""The linear part of a head: every feature of a candidate votes on its class."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from ml.core.spans.shapes import Indices, Numbers
from ml.core.spans.sheets import Rows

_STEPS = 40
# What it costs to move a vote by one, against the data's log likelihood.
_INERTIA = 0.5
# Smaller odds than this come out as denormal numbers, which are slow.
_FAINTEST = -50


def _rivals(rows: Rows, classes: int) -> tuple[Indices, Indices]:
    """The starts and sizes of the runs of logits that compete: a candidate's classes, or a question's candidates."""
    sizes = rows.sizes if classes == 1 else np.full(len(rows.cells), classes)
    return sizes.cumsum() - sizes, sizes


def probabilities(logits: Numbers, rows: Rows) -> Numbers:
    starts, sizes = _rivals(rows, logits.shape[1])
    flat = logits.ravel()
    odds = np.exp((flat - np.maximum.reduceat(flat, starts).repeat(sizes)).clip(min=_FAINTEST))
    shares: Numbers = odds / np.add.reduceat(odds, starts).repeat(sizes)
    return shares.reshape(logits.shape)


def surprise(logits: Numbers, rows: Rows) -> tuple[float, Numbers]:
    """The negative log likelihood of the right answers, and its gradient."""
    starts, sizes = _rivals(rows, logits.shape[1])
    shares = probabilities(logits, rows).ravel()
    of_right = np.add.reduceat(shares * rows.right, starts)
    gradient = (shares - shares * rows.right / of_right.repeat(sizes)).astype(np.float32, copy=False)
    return -float(np.log(of_right).sum(dtype=np.float64)), gradient.reshape(logits.shape)


def fitted_votes(before: Numbers, voters: csr_array, rows: Rows, stiffness: Numbers | int = 1) -> Numbers:
    """The likeliest votes near those from before, so a feature that the data barely has keeps its weight.

    `stiffness` multiplies, for each feature, what it costs to move its votes.
    """
    counts = np.bincount(voters.indices, minlength=len(before))
    seen = np.flatnonzero(counts)
    stiff = np.broadcast_to(np.float32(stiffness), len(before))[seen, None]
    # In these units common and rare features are about as steep, and L-BFGS needs a third of the steps.
    units = (1 / np.sqrt(stiff + counts[seen, None] / 100)).astype(np.float32)
    start, own = voters @ before, voters[:, seen]

    def moved(point: Numbers) -> Numbers:
        return point.reshape(len(seen), -1).astype(np.float32) * units

    def cost(point: Numbers) -> tuple[float, Numbers]:
        move = moved(point)
        loss, gradient = surprise(start + own @ move, rows)
        slope = (own.T @ gradient + 2 * _INERTIA * stiff * move) * units
        return loss + _INERTIA * float((stiff * np.square(move)).sum()), slope.ravel().astype(np.float64)

    options = {"maxiter": _STEPS, "maxcor": 5}
    best = minimize(cost, np.zeros(before[seen].size), jac=True, method="L-BFGS-B", options=options).x
    votes = before.copy()
    votes[seen] += moved(best)
    return votes
