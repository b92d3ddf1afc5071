"""A small dependency parser on the shared encoding: two recurrent layers and biaffine attention."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, leaky_relu
from torch.nn.utils.rnn import pad_sequence

from ml.core.download import Progress
from ml.core.spans.optimising import like_sized, optimise, shuffled_batches
from ml.core.spans.syntax.tree import RELATIONS, ROOT, TAGS
from ml.core.spans.vectors import Projection

_INPUT, _STATE, _ARC, _LABEL = 320, 176, 192, 96
_REACH = 16
_NOISE = 0.3
_PADDING = -100


class Parse(NamedTuple):
    """For each word of a sentence: the index of its tag, of its head (or ROOT) and of its relation."""

    tags: list[int]
    heads: list[int]
    relations: list[int]


class _BothWays(nn.Module):
    """Two one-way layers, because packed sequences lose the CPU's fused kernel and padding must not be read first."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(inputs, _STATE, batch_first=True)
        self.back = nn.LSTM(inputs, _STATE, batch_first=True)

    def forward(self, words: Tensor, mirror: Tensor) -> Tensor:
        return torch.cat([self.ahead(words)[0], _pick(self.back(_pick(words, mirror))[0], mirror)], -1)


def _pick(words: Tensor, indices: Tensor) -> Tensor:
    return words.gather(1, indices[..., None].expand(-1, -1, words.shape[-1]))


class Parser(nn.Module):
    """Inside the network, a word that is its own head is a root."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.projection = Projection(width, _INPUT, _NOISE)
        self.layers = nn.ModuleList([_BothWays(_INPUT), _BothWays(2 * _STATE)])
        self.roles = nn.Linear(2 * _STATE, 2 * _ARC + 2 * _LABEL)
        self.arc = nn.Linear(_ARC, _ARC)
        self.distance = nn.Linear(_ARC, 2 * _REACH + 1)
        self.relation = nn.Linear(3 * _LABEL, len(RELATIONS))
        self.tag = nn.Linear(_INPUT + 2 * _STATE, len(TAGS))

    def _noisy(self, words: Tensor) -> Tensor:
        return words * dropout(torch.ones_like(words[:, :1]), _NOISE, self.training)

    def forward(self, sentences: Sequence[Tensor]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Logits of tags and of heads, and each word's vectors as a dependent and as a head."""
        lengths = torch.tensor([len(sentence) for sentence in sentences])[:, None]
        places = torch.arange(int(lengths.max()))
        mirror = torch.where(places < lengths, lengths - 1 - places, places)
        words = self._noisy(self.projection(pad_sequence(list(sentences), batch_first=True)))
        lower = self._noisy(self.layers[0](words, mirror))
        upper = lower + self._noisy(self.layers[1](lower, mirror))
        roles = self._noisy(leaky_relu(self.roles(upper), 0.1))
        seeking, sought, dependent, head = roles.split([_ARC, _ARC, _LABEL, _LABEL], -1)
        distances = (places - places[:, None]).clamp(-_REACH, _REACH) + _REACH
        arcs = (self.arc(seeking) @ sought.mT).float() / 4
        arcs = arcs + self.distance(seeking).gather(2, distances.expand(len(sentences), -1, -1))
        arcs = arcs.masked_fill((places >= lengths)[:, None], -1e4)
        return self.tag(torch.cat([words, lower], -1)), arcs, dependent, head

    def _relations(self, dependent: Tensor, head: Tensor, heads: Tensor) -> Tensor:
        head = _pick(head, torch.where(heads < 0, torch.arange(heads.shape[1]), heads))
        logits: Tensor = self.relation(torch.cat([dependent, head, dependent * head], -1))
        return logits

    def loss(self, batch: Sequence[tuple[Tensor, Parse]]) -> Tensor:
        tags, heads, relations = (_padded([parse[part] for _, parse in batch]) for part in range(3))
        heads = torch.where(heads == ROOT, torch.arange(heads.shape[1]), heads)
        tag_logits, arcs, dependent, head = self([vectors for vectors, _ in batch])
        answers = ((tag_logits, tags), (arcs, heads), (self._relations(dependent, head, heads), relations))
        return torch.stack([cross_entropy(got.flatten(0, 1), right.flatten()) for got, right in answers]).sum()

    @torch.no_grad()
    def parse(self, sentences: Sequence[Tensor]) -> list[Parse]:
        parses = {}
        for batch in like_sized(range(len(sentences)), lambda index: len(sentences[index]), room=512):
            lengths = [len(sentences[index]) for index in batch]
            tags, arcs, dependent, head = self([sentences[index] for index in batch])
            heads = [best_tree(scores[:size, :size].numpy()) for scores, size in zip(arcs, lengths, strict=True)]
            relations = self._relations(dependent, head, _padded(heads)).argmax(-1).tolist()
            for row, (index, size) in enumerate(zip(batch, lengths, strict=True)):
                parses[index] = Parse(tags[row, :size].argmax(-1).tolist(), heads[row], relations[row][:size])
        return [parses[index] for index in range(len(sentences))]


def _padded(rows: Sequence[list[int]]) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=_PADDING)


def best_tree(scores: NDArray[np.float32]) -> list[int]:
    """Each word's best head, except that every cycle is broken where that costs least. There can be several roots."""
    words = np.arange(len(scores))
    heads = scores.argmax(1)
    while True:
        tops = heads
        for _ in range(len(scores).bit_length()):
            tops = tops[tops]
        rooted = heads[tops] == tops
        if rooted.all():
            return [int(head) for head in np.where(heads == words, ROOT, heads)]
        in_cycles = np.unique(tops[~rooted])
        allowed = rooted | (words == in_cycles[:, None])
        gains = np.where(allowed, scores[in_cycles] - scores[in_cycles, heads[in_cycles]][:, None], -np.inf)
        row, head = np.unravel_index(gains.argmax(), gains.shape)
        heads[in_cycles[row]] = head


def fit_parser(examples: Sequence[tuple[Tensor, Parse]], *, epochs: int, seed: int, progress: Progress) -> Parser:
    torch.manual_seed(seed)
    parser = Parser(examples[0][0].shape[1])
    parser.projection.calibrate(torch.cat([vectors for vectors, _ in examples[::10]]))
    batches = shuffled_batches(examples, lambda example: len(example[0]), room=640, epochs=epochs, seed=seed)
    groups = [{"params": parser.parameters(), "lr": 2.5e-3, "weight_decay": 0.05}]
    optimise(parser, groups, batches, parser.loss, progress)
    return parser
