"""From counts to figures, for many samples at once: the last axes hold one sample's counts. NaN is "no figure"."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def share(part: Array, whole: Array) -> Array:
    return np.divide(part, whole, out=np.full(np.shape(whole), np.nan), where=whole != 0)


def observed_agreement(confusion: Array) -> Array:
    return share(np.trace(confusion, axis1=-2, axis2=-1), confusion.sum(axis=(-2, -1)))


def cohens_kappa(confusion: Array) -> Array:
    """Chance is two people who each keep their own habits. Undefined when both use one and the same value only."""
    items = confusion.sum(axis=(-2, -1))
    by_chance = (confusion.sum(axis=-1) * confusion.sum(axis=-2)).sum(axis=-1)
    return share(items * np.trace(confusion, axis1=-2, axis2=-1) - by_chance, items**2 - by_chance)


def krippendorffs_alpha(confusion: Array) -> Array:
    """For nominal values. Chance is drawing two of all the values given, without putting the first back."""
    coincidences = confusion + np.swapaxes(confusion, -2, -1)
    totals = coincidences.sum(axis=-1)
    values = totals.sum(axis=-1)
    unequal = values - np.trace(coincidences, axis1=-2, axis2=-1)
    return 1 - share((values - 1) * unequal, values**2 - (totals**2).sum(axis=-1))


def f1(counts: Array) -> Array:
    """Of the four numbers of `coreference.scores.Counts`."""
    recalled, in_key, correct, in_response = np.moveaxis(counts, -1, 0)
    recall, precision = np.nan_to_num(share(recalled, in_key)), np.nan_to_num(share(correct, in_response))
    return np.where(in_key + in_response > 0, np.nan_to_num(share(2 * precision * recall, precision + recall)), np.nan)


def mean_of_known(figures: Array) -> Array:
    return share(np.nansum(figures, axis=-1), (~np.isnan(figures)).sum(axis=-1))
