"""What each of the paper's systems puts on top of the encoder."""

import torch
from torch import Tensor, nn

from ml.core.links.attention import choose_context
from ml.core.paper.relations import REVERSED

_ATTENTION_SIZE = 256


class Scale(nn.Module):
    """A frozen encoder's CLS vectors are so alike that a classifier of the bare vectors calls every pair apart."""

    mean: Tensor
    spread: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(3 * width))
        self.register_buffer("spread", torch.ones(3 * width))

    def fit(self, encoded: Tensor) -> None:
        spread, mean = torch.std_mean(encoded.flatten(1).float(), 0, correction=0)
        self.mean.copy_(mean)
        self.spread.copy_(spread.clamp(min=1e-3))

    def forward(self, encoded: Tensor) -> Tensor:
        return ((encoded.flatten(1) - self.mean) / self.spread).view_as(encoded)


class PairClassifier(nn.Module):
    """Gives logits for apart and together or, for the subevent graph, for the four relations."""

    def __init__(self, system: str, width: int) -> None:
        super().__init__()
        self.system = system
        self.output: nn.Module
        if system == "subevent-graph":
            self.output = nn.Sequential(nn.Linear(4 * width, width), nn.LeakyReLU(0.2), nn.Linear(width, 4))
        else:
            self.output = nn.Linear({"sc": 1, "prl": 2, "contextrl-pair": 3}[system] * width, 2)
        if system == "contextrl-pair":
            self.query = nn.Linear(2 * width, _ATTENTION_SIZE)
            self.key = nn.Linear(width, _ATTENTION_SIZE, bias=False)
            self.judge = nn.Parameter(torch.randn(_ATTENTION_SIZE, 1) / _ATTENTION_SIZE**0.5)

    def forward(self, encoded: Tensor) -> Tensor:
        """`encoded` is one batch from `encode_pairs`, all of one document."""
        whole, one, other = encoded.unbind(1)
        if self.system == "subevent-graph":
            # Judging both orders as one makes the verdicts symmetric by construction.
            return (self._relation(one, other) + self._relation(other, one)[:, REVERSED]) / 2
        inputs = whole if self.system == "sc" else torch.cat([one, other], 1)
        if self.system == "contextrl-pair":
            candidates = torch.cat([one, other])
            of_other_pairs = ~torch.eye(len(encoded), dtype=torch.bool, device=encoded.device).repeat(1, 2)
            context, _ = choose_context(
                self.query(inputs), self.key(candidates), self.judge, candidates, of_other_pairs
            )
            inputs = torch.cat([inputs, context], 1)
        logits: Tensor = self.output(inputs)
        return logits

    def _relation(self, one: Tensor, other: Tensor) -> Tensor:
        logits: Tensor = self.output(torch.cat([one, other, one * other, one - other], 1))
        return logits
