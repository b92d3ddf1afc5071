"""The heads for prominence, sentiment and realis: a linear vote of an event's words and of a few cues."""

import copy
from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self, get_args

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from corpus.progress import Progress
from corpus.record import Event, Layer, Prominence, Realis, Record, Sentiment
from ml.core.documents import Document
from ml.core.heads import Head
from ml.core.spans.answering import require_examples
from ml.core.spans.cues import Mentioned, Opening, prominence_cues, realis_cues, sentiment_cues
from ml.core.spans.guidelines.extents import extent
from ml.core.spans.items import by_model, hull
from ml.core.spans.locating import anchor_of
from ml.core.spans.optimising import epochs_for, optimise, shuffled_batches
from ml.core.spans.syntax.analysis import Sentence, analyse, once_per_sentence
from ml.core.spans.syntax.tree import Word
from ml.core.spans.vectors import Projection

_BATCH = 32
_EVENTS_TO_SEE = 25_000


def _mentioned(event: Event, sentences: Sequence[Sentence]) -> Mentioned | None:
    if (place := anchor_of(event, sentences)) is None:
        return None
    sentence, word = place
    if event.action and event.span == hull(event.action):
        first, last = extent(word, sentence)
        return Mentioned(place, sentence.words[first : last + 1])
    return Mentioned(place, sentence.within(event.span))


class PropertyHead(Head):
    """An untrained head gives `usual`, and the other of two values for any of its first `telling` cues."""

    values: ClassVar[tuple[str, ...]]
    usual: ClassVar[str]
    telling: ClassVar[int] = 0
    word_rate: ClassVar[float] = 1e-4

    def __init__(self, width: int, cues: int) -> None:
        super().__init__()
        self.settings = {"width": width, "cues": cues}
        self.words = Projection(width, len(self.values), 0.3)
        self.cues = nn.Linear(cues, len(self.values))
        for weights in self.parameters():
            nn.init.zeros_(weights)
        with torch.no_grad():
            self.cues.bias[self.values.index(self.usual)] = 2 if self.telling else 0.1
            self.cues.weight[self.values.index(self.usual), : self.telling] = -4

    @staticmethod
    @abstractmethod
    def cues_of(event: Mentioned, opening: Opening) -> list[float]: ...

    @classmethod
    def _rows(cls, document: Document, events: Sequence[Event]) -> list[tuple[Event, Tensor, list[float]]]:
        sentences = analyse(document)
        seen = [(event, each) for event in events if (each := _mentioned(event, sentences))]
        if not seen:
            return []
        opening = Opening.of(document, sentences)
        return [
            (event, _vector(*each.place, each.words[0], each.words[-1]), cls.cues_of(each, opening))
            for event, each in seen
        ]

    def forward(self, vectors: Tensor, cues: Tensor) -> Tensor:
        logits: Tensor = self.words(vectors) + self.cues(cues)
        return logits

    @classmethod
    def fit(
        cls, train: Sequence[Document], dev: Sequence[Document], *, start: Self | None, seed: int, progress: Progress
    ) -> Self:
        rows = []
        for number, document in enumerate(train):
            progress(0.5 * number / len(train))
            rows += cls._rows(document, [event for event in document.record.events if getattr(event, cls.layer)])
        require_examples(len(rows), cls.layer, "events")
        vectors, cues = _stacked(rows)
        right = torch.tensor([cls.values.index(getattr(event, cls.layer)) for event, _, _ in rows])
        torch.manual_seed(seed)
        head = copy.deepcopy(start) if start else cls(vectors.shape[1], cues.shape[1])
        if start is None:
            head.words.calibrate(vectors)
        epochs = epochs_for(len(rows), _EVENTS_TO_SEE)
        batches = shuffled_batches(range(len(rows)), lambda _: 1, room=_BATCH, epochs=epochs, seed=seed)
        groups = [
            {"params": head.words.parameters(), "lr": cls.word_rate, "weight_decay": 0.003 / cls.word_rate},
            {"params": head.cues.parameters(), "lr": 2e-2, "weight_decay": 0},
        ]

        def loss(batch: list[int]) -> Tensor:
            return cross_entropy(head(vectors[batch], cues[batch]), right[batch])

        optimise(head, groups, batches, loss, lambda share: progress(0.5 + 0.5 * share))
        return head

    @torch.no_grad()
    def find(self, document: Document, events: Sequence[Event]) -> dict[str, tuple[Any, float]]:
        """By event id, the likeliest value and its probability."""
        if not (rows := self._rows(document, events)):
            return {}
        odds, chosen = (each.tolist() for each in self(*_stacked(rows)).softmax(1).max(1))
        return {row[0].id: (self.values[value], score) for row, value, score in zip(rows, chosen, odds, strict=True)}

    def predict(self, document: Document) -> Record:
        found = self.find(document, document.record.events)
        events = (
            by_model(replace(event, **{self.layer: found[event.id][0]}), found[event.id][1])
            if event.id in found
            else event
            for event in document.record.events
        )
        return replace(document.record, events=tuple(events))

    @classmethod
    def clear(cls, record: Record, layers: Collection[Layer]) -> Record:
        return cls._everywhere(record, None)

    @classmethod
    def baseline(cls, records: Sequence[Record]) -> list[Record]:
        return [cls._everywhere(record, cls.usual) for record in records]

    @classmethod
    def _everywhere(cls, record: Record, value: Any) -> Record:
        return replace(record, events=tuple(replace(event, **{cls.layer: value}) for event in record.events))


@once_per_sentence
def _vector(sentence: Sentence, anchor: Word, first: Word, last: Word) -> Tensor:
    extent = sentence.vectors[first.index : last.index + 1].float().mean(0)
    return torch.cat([sentence.vectors[anchor.index], extent.half()])


def _stacked(rows: Sequence[tuple[Event, Tensor, list[float]]]) -> tuple[Tensor, Tensor]:
    return torch.stack([row[1] for row in rows]), torch.tensor([row[2] for row in rows], dtype=torch.float32)


class ProminenceHead(PropertyHead):
    layer = "prominence"
    values = get_args(Prominence)
    usual = "background"
    telling = 3
    cues_of = staticmethod(prominence_cues)


class SentimentHead(PropertyHead):
    layer = "sentiment"
    values = get_args(Sentiment)
    usual = "neutral"
    word_rate = 2e-4
    cues_of = staticmethod(sentiment_cues)


class RealisHead(PropertyHead):
    layer = "realis"
    values = get_args(Realis)
    usual = "positive"
    telling = 7
    word_rate = 2e-5

    @staticmethod
    def cues_of(event: Mentioned, opening: Opening) -> list[float]:
        return realis_cues(event)
