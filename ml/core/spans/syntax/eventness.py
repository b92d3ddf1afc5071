"""How much a word reads like the name of something that happens. Through the encoder, English can teach this too."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout, relu

from ml.core.spans.optimising import optimise_rows
from ml.core.spans.vectors import Projection

_SIZE = 96
_SUREST = 8

Examples = tuple[Tensor, Tensor]
"""The vectors of words, and whether each names an event."""


class Eventness(nn.Module):
    def __init__(self, width: int, size: int = _SIZE) -> None:
        super().__init__()
        self.projection = Projection(width, size, 0.4)
        self.output = nn.Linear(size, 1)

    def forward(self, vectors: Tensor) -> Tensor:
        logits: Tensor = self.output(dropout(relu(self.projection(vectors)), 0.2, self.training))
        return logits[:, 0]

    def rate(self, vectors: Tensor) -> list[float]:
        """From -4 to 4."""
        rates: list[float] = (self(vectors).clamp(-_SUREST, _SUREST) / 2).tolist()
        return rates


def fit_eventness(teachers: Sequence[Examples], *, dutch: Tensor, seed: int) -> Eventness:
    """Corpora disagree on what an event is, so each teaches its own share of the units, and the result is their mean.

    Each language has its own centre in the encoder's space, so all are moved to that of `dutch`.
    """
    pupils = [_taught(examples, _SIZE // len(teachers), seed) for examples in teachers]
    network = Eventness(dutch.shape[1])
    network.projection.calibrate(dutch)
    network.projection.linear.weight.data = torch.cat([each.projection.linear.weight for each in pupils])
    network.projection.linear.bias.data = torch.cat([each.projection.linear.bias for each in pupils])
    network.output.weight.data = torch.cat([each.output.weight for each in pupils], 1) / len(pupils)
    network.output.bias.data = torch.stack([each.output.bias for each in pupils]).mean(0)
    return network.eval()


def _taught(examples: Examples, size: int, seed: int) -> Eventness:
    vectors, is_event = examples
    torch.manual_seed(seed)
    network = Eventness(vectors.shape[1], size)
    network.projection.calibrate(vectors)

    def loss(rows: list[int]) -> Tensor:
        return binary_cross_entropy_with_logits(network(vectors[rows]), is_event[rows].float())

    optimise_rows(network, len(vectors), loss, room=256, epochs=4, seed=seed)
    return network
