"""Training and running one of the paper's systems as the head for complex events."""

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform
from torch import Tensor
from torch.nn.functional import cross_entropy

from coreference.scores import Scores, compare
from corpus.errors import UserError
from corpus.progress import Progress
from corpus.record import ComplexEvent, Event, Layer, Record
from ml.core.documents import Document
from ml.core.encoder import best_device, best_precision, load_network, load_tokenizer
from ml.core.heads import Head, TooLittleData
from ml.core.links.clustering import agglomerate, best_threshold, members_by
from ml.core.links.complex_events import ComplexEventHead
from ml.core.links.head import THRESHOLDS
from ml.core.paper.classifier import PairClassifier, Scale
from ml.core.paper.pair_encoder import MAX_LENGTH, Pair, encode_apart, encode_pairs, predicate
from ml.core.paper.reading import Read, reading, recorded_reading
from ml.core.paper.relations import CHILD, PARENT, UNRELATED, class_weights, inconsistency, relations, sample_triples

BATCH_SIZE = 16
_MOST_EVENTS = 300
_TEXTS_IN_A_PASS = {"cpu": 8, "cuda": 64}
_CONSTRAINT_WEIGHT = 0.2

FrozenPairs = dict[tuple[str, tuple[Event, ...], bool], Tensor]
"""What a frozen encoder made of each document's pairs. Systems with the same encoder can share it."""


@dataclass(frozen=True)
class Recipe:
    """The defaults are the paper's. A frozen encoder, which is not, needs a far higher rate for what is left."""

    system: str
    encoder: str
    epochs: int = 12
    frozen: bool = False

    @property
    def rate(self) -> float:
        return 3e-4 if self.frozen else 1e-6


def true_groups(record: Record) -> list[int]:
    numbers = {event: number for number, own in enumerate(record.partition("complex_events")) for event in own}
    return [numbers[event.id] for event in record.events]


def _batches(pairs: int, shuffler: random.Random) -> list[list[int]]:
    """Pairs are shuffled within their document only, so that a batch's other events can serve as context."""
    order = shuffler.sample(range(pairs), pairs)
    return [order[start : start + BATCH_SIZE] for start in range(0, len(order), BATCH_SIZE)]


def _batches_of_triples(labels: Sequence[int], shuffler: random.Random) -> list[list[int]]:
    rows = [row for triple in sample_triples(labels, shuffler) for row in triple]
    return [rows[start : start + 3 * BATCH_SIZE] for start in range(0, len(rows), 3 * BATCH_SIZE)]


class PaperHead(Head):
    layer = "complex_events"

    def __init__(
        self,
        *,
        system: str,
        encoder: str,
        frozen: bool,
        threshold: float = 0.5,
        standardised: bool = False,
        apart: bool = False,
    ) -> None:
        super().__init__()
        self.settings = {
            "system": system,
            "encoder": encoder,
            "frozen": frozen,
            "threshold": threshold,
            "standardised": standardised,
            "apart": apart,
        }
        self.frozen_pairs: FrozenPairs | None = None
        device = best_device()
        network = load_network(encoder, best_precision(device) if frozen else torch.float32).to(device)
        self.classifier = PairClassifier(system, network.config.hidden_size).to(device)
        self.scale = Scale(network.config.hidden_size).to(device) if standardised else torch.nn.Identity()
        # In a list, a frozen encoder stays out of the parameters and out of the saved file.
        self._network = [network]
        if not frozen:
            self.network = network

    @cached_property
    def tokenizer(self) -> Any:
        return load_tokenizer(self.settings["encoder"])

    @classmethod
    def clear(cls, record: Record, layers: Collection[Layer]) -> Record:
        return ComplexEventHead.clear(record, layers)

    @classmethod
    def fit(
        cls,
        train: Sequence[Document],
        dev: Sequence[Document],
        *,
        start: Self | None,
        seed: int,
        progress: Progress,
        recipe: Recipe | None = None,
        frozen_pairs: FrozenPairs | None = None,
    ) -> Self:
        """Keeps the epoch that does best on dev. Always starts from the bare encoder."""
        recipe = recipe or Recipe("contextrl-pair", train[0].encoder)
        records, held_out = ([each.record for each in part if len(each.record.events) > 1] for part in (train, dev))
        if not any(record.complex_events for record in records):
            raise TooLittleData("complex_events needs 1 or more complex events to learn from")
        if recipe.system == "subevent-graph" and not any(record.event_links for record in records):
            raise TooLittleData(
                "the subevent graph learns from part/whole links: the records have none, see --relations"
            )
        torch.manual_seed(seed)
        head = cls(
            system=recipe.system,
            encoder=recipe.encoder,
            frozen=recipe.frozen,
            standardised=recipe.frozen and recipe.system == "sc",
            apart=recipe.system == "subevent-graph",
        )
        head.frozen_pairs = {} if frozen_pairs is None else frozen_pairs
        if isinstance(head.scale, Scale):
            head.scale.fit(torch.cat([head._frozen(record, head._pairs(record)) for record in records]))
        weights = class_weights([label for record in records for label in head.labels(record)])
        optimiser = torch.optim.AdamW(head.parameters(), recipe.rate, fused=True)
        tuned = None if recipe.frozen else head._tuned_reading()
        shuffler = random.Random(seed)
        best: tuple[float, dict[str, Tensor], float] | None = None
        for epoch in range(recipe.epochs):
            head.train()
            for number, record in enumerate(shuffler.sample(records, len(records))):
                progress((epoch + number / len(records)) / recipe.epochs)
                for loss in head._losses(record, tuned, weights, shuffler):
                    optimiser.zero_grad()
                    loss.backward()
                    optimiser.step()
            score = head.eval()._tune(held_out)
            if best is None or score > best[0]:
                best = (score, deepcopy(head.state_dict()), head.settings["threshold"])
        assert best
        head.load_state_dict(best[1])
        head.settings["threshold"] = best[2]
        return head

    def labels(self, record: Record) -> list[int]:
        if self.settings["system"] == "subevent-graph":
            return relations(record)
        return [int(one == other) for one, other in combinations(true_groups(record), 2)]

    @torch.no_grad()
    def chances(self, record: Record) -> NDArray[np.float32]:
        """[pairs, classes], in the order of `labels`."""
        pairs = self._pairs(record)
        batches = _batches(len(pairs), random.Random(0))
        order = torch.tensor([row for rows in batches for row in rows]).argsort()
        return torch.cat(list(self._logits(record, pairs, batches))).softmax(1).cpu()[order].numpy()

    def groups(self, chances: NDArray[np.float32]) -> list[list[int]]:
        if self.settings["system"] == "subevent-graph":
            edges = squareform(np.isin(chances.argmax(1), (PARENT, CHILD)))
            return members_by(connected_components(edges)[1].tolist())
        return agglomerate(squareform(chances[:, 1]), self.settings["threshold"])

    def predict(self, document: Document) -> Record:
        record = document.record
        if len(record.events) < 2:
            return record
        chances = self.chances(record)
        related = squareform(1 - chances[:, UNRELATED])
        found = [
            ComplexEvent(
                tuple(record.events[member].id for member in group),
                origin="model",
                score=round(float(squareform(related[np.ix_(group, group)]).mean()), 4),
            )
            for group in self.groups(chances)
            if len(group) > 1
        ]
        return ComplexEventHead.with_groups(record, found)

    def _tune(self, records: Sequence[Record]) -> float:
        cases = [(self.chances(record), true_groups(record)) for record in records]
        if self.settings["system"] != "subevent-graph":
            squares = [(squareform(chances[:, 1]), truth) for chances, truth in cases]
            self.settings["threshold"] = best_threshold(squares, THRESHOLDS)
        scores = sum((compare(members_by(truth), self.groups(chances)) for chances, truth in cases), Scores())
        return scores.conll_f1 or 0

    def _losses(self, record: Record, tuned: Read | None, weights: Tensor, shuffler: random.Random) -> Iterator[Tensor]:
        pairs, labels = self._pairs(record), self.labels(record)
        constrained = self.settings["system"] == "subevent-graph"
        batches = _batches_of_triples(labels, shuffler) if constrained else _batches(len(pairs), shuffler)
        for rows, logits in zip(batches, self._logits(record, pairs, batches, tuned), strict=True):
            truth = torch.tensor([labels[row] for row in rows], device=logits.device)
            if constrained:
                broken = inconsistency(logits.unflatten(0, (-1, 3)))
                yield cross_entropy(logits, truth, weights.to(logits.device)) + _CONSTRAINT_WEIGHT * broken
            else:
                yield cross_entropy(logits, truth)

    def _pairs(self, record: Record) -> list[Pair]:
        if len(record.events) > _MOST_EVENTS:
            raise UserError(
                f"{record.id or 'a record'} has {len(record.events):,} events; the paper's systems encode every pair "
                f"and take at most {_MOST_EVENTS}"
            )
        return list(combinations([predicate(self.tokenizer, record, event) for event in record.events], 2))

    def _logits(
        self, record: Record, pairs: Sequence[Pair], batches: Sequence[list[int]], tuned: Read | None = None
    ) -> Iterator[Tensor]:
        encoded: Iterable[Tensor]
        if tuned:
            encoded = (self._encode(tuned, [pairs[row] for row in rows]) for rows in batches)
        else:
            whole = self._frozen(record, pairs) if self.settings["frozen"] else self._encode_all(pairs)
            encoded = (whole[rows].to(self._network[0].device, torch.float32) for rows in batches)
        return (self.classifier(self.scale(batch)) for batch in encoded)

    def _tuned_reading(self) -> Read:
        if self.network.device.type == "cuda" and not self.settings["apart"]:
            return recorded_reading(self.network.train(), (BATCH_SIZE, MAX_LENGTH))
        return reading(self.network)

    def _encode(self, read: Read, pairs: Sequence[Pair]) -> Tensor:
        if self.settings["apart"]:
            return encode_apart(read, self.tokenizer, pairs)
        return encode_pairs(read, self.tokenizer, pairs, once_per_text=not self._network[0].training)

    @torch.no_grad()
    def _encode_all(self, pairs: Sequence[Pair]) -> Tensor:
        """Without dropout the batches do not matter, so they go by length."""
        network = self._network[0]
        texts = members_by((one.sentence, other.sentence) for one, other in pairs)
        texts.sort(key=lambda rows: sum(len(side.sentence) for side in pairs[rows[0]]))
        encoded = torch.empty(len(pairs), 3, network.config.hidden_size, dtype=torch.float16)
        size = _TEXTS_IN_A_PASS[network.device.type]
        for start in range(0, len(texts), size):
            rows = [row for own in texts[start : start + size] for row in own]
            encoded[rows] = self._encode(reading(network), [pairs[row] for row in rows]).half().cpu()
        return encoded

    def _frozen(self, record: Record, pairs: Sequence[Pair]) -> Tensor:
        known = {} if self.frozen_pairs is None else self.frozen_pairs
        key = (record.text, record.events, self.settings["apart"])
        if key not in known:
            known[key] = self._encode_all(pairs)
        return known[key]
