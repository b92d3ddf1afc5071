"""A small dependency parser on the shared encoding: two recurrent layers and biaffine attention."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, leaky_relu
from torch.nn.utils.rnn import pad_sequence

from corpus.progress import Progress, no_progress
from ml.core.spans.optimising import like_sized, optimise, shuffled_batches
from ml.core.spans.syntax.tree import RELATIONS, ROOT, TAGS
from ml.core.spans.vectors import CPU_PRECISION, Projection

_INPUT, _STATE, _ARC, _LABEL = 320, 176, 192, 96
_REACH = 16
_NOISE = 0.3
# Epochs, rate, and the share of words that are blurred. The clean finish wins back most of what blurring costs.
_PHASES = ((24, 2.5e-3, 0.15), (4, 1e-3, 0.02))
_PADDING = -100


class Parse(NamedTuple):
    """For each word of a sentence: the index of its tag, of its head (or ROOT) and of its relation."""

    tags: list[int]
    heads: list[int]
    relations: list[int]


class Reading(NamedTuple):
    """A sentence as the parser takes it. `verbal` flags the words that a dictionary knows as the form of a verb."""

    vectors: Tensor
    verbal: Tensor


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
        self.blurred = 0.0
        self.projection = Projection(width, _INPUT, _NOISE)
        self.verbal = nn.Parameter(torch.randn(_INPUT) * 0.3)
        self.layers = nn.ModuleList([_BothWays(_INPUT), _BothWays(2 * _STATE)])
        self.roles = nn.Linear(2 * _STATE, 2 * _ARC + 2 * _LABEL)
        self.arc = nn.Linear(_ARC, _ARC)
        self.distance = nn.Linear(_ARC, 2 * _REACH + 1)
        self.relation = nn.Linear(3 * _LABEL, len(RELATIONS))
        self.tag = nn.Linear(_INPUT + 2 * _STATE, len(TAGS))

    def _noisy(self, words: Tensor) -> Tensor:
        return words * dropout(torch.ones_like(words[:, :1]), _NOISE, self.training)

    def _words(self, sentences: Sequence[Reading]) -> Tensor:
        vectors, verbal = (pad_sequence(list(part), batch_first=True) for part in zip(*sentences, strict=True))
        words = self.projection(vectors)
        if self.training:
            # The encoder can take the "sloot" of a short sentence for a ditch. So learn to doubt single words.
            blur = torch.rand(*verbal.shape, 1) * (torch.rand(*verbal.shape, 1) < self.blurred)
            words = words + blur * (words.roll((1, 2), (0, 1)).detach() - words)
        return self._noisy(words + verbal[..., None] * self.verbal)

    def forward(self, sentences: Sequence[Reading]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Logits of tags and of heads, and each word's vectors as a dependent and as a head."""
        lengths = torch.tensor([len(sentence.vectors) for sentence in sentences])[:, None]
        places = torch.arange(int(lengths.max()))
        mirror = torch.where(places < lengths, lengths - 1 - places, places)
        words = self._words(sentences)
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

    @torch.autocast("cpu", enabled=torch.bfloat16 == CPU_PRECISION)
    def loss(self, batch: Sequence[tuple[Reading, Parse]]) -> Tensor:
        tags, heads, relations = (_padded([parse[part] for _, parse in batch]) for part in range(3))
        heads = torch.where(heads == ROOT, torch.arange(heads.shape[1]), heads)
        tag_logits, arcs, dependent, head = self([reading for reading, _ in batch])
        answers = ((tag_logits, tags), (arcs, heads), (self._relations(dependent, head, heads), relations))
        return torch.stack([cross_entropy(got.flatten(0, 1), right.flatten()) for got, right in answers]).sum()

    @torch.no_grad()
    def parse(self, sentences: Sequence[Reading]) -> list[Parse]:
        parses = {}
        for batch in like_sized(range(len(sentences)), lambda index: len(sentences[index].vectors), room=512):
            lengths = [len(sentences[index].vectors) for index in batch]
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


def fit_parser(examples: Sequence[tuple[Reading, Parse]], *, seed: int, progress: Progress) -> Parser:
    torch.manual_seed(seed)
    parser = Parser(examples[0][0].vectors.shape[1])
    parser.projection.calibrate(torch.cat([reading.vectors for reading, _ in examples[::10]]))
    for number, (epochs, rate, blurred) in enumerate(_PHASES):
        parser.blurred = blurred
        batches = shuffled_batches(
            examples, lambda each: len(each[1].tags), room=640, epochs=epochs, seed=seed + number
        )
        groups = [{"params": parser.parameters(), "lr": rate, "weight_decay": 0.05}]
        optimise(parser, groups, batches, parser.loss, no_progress if number else progress)
    return parser
