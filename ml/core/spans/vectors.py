"""From an encoding's subwords to one vector for each word."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding_bag, linear, pad

from corpus.record import Span
from ml.core.encoder import best_precision
from ml.core.encoding import Encoding

CPU_PRECISION = best_precision(torch.device("cpu"))
_ROWS = 128


def pooled(encoding: Encoding, spans: Sequence[Span]) -> Tensor:
    """[spans, kept layers * width] in float16: the mean of each span's subwords."""
    first, past = encoding.ranges(spans)
    lengths = past - first
    offsets = lengths.cumsum(0) - lengths
    subwords = torch.arange(int(lengths.sum())) + (first - offsets).repeat_interleave(lengths)
    return embedding_bag(subwords, encoding.states.flatten(1), offsets, mode="mean")


class Projection(nn.Module):
    """Evens out the encoder's dimensions, a few of which dwarf the rest, and keeps `size` mixtures of them."""

    centre: Tensor
    scale: Tensor

    def __init__(self, width: int, size: int, noise: float) -> None:
        super().__init__()
        self.linear = nn.Linear(width, size)
        self.noise = noise
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))

    def calibrate(self, vectors: Tensor) -> None:
        spread, self.centre = torch.std_mean(vectors[:: len(vectors) // 5000 + 1].float(), 0, correction=0)
        self.scale = 1 / spread.clamp(min=0.05)

    def forward(self, vectors: Tensor) -> Tensor:
        # One mask for many words at once: drawing a number for every value would cost more than the layer.
        scale = dropout(self.scale.expand(*vectors.shape[:-2], 1, -1), self.noise, self.training)
        evened = vectors.to(scale.dtype, copy=True).sub_(self.centre).mul_(scale)
        rows = evened.flatten(0, -2)
        if len(rows) < _ROWS // 2 or torch.float32 == CPU_PRECISION:
            return linear(evened, self.linear.weight, self.linear.bias)
        # In bfloat16 this is four times as fast, but each new shape first costs more than that saves.
        padded = pad(rows.to(CPU_PRECISION), (0, 0, 0, -len(rows) % _ROWS))
        projected = linear(padded, self.linear.weight.to(CPU_PRECISION))[: len(rows)] + self.linear.bias
        return projected.unflatten(0, vectors.shape[:-1])
