"""Agreement between the annotators of a release's documents, as its data card lists it."""

from exchange.releases.card import CardAgreement
from workflow.agreement.results import AgreementReport

_ON_THE_CARD = ("f1", "kappa", "alpha", "role_kappa", "conll_f1")


def card_agreement(report: AgreementReport) -> list[CardAgreement]:
    return [
        CardAgreement(pair.annotators, work, layer, measure, round(value, 2), figures.documents)
        for pair in report.pairs
        for work, layers in (("blind", pair.blind), ("assisted", pair.assisted))
        for layer, figures in layers.items()
        for measure, value in figures.measures().items()
        if measure in _ON_THE_CARD and value is not None
    ]
