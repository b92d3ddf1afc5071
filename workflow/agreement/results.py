"""The shape of an agreement report. Reading one needs no numpy, which would slow the start of every web process."""

from datetime import date
from typing import Literal

from msgspec import UNSET, Struct, UnsetType, structs

from corpus.record import Layer

Figure = float | None | UnsetType
Work = Literal["all", "blind", "assisted"]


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


Layers = dict[Layer, LayerAgreement]


class PairAgreement(Struct):
    """`layers` is over all their work. `blind` has what both did blind, and `assisted` the rest."""

    annotators: list[str]
    layers: Layers
    blind: Layers
    assisted: Layers

    def of(self, work: Work) -> Layers:
        return {"all": self.layers, "blind": self.blind, "assisted": self.assisted}[work]


class AgreementPeriod(Struct):
    """Each layer's main measure, over all pairs, for the documents that were last changed in a day or a week."""

    start: date
    blind: bool
    documents: int
    figures: dict[Layer, float | None]


class AgreementReport(Struct):
    """`pooled` adds up the counts of all pairs. It has no kappa, which is about two people."""

    pairs: list[PairAgreement]
    pooled: PairAgreement | None
    timeline: list[AgreementPeriod]
