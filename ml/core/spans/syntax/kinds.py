"""What a noun or a name stands for: by the word list where it has the word, else by a small classifier."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, relu

from ml.core.spans.optimising import optimise_rows
from ml.core.spans.syntax.lexicon import noun_class
from ml.core.spans.syntax.tree import KINDS, NAME_KINDS, NOUN_KINDS, Kind, Word
from ml.core.spans.vectors import Projection

_SIZE = 64
# A wrong nominal event costs an annotator more than a missed one: it comes with arguments and links.
_EVENT_HANDICAP = 1.0


def name_words(word: Word) -> list[Word]:
    return [word, *word.dependents("flat", "fixed")]


def name_vectors(words: Sequence[Word], vectors: Tensor) -> Tensor:
    """The vectors of one sentence or of several, in which the first word of a name has the mean of the whole name."""
    merged = vectors.clone()
    for row, word in enumerate(words):
        if word.tag == "PROPN" and len(parts := name_words(word)) > 1:
            merged[row] = vectors[[row + part.index - word.index for part in parts]].mean(0)
    return merged


def listed_kind(word: Word) -> Kind | None:
    last = name_words(word)[-1] if word.tag in ("PROPN", "ADJ") else word
    listed = noun_class(last.form, last.lemma)
    # "De Algemene Vergadering" is a body.
    if word.tag == "PROPN" and (listed not in ("time", "event") or last.form == "vergadering"):
        return None
    return "thing" if listed == "vehicle" else next((kind for kind in NOUN_KINDS if kind == listed), None)


class KindClassifier(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.projection = Projection(width, _SIZE, 0.4)
        self.output = nn.Linear(_SIZE, len(KINDS))

    def forward(self, vectors: Tensor, is_name: Tensor) -> Tensor:
        logits: Tensor = self.output(dropout(relu(self.projection(vectors)), 0.2, self.training))
        return logits.masked_fill(is_name[:, None] == (torch.arange(len(KINDS)) < len(NOUN_KINDS)), -1e4)

    def assign(self, words: Sequence[Word], vectors: Tensor) -> None:
        logits = self(name_vectors(words, vectors), torch.tensor([word.tag == "PROPN" for word in words]))
        logits[:, KINDS.index("event")] += torch.tensor([word.eventness for word in words]) - _EVENT_HANDICAP
        for word, guess in zip(words, logits.argmax(1).tolist(), strict=True):
            word.kind = listed_kind(word) or KINDS[guess]


def fit_kinds(examples: Sequence[tuple[Tensor, Kind]], *, seed: int) -> KindClassifier:
    torch.manual_seed(seed)
    vectors = torch.stack([vector for vector, _ in examples])
    kinds = torch.tensor([KINDS.index(kind) for _, kind in examples])
    is_name = torch.tensor([kind in NAME_KINDS for _, kind in examples])
    classifier = KindClassifier(vectors.shape[1])
    classifier.projection.calibrate(vectors)

    def loss(rows: list[int]) -> Tensor:
        return cross_entropy(classifier(vectors[rows], is_name[rows]), kinds[rows])

    optimise_rows(classifier, len(examples), loss, room=64, epochs=8, seed=seed)
    return classifier
