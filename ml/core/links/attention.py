"""ContextRL's choice of a context event, shared by the paper's pair form and by ours."""

import torch
from torch import Tensor

# The paper drops a context whose weight is under 0.047, which is this many times uniform over its 30 candidates.
_LEAST_TIMES_UNIFORM = 0.047 * 30


def choose_context(
    queries: Tensor, keys: Tensor, judge: Tensor, values: Tensor, allowed: Tensor
) -> tuple[Tensor, Tensor]:
    """Additive attention of [..., pairs, size] over [..., candidates, size]; `judge` is [..., size, 1].

    Gives each pair the value of its best candidate, or zeros if none stands out, and the weights that did so.
    """
    scores = (torch.tanh(queries.unsqueeze(-2) + keys.unsqueeze(-3)).flatten(-3, -2) @ judge).reshape(
        *queries.shape[:-1], keys.shape[-2]
    )
    weights = scores.masked_fill(~allowed, -1e4).softmax(-1) * allowed
    best, chosen = weights.max(-1, keepdim=True)
    stands_out = best * allowed.sum(-1, keepdim=True) >= _LEAST_TIMES_UNIFORM
    hard = torch.zeros_like(weights).scatter(-1, chosen, stands_out.to(weights.dtype))
    # Straight through: argmax has no gradient, so the soft weights stand in for it on the way back.
    return (hard + weights - weights.detach()) @ values, (hard * weights).detach()
