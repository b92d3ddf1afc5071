"""The training loop that the parser and the span heads share."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from corpus.progress import Progress, no_progress

Item = TypeVar("Item")


def like_sized(items: Iterable[Item], size: Callable[[Item], float], *, room: int) -> list[list[Item]]:
    """Batches in which little is padding. None outgrows `room`, unless one item does."""
    batches: list[list[Item]] = []
    for item in sorted(items, key=size):
        if not batches or (len(batches[-1]) + 1) * size(item) > room:
            batches.append([])
        batches[-1].append(item)
    return batches


def shuffled_batches(
    items: Sequence[Item], size: Callable[[Item], float], *, room: int, epochs: int, seed: int
) -> list[list[Item]]:
    shuffler = random.Random(seed)
    batches = []
    for _ in range(epochs):
        jittered = [(item, size(item) * shuffler.uniform(0.85, 1.15)) for item in items]
        epoch = [[item for item, _ in batch] for batch in like_sized(jittered, lambda pair: pair[1], room=room)]
        batches += shuffler.sample(epoch, len(epoch))
    return batches


def epochs_for(size: int, budget: int) -> int:
    """Twelve as a rule. Fewer where that would outrun the budget, and more where it makes too few steps to learn."""
    return min(max(budget // size, 1), max(budget // 4 // size, 12), 60)


def optimise(
    network: nn.Module,
    groups: list[dict[str, Any]],
    batches: Sequence[Item],
    loss: Callable[[Item], Tensor],
    progress: Progress,
) -> None:
    """AdamW over `groups` of parameters, at a rate that warms up and then falls to nothing."""
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.95), fused=True)
    steps = max(len(batches), 1)
    pace = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 20, 1 - step / steps))
    network.train()
    for step, batch in enumerate(batches):
        progress(step / steps)
        optimiser.zero_grad()
        loss(batch).backward()
        optimiser.step()
        pace.step()
    network.eval()


def optimise_rows(
    network: nn.Module, count: int, loss: Callable[[list[int]], Tensor], *, room: int, epochs: int, seed: int
) -> None:
    """For a small classifier of word vectors. `loss` is given the numbers of a batch's examples."""
    batches = shuffled_batches(range(count), lambda _: 1, room=room, epochs=epochs, seed=seed)
    optimise(network, [{"params": network.parameters(), "lr": 1e-3, "weight_decay": 1.0}], batches, loss, no_progress)
