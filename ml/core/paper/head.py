"""Training and running one of the paper's systems as the head for complex events."""

import random
from collections.abc import Collection, Iterator, Sequence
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
from ml.core.paper.pair_encoder import Pair, encode_pairs, predicate
from ml.core.paper.relations import CHILD, PARENT, UNRELATED, inconsistency, relations

BATCH_SIZE = 16
_MOST_EVENTS = 300
# The subevent graph's constraints need whole triples, and all pairs of this many events fit in a batch.
_EVENTS_IN_A_BATCH = 6
_CONSTRAINT_WEIGHT = 0.2

FrozenPairs = dict[tuple[str, tuple[Event, ...]], Tensor]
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


def _batches_of_triples(events: int, shuffler: random.Random) -> list[list[int]]:
    """As many batches, each with all pairs of a few random events."""
    rows = {pair: row for row, pair in enumerate(combinations(range(events), 2))}
    size = min(events, _EVENTS_IN_A_BATCH)
    samples = (sorted(shuffler.sample(range(events), size)) for _ in range(0, len(rows), BATCH_SIZE))
    return [[rows[pair] for pair in combinations(sample, 2)] for sample in samples]


class PaperHead(Head):
    layer = "complex_events"

    def __init__(
        self, *, system: str, encoder: str, frozen: bool, threshold: float = 0.5, standardised: bool = False
    ) -> None:
        super().__init__()
        self.settings = {
            "system": system,
            "encoder": encoder,
            "frozen": frozen,
            "threshold": threshold,
            "standardised": standardised,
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
        standardised = recipe.frozen and recipe.system == "sc"
        head = cls(system=recipe.system, encoder=recipe.encoder, frozen=recipe.frozen, standardised=standardised)
        head.frozen_pairs = {} if frozen_pairs is None else frozen_pairs
        if isinstance(head.scale, Scale):
            head.scale.fit(torch.cat([head._frozen(record, head._pairs(record)) for record in records]))
        optimiser = torch.optim.AdamW(head.parameters(), recipe.rate)
        shuffler = random.Random(seed)
        best: tuple[float, dict[str, Tensor], float] | None = None
        for epoch in range(recipe.epochs):
            head.train()
            for number, record in enumerate(shuffler.sample(records, len(records))):
                progress((epoch + number / len(records)) / recipe.epochs)
                for loss in head._losses(record, shuffler):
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

    def _losses(self, record: Record, shuffler: random.Random) -> Iterator[Tensor]:
        pairs, count = self._pairs(record), len(record.events)
        labels = torch.tensor(self.labels(record))
        constrained = self.settings["system"] == "subevent-graph"
        batches = _batches_of_triples(count, shuffler) if constrained else _batches(len(pairs), shuffler)
        for rows, logits in zip(batches, self._logits(record, pairs, batches), strict=True):
            loss = cross_entropy(logits, labels[rows].to(logits.device))
            if constrained:
                loss = loss + _CONSTRAINT_WEIGHT * inconsistency(logits, min(count, _EVENTS_IN_A_BATCH))
            yield loss

    def _pairs(self, record: Record) -> list[Pair]:
        if len(record.events) > _MOST_EVENTS:
            raise UserError(
                f"{record.id or 'a record'} has {len(record.events):,} events; the paper's systems encode every pair "
                f"and take at most {_MOST_EVENTS}"
            )
        return list(combinations([predicate(self.tokenizer, record, event) for event in record.events], 2))

    def _logits(self, record: Record, pairs: Sequence[Pair], batches: Sequence[list[int]]) -> Iterator[Tensor]:
        frozen = self._frozen(record, pairs) if self.settings["frozen"] else None
        for rows in batches:
            if frozen is None:
                encoded = encode_pairs(self.network, self.tokenizer, [pairs[row] for row in rows])
            else:
                encoded = frozen[rows].to(self._network[0].device, torch.float32)
            yield self.classifier(self.scale(encoded))

    @torch.no_grad()
    def _frozen(self, record: Record, pairs: Sequence[Pair]) -> Tensor:
        known = {} if self.frozen_pairs is None else self.frozen_pairs
        key = (record.text, record.events)
        if key not in known:
            texts = members_by((one.sentence, other.sentence) for one, other in pairs)
            texts.sort(key=lambda rows: sum(len(side.sentence) for side in pairs[rows[0]]))
            encoded = torch.empty(len(pairs), 3, self._network[0].config.hidden_size, dtype=torch.float16)
            for start in range(0, len(texts), BATCH_SIZE // 2):
                rows = [row for own in texts[start : start + BATCH_SIZE // 2] for row in own]
                batch = encode_pairs(self._network[0], self.tokenizer, [pairs[row] for row in rows], once_per_text=True)
                encoded[rows] = batch.half().cpu()
            known[key] = encoded
        return known[key]
