"""How much a word reads like the name of something that happens. English teaches this, through the shared encoder."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout, relu

from ml.core.spans.optimising import optimise_rows
from ml.core.spans.vectors import Projection

_SIZE = 96
_SUREST = 8


class Eventness(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.projection = Projection(width, _SIZE, 0.4)
        self.output = nn.Linear(_SIZE, 1)

    def forward(self, vectors: Tensor) -> Tensor:
        logits: Tensor = self.output(dropout(relu(self.projection(vectors)), 0.2, self.training))
        return logits[:, 0]

    def rate(self, vectors: Tensor) -> list[float]:
        """From -4 to 4."""
        rates: list[float] = (self(vectors).clamp(-_SUREST, _SUREST) / 2).tolist()
        return rates


def fit_eventness(vectors: Tensor, is_action: Tensor, *, dutch: Tensor, seed: int) -> Eventness:
    """Each language has its own centre in the encoder's space, so the result is moved to that of `dutch`."""
    torch.manual_seed(seed)
    network = Eventness(vectors.shape[1])
    network.projection.calibrate(vectors)

    def loss(rows: list[int]) -> Tensor:
        return binary_cross_entropy_with_logits(network(vectors[rows]), is_action[rows].float())

    optimise_rows(network, len(vectors), loss, room=256, epochs=4, seed=seed)
    network.projection.calibrate(dutch)
    return network
