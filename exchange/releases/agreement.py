"""Agreement between the annotators of a release's documents."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import get_args

from coreference.scores import Scores, compare_groups
from corpus.record import CURATED, GroupLayer, Record
from exchange.releases.card import CardAgreement


class AgreementTally:
    def __init__(self) -> None:
        self._scores: dict[tuple[str, str, str], Scores] = defaultdict(Scores)
        self._documents: Counter[tuple[str, str, str]] = Counter()

    def add(self, versions: list[Record]) -> None:
        for one, other in combinations((each for each in versions if each.annotator != CURATED), 2):
            for layer in get_args(GroupLayer):
                if layer in one.layers and layer in other.layers:
                    key = (one.annotator or "", other.annotator or "", layer)
                    self._scores[key] += compare_groups(one, other, layer)
                    self._documents[key] += 1

    def figures(self) -> list[CardAgreement]:
        return [
            CardAgreement(key[:2], key[2], "conll_f1", 100 * scores.conll_f1, self._documents[key])
            for key, scores in self._scores.items()
            if scores.conll_f1 is not None
        ]
