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
from ml.core.paper.classifier import CHILD, COREFERENT, PARENT, UNRELATED, PairClassifier
from ml.core.paper.pair_encoder import Pair, encode_pairs, predicate

BATCH_SIZE = 16
_MOST_EVENTS = 300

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


def relations(record: Record) -> list[int]:
    """For each pair of the record's events, what the first is of the second."""
    chain = {event: own[0] for own in record.partition("event_coreference") for event in own}
    parts = {(chain[link.source], chain[link.target]) for link in record.event_links}
    ends = combinations([chain[event.id] for event in record.events], 2)
    return [
        COREFERENT
        if one == other
        else PARENT
        if (other, one) in parts
        else CHILD
        if (one, other) in parts
        else UNRELATED
        for one, other in ends
    ]


def true_groups(record: Record) -> list[int]:
    numbers = {event: number for number, own in enumerate(record.partition("complex_events")) for event in own}
    return [numbers[event.id] for event in record.events]


class PaperHead(Head):
    layer = "complex_events"

    def __init__(self, *, system: str, encoder: str, frozen: bool, threshold: float = 0.5) -> None:
        super().__init__()
        self.settings = {"system": system, "encoder": encoder, "frozen": frozen, "threshold": threshold}
        self.frozen_pairs: FrozenPairs | None = None
        device = best_device()
        network = load_network(encoder, best_precision(device) if frozen else torch.float32).to(device)
        self.classifier = PairClassifier(system, network.config.hidden_size).to(device)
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
        head = cls(system=recipe.system, encoder=recipe.encoder, frozen=recipe.frozen)
        head.frozen_pairs = {} if frozen_pairs is None else frozen_pairs
        optimiser = torch.optim.AdamW(head.parameters(), recipe.rate)
        shuffler = random.Random(seed)
        best: tuple[float, dict[str, Tensor], float] | None = None
        for epoch in range(recipe.epochs):
            head.train()
            for number, record in enumerate(shuffler.sample(records, len(records))):
                progress((epoch + number / len(records)) / recipe.epochs)
                labels = torch.tensor(head.labels(record))
                for rows, logits in head._batches(record, shuffler):
                    optimiser.zero_grad()
                    cross_entropy(logits, labels[rows].to(logits.device)).backward()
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
        rows, logits = zip(*self._batches(record, random.Random(0)), strict=True)
        return torch.cat(logits).softmax(1).cpu()[torch.tensor([row for own in rows for row in own]).argsort()].numpy()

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

    def _batches(self, record: Record, shuffler: random.Random) -> Iterator[tuple[list[int], Tensor]]:
        """Pairs are shuffled within their document only, so that a batch's other events can serve as context."""
        if len(record.events) > _MOST_EVENTS:
            raise UserError(
                f"{record.id or 'a record'} has {len(record.events):,} events; the paper's systems encode every pair "
                f"and take at most {_MOST_EVENTS}"
            )
        pairs = list(combinations([predicate(self.tokenizer, record, event) for event in record.events], 2))
        encoded = self._frozen(record, pairs) if self.settings["frozen"] else None
        order = shuffler.sample(range(len(pairs)), len(pairs))
        for start in range(0, len(order), BATCH_SIZE):
            rows = order[start : start + BATCH_SIZE]
            if encoded is None:
                yield rows, self.classifier(encode_pairs(self.network, self.tokenizer, [pairs[row] for row in rows]))
            else:
                yield rows, self.classifier(encoded[rows].to(self._network[0].device, torch.float32))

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
