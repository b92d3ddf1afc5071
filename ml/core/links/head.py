"""What the four link heads share: training, calibration and judging pairs."""

from abc import abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from copy import deepcopy
from dataclasses import asdict, replace
from typing import Any, ClassVar, Self

import numpy as np
import torch
from numpy.typing import NDArray

from corpus.progress import Progress
from ml.core.documents import Document
from ml.core.heads import Head, TooLittleData
from ml.core.links.calibration import Weights, calibrated, fit_calibration
from ml.core.links.clustering import best_threshold
from ml.core.links.fitting import Schedule, fit_network
from ml.core.links.merging import Verdicts
from ml.core.links.network import LinkNetwork, Shape
from ml.core.links.space import Space
from ml.core.links.table import Table

THRESHOLDS = [step / 20 for step in range(2, 15)]
_UNTUNED = {"threshold": 0.35}
_LEAST_LINKS = 5
# Passes over the data are cut short beyond this many pairs, which keeps a project's retraining to seconds.
_PAIRS_WHEN_CONTINUING = 600_000
# Those of about a hundred articles. With more, a head that is not new sees each document once and not twice.
_PLENTY_OF_ITEMS = 5_000


class LinkHead(Head):
    """An item is an event or a mention, with its `id` and `document`."""

    shape: ClassVar[Shape]
    schedule: ClassVar[Schedule]
    block_size: ClassVar[int]

    def __init__(
        self, *, states: list[int], shape: dict[str, Any], sizes: list[int], tuning: dict[str, dict[str, float]]
    ) -> None:
        super().__init__()
        self.settings = {"states": states, "shape": shape, "sizes": sizes, "tuning": tuning}
        self.space = Space(states)
        self.network = LinkNetwork(Shape(**shape), *sizes)

    @classmethod
    @abstractmethod
    def items(cls, document: Document) -> Sequence[Any]: ...

    @classmethod
    @abstractmethod
    def table(cls, items: Sequence[Any], space: Space) -> Table: ...

    @classmethod
    @abstractmethod
    def truth(cls, document: Document) -> dict[str, Hashable]:
        """The group of each item."""

    @classmethod
    @abstractmethod
    def sparser(cls, document: Document) -> Document:
        """The document without the optional help that the head reads, so that it learns to do without."""

    @classmethod
    def units(cls, documents: Sequence[Document]) -> list[list[Document]]:
        """The documents that are linked as one."""
        return [[document] for document in documents]

    @classmethod
    def labelled_table(cls, items: Sequence[Any], space: Space) -> Table:
        truths = {document: cls.truth(document) for document in {item.document for item in items}}
        groups = [truths[item.document][item.id] for item in items]
        return cls.table(items, space).labelled(groups, [item.document for item in items])

    @classmethod
    def labelled_tables(cls, documents: Sequence[Document], space: Space, size: int | None = None) -> Iterator[Table]:
        for unit in cls.units(documents):
            items = [item for document in unit for item in cls.items(document)]
            count = -(-len(items) // (size or cls.block_size))
            for number in range(count):
                block = items[len(items) * number // count : len(items) * (number + 1) // count]
                if len(block) > 1:
                    yield cls.labelled_table(block, space)

    @classmethod
    def training_tables(cls, documents: Sequence[Document], space: Space, *, once: bool) -> Iterator[Table]:
        """Of each unit with and without the optional help or, `once`, of the units in turn with and without it."""
        helped = alone = documents
        if once:
            units = cls.units(documents)
            helped, alone = ([document for unit in units[turn::2] for document in unit] for turn in (0, 1))
        for given in (helped, [cls.sparser(document) for document in alone]):
            yield from cls.labelled_tables(given, space, min(cls.block_size, 160))

    @classmethod
    def untrained(cls, space: Space, tables: Sequence[Table]) -> Self:
        sizes = [part.shape[1] for part in (tables[0].vectors, tables[0].items, tables[0].pairs)]
        head = cls(states=list(space.scale.shape), shape=asdict(cls.shape), sizes=sizes, tuning={})
        head.space = space
        head.network.fit_scales(tables)
        return head

    @classmethod
    def fit(
        cls, train: Sequence[Document], dev: Sequence[Document], *, start: Self | None, seed: int, progress: Progress
    ) -> Self:
        units = [[group for each in unit for group in cls.truth(each).values()] for unit in cls.units(train)]
        links = sum(len(groups) - len(set(groups)) for groups in units)
        if links < _LEAST_LINKS:
            raise TooLittleData(f"{cls.layer} needs {_LEAST_LINKS} links to learn from: {_LEAST_LINKS - links} more")
        torch.manual_seed(seed)
        space = deepcopy(start.space) if start else Space.of(train)
        tables = []
        has_plenty = start is not None and len(units) > 1 and sum(map(len, units)) > _PLENTY_OF_ITEMS
        for table in cls.training_tables(train, space, once=has_plenty):
            progress(0)
            tables.append(table)
        head = deepcopy(start) if start else cls.untrained(space, tables)
        schedule = cls.schedule
        if start:
            affordable = _PAIRS_WHEN_CONTINUING // sum(len(table.pairs) for table in tables)
            schedule = replace(schedule, epochs=min(max(affordable, 1), 3), least_steps=50, rate=schedule.rate / 2)
        fit_network(head.network, tables, schedule, seed=seed, progress=progress)
        head.tune([(head.logits(table), table) for table in cls.labelled_tables(dev, space)])
        return head

    def tune(self, held_out: Sequence[tuple[torch.Tensor, Table]]) -> None:
        """Sets the threshold, and goes on from the present calibration, with logits on tables that gave no training."""
        # Each language has its own, since their corpora differ far more in how often things corefer than in how.
        tuning: dict[str, dict[str, float]] = self.settings["tuning"]
        for language in sorted({table.language for _, table in held_out}):
            own = [(logits, table) for logits, table in held_out if table.language == language]
            weights = tuning.setdefault(language, {})
            weights |= fit_calibration([(logits.numpy(), table.linked.numpy()) for logits, table in own], weights)
            weights |= self.decisions([(self.chances(logits, table), table) for logits, table in own], weights)

    @classmethod
    def decisions(cls, judged: Sequence[tuple[NDArray[np.float32], Table]], start: Weights) -> dict[str, float]:
        """The settings that rest on the calibrated chances of pairs."""
        return {"threshold": best_threshold([(chances, table.truth.tolist()) for chances, table in judged], THRESHOLDS)}

    def threshold(self, language: str) -> float:
        return self.tuning(language)["threshold"]

    def tuning(self, language: str) -> dict[str, float]:
        tuning: dict[str, dict[str, float]] = self.settings["tuning"]
        return tuning.get(language) or next(iter(tuning.values()), _UNTUNED)

    @torch.no_grad()
    def logits(self, table: Table) -> torch.Tensor:
        logits: torch.Tensor = self.network(table).rounds[-1].mean(0)
        return logits

    def chances(self, logits: torch.Tensor, table: Table) -> NDArray[np.float32]:
        return table.square(torch.from_numpy(calibrated(logits.numpy(), self.tuning(table.language)))).numpy()

    @torch.no_grad()
    def judge(self, items: Sequence[Any]) -> Verdicts:
        table = self.table(items, self.space)
        output = self.network(table)
        contexts = torch.zeros_like(table.first)
        if output.context is not None:
            weight, chosen = output.context.sum(0).max(1)
            contexts = (chosen + 1) * (weight > 0)
        chances = self.chances(output.rounds[-1].mean(0), table)
        return Verdicts(chances, table.square(contexts).numpy() - 1, self.threshold(table.language))
