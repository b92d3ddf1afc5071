"""The network behind every link layer: all pairs of a table at once, by several small members side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout, normalize

from ml.core.links.attention import choose_context
from ml.core.links.membership import Membership
from ml.core.links.table import Table

_ATTENTION_SIZE = 8
# The states of this many pairs stay in the processor's cache.
_PAIRS_AT_ONCE = 1024


@dataclass(frozen=True)
class Shape:
    members: int = 4
    rank: int = 16
    hidden: int = 48
    vector_gain: float = 1
    vector_dropout: float = 0.6
    feature_dropout: float = 0.05
    # How many dimensions a learned likeness of two vectors has, if any.
    metric: int = 0
    ordered: bool = False
    context: bool = False
    membership: bool = False
    ranking: bool = False
    rounds: int = 1
    item_loss: float = 1


class Output(NamedTuple):
    """Logits, [members, pairs] and [members, items]. `context` is [members, pairs, items], if the network has it."""

    rounds: list[Tensor]
    grouped: Tensor
    antecedents: Tensor | None
    context: Tensor | None


class _Linear(nn.Module):
    """One linear layer for each member."""

    def __init__(self, members: int, inputs: int, outputs: int, gain: float = 1) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(members, inputs, outputs) * gain / (3 * inputs) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(members, 1, outputs))

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.baddbmm(self.bias, inputs.expand(len(self.weight), -1, -1), self.weight)


class _Standardiser(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(size))
        self.register_buffer("spread", torch.ones(size))

    def fit(self, rows: Tensor) -> None:
        spread, self.mean = torch.std_mean(rows.float(), 0, correction=0)
        # A rare flag must not become a huge number.
        self.spread = spread.clamp(min=0.15)

    def forward(self, rows: Tensor) -> Tensor:
        # New features are added last, so a head trained before them reads the columns that it knows.
        return (rows[:, : len(self.mean)] - self.mean) / self.spread


class LinkNetwork(nn.Module):
    def __init__(self, shape: Shape, vector_size: int, item_size: int, pair_size: int) -> None:
        super().__init__()
        self.shape = shape
        members, rank, hidden = shape.members, shape.rank, shape.hidden
        self.item_scale, self.pair_scale = _Standardiser(item_size), _Standardiser(pair_size)
        self.from_vector = _Linear(members, vector_size, rank + shape.metric, gain=0.3)
        self.from_item = _Linear(members, item_size, rank)
        self.grouped = _Linear(members, rank, 1)
        self.from_pair = _Linear(members, pair_size, hidden)
        self.from_ends = _Linear(members, rank, hidden * (1 + shape.ordered))
        self.from_product = _Linear(members, rank + bool(shape.metric), hidden)
        self.verdicts = nn.ModuleList(_Linear(members, hidden, 1) for _ in range(shape.rounds + 1))
        self.from_others = nn.ModuleList(_Linear(members, 9 + shape.ranking, hidden) for _ in range(shape.rounds))
        self.rethink = nn.ModuleList(_Linear(members, hidden, hidden) for _ in range(shape.rounds))
        if shape.ranking:
            self.rank_antecedent = _Linear(members, hidden, 1)
        if shape.context:
            self.to_attention = _Linear(members, rank, 2 * _ATTENTION_SIZE + hidden)
            self.judge = nn.Parameter(torch.randn(members, _ATTENTION_SIZE, 1))
        if shape.membership:
            self.membership = Membership(vector_size)

    def fit_scales(self, tables: Sequence[Table]) -> None:
        self.item_scale.fit(torch.cat([table.items for table in tables]))
        self.pair_scale.fit(torch.cat([table.pairs[:: len(table.pairs) // 1000 + 1] for table in tables]))

    def forward(self, table: Table) -> Output:
        shape = self.shape
        vectors = dropout(table.vectors.float(), shape.vector_dropout, self.training)
        own, likeness = self.from_vector(vectors).split([shape.rank, shape.metric], -1)
        features = dropout(self.item_scale(table.items), shape.feature_dropout, self.training)
        items = torch.tanh(shape.vector_gain * own + self.from_item(features))

        ends = self.from_ends(items)
        as_first, as_second = ends[..., : shape.hidden].contiguous(), ends[..., -shape.hidden :].contiguous()
        if shape.metric:
            unit = normalize(likeness, dim=-1)
            alike = (3 * _at_pairs(unit @ unit.mT, table)[..., None]).split(_PAIRS_AT_ONCE, 1)
        if shape.context:
            queries, keys, values = self.to_attention(items).split([_ATTENTION_SIZE] * 2 + [shape.hidden], -1)
            paired = table.square(torch.ones_like(table.first)).bool()

        states, contexts = [], []
        pieces = zip(*(part.split(_PAIRS_AT_ONCE) for part in (table.pairs, table.first, table.second)), strict=True)
        for number, (pairs, first, second) in enumerate(pieces):
            product = items.index_select(1, first) * items.index_select(1, second)
            if shape.metric:
                product = torch.cat([product, alike[number]], -1)
            state = self.from_pair(dropout(self.pair_scale(pairs), shape.feature_dropout, self.training))
            state += as_first.index_select(1, first)
            state += as_second.index_select(1, second)
            state += self.from_product(product)
            if shape.context:
                asked = queries.index_select(1, first) + queries.index_select(1, second)
                chosen, context = choose_context(asked, keys, self.judge, values, paired[first] & paired[second])
                state += chosen
                contexts.append(context)
            states.append(state.relu_())

        rounds = [_scores(self.verdicts[0], states)]
        antecedents = self._antecedents(states, table) if shape.ranking else None
        for verdict, from_others, rethink in zip(self.verdicts[1:], self.from_others, self.rethink, strict=False):
            for number, others in enumerate(_from_other_pairs(rounds[-1], antecedents, table).split(_PAIRS_AT_ONCE, 1)):
                states[number] = rethink(states[number]).add_(from_others(others)).relu_()
            rounds.append(rounds[-1] + _scores(verdict, states))
        # It is fitted to the same tables, so in training it would give the answers away.
        if shape.membership and not self.training:
            rounds[-1] = rounds[-1] + self.membership(table)
        return Output(rounds, self.grouped(items)[..., 0], antecedents, torch.cat(contexts, 1) if contexts else None)

    def _antecedents(self, states: Sequence[Tensor], table: Table) -> Tensor:
        """[members, items, items]: the log chance that a row's antecedent is a column. Itself means none."""
        earlier = table.square(torch.ones_like(table.first)).bool().tril() | torch.eye(
            len(table.items), dtype=torch.bool
        )
        return table.square(_scores(self.rank_antecedent, states)).masked_fill(~earlier, -1e4).log_softmax(-1)

    def loss(self, table: Table) -> Tensor:
        """Summed over pairs and divided by the items, so that large tables do not drown small ones."""
        output, linked = self(table), table.linked.float()
        together = table.square(linked)
        count = len(table.items)

        def error(logits: Tensor, truth: Tensor) -> Tensor:
            return binary_cross_entropy_with_logits(logits, truth.expand_as(logits), reduction="sum") / len(logits)

        loss = (
            sum(error(logits, linked) for logits in output.rounds) / (len(output.rounds) * len(linked) / count) ** 0.5
        )
        loss = loss + self.shape.item_loss * error(output.grouped, together.amax(1))
        if output.antecedents is not None:
            right = together.tril() + torch.diag(1 - together.tril().amax(1))
            loss = loss - output.antecedents.masked_fill(right == 0, -1e4).logsumexp(-1).sum(-1).mean()
        return loss / 50


def _scores(layer: nn.Module, states: Sequence[Tensor]) -> Tensor:
    return torch.cat([layer(state)[..., 0] for state in states], 1)


def _at_pairs(squares: Tensor, table: Table) -> Tensor:
    return squares.flatten(-2).index_select(-1, table.first * len(table.items) + table.second)


def _from_other_pairs(logits: Tensor, antecedents: Tensor | None, table: Table) -> Tensor:
    """[members, pairs, features]: what the first verdicts on all other pairs say about each one."""
    own = logits.detach().sigmoid()
    chances = table.square(own)
    with_self = chances + torch.eye(len(table.items))
    degrees = with_self.sum(-1, keepdim=True)
    unit = normalize(with_self, dim=-1)
    averaging = with_self / degrees
    # Tiny chances would multiply to subnormal numbers, which slow a processor down many times.
    cubes = chances.clamp(min=1e-5) ** 3
    squares = [unit @ unit.mT, averaging @ chances @ averaging.mT, (cubes @ cubes + 1e-9) ** (1 / 6)]
    if antecedents is not None:
        # Following antecedents leads each item to a first mention; two items corefer if they reach the same one.
        steps = antecedents.exp()
        reach = torch.eye(len(table.items)).expand_as(steps)
        firsts = torch.linalg.solve_triangular(reach - steps.tril(-1), reach, upper=False)
        firsts = firsts * steps.diagonal(dim1=-2, dim2=-1)[:, None]
        squares.append(firsts @ firsts.mT)
    features = [_at_pairs(square, table).clamp(max=1.5) for square in squares]
    best_ends, degree_ends = (
        [values.index_select(1, end) for end in (table.first, table.second)]
        for values in (chances.amax(-1), degrees[..., 0].log() / 2)
    )
    for one, other in ([own / (best + 0.02) for best in best_ends], degree_ends, best_ends):
        features += [torch.minimum(one, other), torch.maximum(one, other)]
    return torch.stack(features, 1).mul_(3).mT
