"""Cross-validating a link head over several corpora."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from corpus.progress import Progress, no_progress
from ml.core.links.fitting import fit_network
from ml.core.links.head import LinkHead
from ml.core.links.space import Space
from ml.core.links.table import Table

DEV_FOLD = 3


@dataclass(frozen=True, eq=False)
class Part:
    """A document or, for concepts, a cluster. `words` holds each item's lemma.

    `full` shows the head all the annotation that it can use, and `bare` none but the items themselves.
    """

    source: str
    fold: int
    lessons: list[Table]
    full: Table
    bare: Table
    words: list[str]


HeldOut = dict[int, tuple[Tensor, Tensor]]
"""By the number of a part, the logits of its full and bare tables from a head that never saw its fold."""


def fit_parts(
    kind: type[LinkHead],
    space: Space,
    parts: Sequence[Part],
    *,
    seed: int,
    progress: Progress = no_progress,
) -> LinkHead:
    torch.manual_seed(seed)
    tables = [table for part in parts for table in part.lessons]
    head = kind.untrained(space, tables)
    fit_network(head.network, tables, kind.schedule, seed=seed, progress=progress)
    return head


def hold_out(
    kind: type[LinkHead], space: Space, parts: Sequence[Part], fold: int, *, seed: int, progress: Progress = no_progress
) -> HeldOut:
    head = fit_parts(kind, space, [part for part in parts if part.fold != fold], seed=seed, progress=progress)
    return {
        number: (head.logits(part.full), head.logits(part.bare))
        for number, part in enumerate(parts)
        if part.fold == fold
    }


def tune(head: LinkHead, parts: Sequence[Part], run: HeldOut, *, without_fold: int | None = None) -> None:
    """Afresh, so that a fold's tuning owes nothing to that for another."""
    head.settings["tuning"] = {}
    kept = [number for number in run if parts[number].fold != without_fold]
    head.tune([(run[number][1], parts[number].bare) for number in kept])
