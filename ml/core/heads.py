"""What every head can do, and how it is kept: LAYER.safetensors and LAYER.json in a model folder."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from corpus.errors import UserError
from corpus.progress import Progress
from corpus.record import Layer, Record
from ml.core.documents import Document

_FORMAT = 1


class TooLittleData(UserError):
    """The message says how much is missing."""


class Head(torch.nn.Module, ABC):
    """The small network of one layer. `settings` are the keyword arguments of its constructor, fit for JSON."""

    layer: ClassVar[Layer]
    settings: dict[str, Any]

    @classmethod
    @abstractmethod
    def fit(
        cls, train: Sequence[Document], dev: Sequence[Document], *, start: Self | None, seed: int, progress: Progress
    ) -> Self:
        """All documents have the layer finished. `start` is a head to go on from, and is left as it is."""

    @classmethod
    @abstractmethod
    def clear(cls, record: Record, layers: Collection[Layer]) -> Record:
        """The record without what it holds for this layer. `layers` are all those about to be predicted."""

    @abstractmethod
    def predict(self, document: Document) -> Record:
        """The cleared record with this layer filled in: origin `model`, with scores."""

    def predict_cluster(self, documents: Sequence[Document]) -> list[Record]:
        return [self.predict(document) for document in documents]

    @classmethod
    def baseline(cls, records: Sequence[Record]) -> list[Record]:
        """What a head must beat before it may suggest, given a cluster's cleared records. By default: nothing."""
        return list(records)


@dataclass(frozen=True)
class Card:
    """`score` and `baseline` are the layer's main figure on the dev data, or None where there was none."""

    encoder: str
    settings: dict[str, Any]
    score: float | None = None
    baseline: float | None = None
    documents: int = 0
    figures: dict[str, Any] = field(default_factory=dict)
    format: int = _FORMAT

    @property
    def beats_baseline(self) -> bool:
        return self.score is not None and self.score > (self.baseline or 0)


def has_head(folder: Path, layer: Layer) -> bool:
    return (folder / f"{layer}.json").is_file()


def save_head(head: Head, card: Card, folder: Path) -> None:
    """Matrices go as float16, which halves the files and moves no score."""
    weights = {
        name: (value.half() if value.is_floating_point() and value.dim() > 1 else value).cpu().contiguous()
        for name, value in head.state_dict().items()
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        save_file(weights, folder / f"{head.layer}.safetensors")
        (folder / f"{head.layer}.safetensors").chmod(0o644)
        (folder / f"{head.layer}.json").write_text(json.dumps(vars(card), indent=2) + "\n")
    except (OSError, SafetensorError) as error:
        raise UserError(f"the model cannot be written to {folder}: {error}") from None


def read_card(folder: Path, layer: Layer) -> Card:
    path = folder / f"{layer}.json"
    try:
        card = Card(**json.loads(path.read_text()))
    except (OSError, ValueError, TypeError) as error:
        raise UserError(f"{path} does not describe a model: {error}") from None
    if card.format != _FORMAT:
        raise UserError(f"{path} is of format {card.format}, and this version reads {_FORMAT}: train the model again")
    has_scores = all(isinstance(score, int | float | None) for score in (card.score, card.baseline))
    if not (has_scores and isinstance(card.settings, dict)):
        raise UserError(f"{path} does not describe a model: its settings must be an object and its scores numbers")
    return card


def load_head(kind: type[Head], folder: Path, *, encoder: str) -> Head:
    card = read_card(folder, kind.layer)
    if card.encoder != encoder:
        raise UserError(
            f"the {kind.layer} model in {folder} was trained on the encoder {card.encoder}, not on {encoder}: "
            f"set SAMENLOOP_ENCODER={card.encoder}, or train a model for {encoder}"
        )
    path = folder / f"{kind.layer}.safetensors"
    try:
        head = kind(**card.settings)
        head.load_state_dict(load_file(path))
    except (OSError, SafetensorError, TypeError) as error:
        raise UserError(f"the model {path} cannot be loaded: {error}") from None
    except RuntimeError:
        raise UserError(
            f"the model {path} cannot be loaded: it is not the one that {kind.layer}.json describes"
        ) from None
    return head.eval()
