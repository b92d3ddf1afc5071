"""Training a link network on labelled tables."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from corpus.progress import Progress, no_progress
from ml.core.links.network import LinkNetwork
from ml.core.links.table import Table

_BATCH_ITEMS = 48
_MOST_EPOCHS = 15


@dataclass(frozen=True)
class Schedule:
    epochs: int = 5
    # Little data is gone through more often than `epochs` says, to make this many steps.
    least_steps: int = 150
    rate: float = 5e-3
    decay: float = 0.02
    # Vectors have thousands of dimensions and our corpora few examples, so their weights move slowly and shrink fast.
    vector_rate: float = 5e-4
    vector_decay: float = 3
    # Each step sees a random share of a table's items, at least this one: articles as sparse as annotators leave them.
    least_share: float = 0.5
    # And about this many items at most, since the pairs of one large table cost as much as all the others.
    most_items: int = 256


def fit_network(
    network: LinkNetwork, tables: Sequence[Table], schedule: Schedule, *, seed: int, progress: Progress = no_progress
) -> None:
    rest = [weights for name, weights in network.named_parameters() if name != "from_vector.weight"]
    groups = [
        {"params": [network.from_vector.weight], "lr": schedule.vector_rate, "weight_decay": schedule.vector_decay},
        {"params": rest, "lr": schedule.rate, "weight_decay": schedule.decay},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    shuffler = random.Random(seed)
    epochs = max(schedule.epochs, min(schedule.least_steps // len(_batches(tables, shuffler)), _MOST_EPOCHS))
    batches = [batch for _ in range(epochs) for batch in _batches(tables, shuffler)]
    pace = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 20, 1 - step / len(batches)))
    network.train()
    for step, batch in enumerate(batches):
        progress(step / len(batches))
        optimiser.zero_grad()
        table = Table.joined(batch)
        share = min(shuffler.uniform(schedule.least_share, 1), schedule.most_items / len(table.items))
        sample = table.subset(torch.rand(len(table.items)) < share)
        network.loss(sample if len(sample.pairs) else table).backward()
        optimiser.step()
        pace.step()
    if network.shape.membership:
        network.membership.fit(tables)
    network.eval()


def _batches(tables: Sequence[Table], shuffler: random.Random) -> list[list[Table]]:
    """Small tables go together, since a step's overhead would outweigh their work."""
    batches: list[list[Table]] = []
    size = _BATCH_ITEMS
    for table in shuffler.sample(tables, len(tables)):
        size += len(table.items)
        if size > _BATCH_ITEMS:
            batches.append([])
            size = len(table.items)
        batches[-1].append(table)
    shuffler.shuffle(batches)
    return batches
