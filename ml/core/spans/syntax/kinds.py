"""What a noun or a name stands for: by the word list where it has the word, else by a small classifier."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, relu

from corpus.progress import no_progress
from ml.core.spans.optimising import optimise, shuffled_batches
from ml.core.spans.syntax.lexicon import noun_class
from ml.core.spans.syntax.tree import KINDS, NAME_KINDS, NOUN_KINDS, Kind, Word
from ml.core.spans.vectors import Projection

_SIZE = 64
# A wrong nominal event costs an annotator more than a missed one: it comes with arguments and links.
_EVENT_HANDICAP = 2.0


def name_words(word: Word) -> list[Word]:
    return [word, *word.dependents("flat", "fixed")]


def name_vectors(words: Sequence[Word], vectors: Tensor) -> Tensor:
    """The sentence's vectors, in which the first word of a name has the mean of the whole name."""
    merged = vectors.clone()
    for word in words:
        if word.tag == "PROPN" and len(parts := name_words(word)) > 1:
            merged[word.index] = vectors[[part.index for part in parts]].mean(0)
    return merged


def listed_kind(word: Word) -> Kind | None:
    last = name_words(word)[-1] if word.tag in ("PROPN", "ADJ") else word
    listed = noun_class(last.form, last.lemma)
    if word.tag == "PROPN" and listed not in ("time", "event"):
        return None
    return "thing" if listed == "vehicle" else next((kind for kind in NOUN_KINDS if kind == listed), None)


class KindClassifier(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.projection = Projection(width, _SIZE, 0.4)
        self.output = nn.Linear(_SIZE, len(KINDS))

    def forward(self, vectors: Tensor, is_name: Tensor) -> Tensor:
        logits: Tensor = self.output(dropout(relu(self.projection(vectors)), 0.2, self.training))
        return logits.float().masked_fill(is_name[:, None] == (torch.arange(len(KINDS)) < len(NOUN_KINDS)), -1e4)

    @torch.no_grad()
    def assign(self, words: Sequence[Word], vectors: Tensor) -> None:
        logits = self(name_vectors(words, vectors), torch.tensor([word.tag == "PROPN" for word in words]))
        logits[:, KINDS.index("event")] -= _EVENT_HANDICAP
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

    batches = shuffled_batches(range(len(examples)), lambda _: 1, room=64, epochs=8, seed=seed)
    groups = [{"params": classifier.parameters(), "lr": 1e-3, "weight_decay": 1.0}]
    optimise(classifier, groups, batches, loss, no_progress)
    return classifier
