"""A layer's figures, with their counts and bootstrap intervals."""

from collections.abc import Iterator

import numpy as np

from corpus.record import Layer
from workflow.agreement import coefficients
from workflow.agreement.coefficients import Array, f1, mean_of_known, share
from workflow.agreement.measures import METRICS, PARTS, Chains, Links, Part, Spans, Values
from workflow.agreement.results import Confusion, LayerAgreement, is_coefficient

RESAMPLES = 1000
_DRAWS_AT_ONCE = 2_000_000
_IN_CONLL = 3


def layer_agreement(layer: Layer, rows: Array, *, documents: int, intervals: bool = True) -> LayerAgreement:
    """`rows` has the counts of each document or, for concepts, of each cluster."""
    total = rows.sum(axis=0, keepdims=True)
    counts, confusion = dict[str, int](), {}
    for part, own in _by_part(layer, total):
        counts |= dict(zip(part.counted, own[0].astype(int).tolist(), strict=False))
        if isinstance(part, Values):
            confusion[part.name] = Confusion(part.values, _tables(part, own)[0].astype(int).tolist())
            counts[f"{part.prefix}compared"] = int(own.sum())
    figures = {name: _rounded(name, value) for name, (value,) in _figures_of(layer, total).items()}
    bounds = dict(_intervals(layer, rows)) if intervals and len(rows) > 1 else {}
    return LayerAgreement(documents, counts, bounds, confusion, **figures)


def _by_part(layer: Layer, rows: Array) -> Iterator[tuple[Part, Array]]:
    start = 0
    for part in PARTS[layer]:
        yield part, rows[:, start : start + part.width]
        start += part.width


def _figures_of(layer: Layer, rows: Array) -> dict[str, Array]:
    """For each measure, one figure for each row. The layer's main measure comes first."""
    return {name: figures for part, own in _by_part(layer, rows) for name, figures in _of_part(part, own).items()}


def _of_part(part: Part, rows: Array) -> dict[str, Array]:
    match part:
        case Spans():
            first, second, exact, overlapping = rows.T
            return {"f1": share(200 * exact, first + second), "overlap_f1": share(200 * overlapping, first + second)}
        case Values():
            tables = _tables(part, rows)
            return {
                f"{part.prefix}kappa": coefficients.cohens_kappa(tables),
                f"{part.prefix}alpha": coefficients.krippendorffs_alpha(tables),
                f"{part.prefix}observed": 100 * coefficients.observed_agreement(tables),
            }
        case Chains():
            return _of_chains(100 * f1(rows[:, len(part.counted) :].reshape(len(rows), 3, len(METRICS), 4)))
        case Links():
            first, second, shared = rows.T
            return {f"{part.type}_f1": share(200 * shared, first + second)}


def _tables(part: Values, rows: Array) -> Array:
    return rows.reshape(-1, len(part.values), len(part.values))


def _of_chains(scores: Array) -> dict[str, Array]:
    conll = mean_of_known(scores[:, :, :_IN_CONLL])
    figures = {}
    for way, suffix in enumerate(("", "_without_singletons")):
        figures[f"conll_f1{suffix}"] = conll[:, way]
        figures |= {f"{metric}_f1{suffix}": scores[:, way, place] for place, metric in enumerate(METRICS)}
    return figures | {"conll_f1_all_mentions": conll[:, 2]}


def _intervals(layer: Layer, rows: Array) -> Iterator[tuple[str, tuple[float, float]]]:
    """The middle 95% of the resamples that have the figure."""
    for name, figures in _figures_of(layer, _resampled_totals(rows)).items():
        if len(known := figures[~np.isnan(figures)]):
            low, high = np.percentile(known, [2.5, 97.5]).round(_digits(name)).tolist()
            yield name, (low, high)


def _resampled_totals(rows: Array) -> Array:
    # A fixed seed, so that the same work gives the same table.
    chance, units = np.random.default_rng(0), len(rows)
    at_once = max(1, min(RESAMPLES, _DRAWS_AT_ONCE // units))
    totals = []
    for done in range(0, RESAMPLES, at_once):
        samples = min(at_once, RESAMPLES - done)
        drawn = chance.integers(units, size=(samples, units)) + units * np.arange(samples)[:, None]
        totals.append(np.bincount(drawn.ravel(), minlength=samples * units).reshape(samples, units) @ rows)
    return np.concatenate(totals)


def _rounded(measure: str, value: float) -> float | None:
    return None if np.isnan(value) else round(float(value), _digits(measure))


def _digits(measure: str) -> int:
    """More than any table shows, so that rounding again does not change the last digit."""
    return 6 if is_coefficient(measure) else 4
