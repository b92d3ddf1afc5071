"""A layer's figures, with their counts and bootstrap intervals."""

from collections.abc import Iterator

import numpy as np
from msgspec import UNSET, Struct, UnsetType, structs

from corpus.record import Layer
from workflow.agreement.coefficients import Array
from workflow.agreement.measures import Values, by_part, figures_of

RESAMPLES = 1000
_DRAWS_AT_ONCE = 2_000_000

Figure = float | None | UnsetType


class Confusion(Struct):
    """A row for each value of the first annotator, and a column for each of the second."""

    values: tuple[str, ...]
    table: list[list[int]]


class LayerAgreement(Struct):
    """Has the measures of its layer. Kappa and alpha run up to 1 and the rest to 100; null is nothing to compare."""

    documents: int
    counts: dict[str, int]
    intervals: dict[str, tuple[float, float]]
    confusion: dict[str, Confusion]
    f1: Figure = UNSET
    overlap_f1: Figure = UNSET
    kappa: Figure = UNSET
    alpha: Figure = UNSET
    observed: Figure = UNSET
    role_kappa: Figure = UNSET
    role_alpha: Figure = UNSET
    role_observed: Figure = UNSET
    subtype_kappa: Figure = UNSET
    subtype_alpha: Figure = UNSET
    subtype_observed: Figure = UNSET
    conll_f1: Figure = UNSET
    muc_f1: Figure = UNSET
    bcub_f1: Figure = UNSET
    ceafe_f1: Figure = UNSET
    lea_f1: Figure = UNSET
    conll_f1_without_singletons: Figure = UNSET
    muc_f1_without_singletons: Figure = UNSET
    bcub_f1_without_singletons: Figure = UNSET
    ceafe_f1_without_singletons: Figure = UNSET
    lea_f1_without_singletons: Figure = UNSET
    conll_f1_all_mentions: Figure = UNSET
    part_whole_f1: Figure = UNSET
    type_token_f1: Figure = UNSET

    def measures(self) -> dict[str, float | None]:
        """The main one first."""
        fields = structs.asdict(self).items()
        return {name: value for name, value in fields if value is None or isinstance(value, float)}


def is_coefficient(measure: str) -> bool:
    return measure.endswith(("kappa", "alpha"))


def layer_agreement(layer: Layer, rows: Array, *, documents: int, intervals: bool = True) -> LayerAgreement:
    """`rows` has the counts of each document or, for concepts, of each cluster."""
    total = rows.sum(axis=0, keepdims=True)
    counts, confusion = dict[str, int](), {}
    for part, own in by_part(layer, total):
        counts |= dict(zip(part.counted, own[0].astype(int).tolist(), strict=False))
        if isinstance(part, Values):
            confusion[part.name] = Confusion(part.values, part.tables(own)[0].astype(int).tolist())
            counts[f"{part.prefix}compared"] = int(own.sum())
    figures = {name: _rounded(name, value) for name, (value,) in figures_of(layer, total).items()}
    bounds = dict(_intervals(layer, rows)) if intervals and len(rows) > 1 else {}
    return LayerAgreement(documents, counts, bounds, confusion, **figures)


def _intervals(layer: Layer, rows: Array) -> Iterator[tuple[str, tuple[float, float]]]:
    """The middle 95% of the resamples that have the figure."""
    for name, figures in figures_of(layer, _resampled_totals(rows)).items():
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
