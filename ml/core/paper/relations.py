"""The relations that the subevent graph learns, and how Wang et al. (2020) learn them from triples of events."""

import math
import random
from collections.abc import Sequence
from itertools import combinations, permutations

import numpy as np
import torch
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import squareform
from torch import Tensor

from corpus.record import Record

UNRELATED, PARENT, CHILD, COREFERENT = range(4)
REVERSED = [UNRELATED, CHILD, PARENT, COREFERENT]
# The middle of the range that the authors' code searches.
_MIXED_SHARE = 0.015

# Given what A is of B and B is of C, what A must be of C, and what it cannot be.
_REQUIRED = [
    (PARENT, PARENT, PARENT),
    (CHILD, CHILD, CHILD),
    *((COREFERENT, relation, relation) for relation in range(4)),
    *((relation, COREFERENT, relation) for relation in (UNRELATED, PARENT, CHILD)),
]
_RULED_OUT = [
    (*given, excluded)
    for relation in (PARENT, CHILD)
    for given in ((relation, UNRELATED), (UNRELATED, relation))
    for excluded in (REVERSED[relation], COREFERENT)
]


def relations(record: Record) -> list[int]:
    """For each pair of the record's events, what the first is of the second. A part of a part is a part."""
    chain = {event: number for number, own in enumerate(record.partition("event_coreference")) for event in own}
    links = np.zeros((len(chain), len(chain)))
    for link in record.event_links:
        links[chain[link.source], chain[link.target]] = 1
    is_part = np.isfinite(shortest_path(links))
    return [
        COREFERENT if one == other else PARENT if is_part[other, one] else CHILD if is_part[one, other] else UNRELATED
        for one, other in combinations([chain[event.id] for event in record.events], 2)
    ]


def class_weights(labels: Sequence[int]) -> Tensor:
    """Gives each relation the same weight in all, however rare it is."""
    counts = torch.bincount(torch.tensor(labels), minlength=len(REVERSED))
    return len(labels) / len(REVERSED) / counts.clamp(min=1)


def sample_triples(labels: Sequence[int], shuffler: random.Random) -> list[tuple[int, int, int]]:
    """The pairs AB, AC and BC of three events in text order, as rows of `labels`, shuffled.

    All triples without an unrelated pair, none in which B is unrelated to both others, and a few of the rest.
    """
    rows = squareform(np.arange(len(labels))).tolist()
    related: list[tuple[int, int, int]] = []
    mixed: list[tuple[int, int, int]] = []
    for a, b, c in combinations(range(len(rows)), 3):
        ab, ac, bc = triple = rows[a][b], rows[a][c], rows[b][c]
        if not labels[ab] == labels[bc] == UNRELATED:
            (mixed if UNRELATED in (labels[ab], labels[ac], labels[bc]) else related).append(triple)
    kept = related + shuffler.sample(mixed, math.ceil(_MIXED_SHARE * len(mixed)))
    shuffler.shuffle(kept)
    return kept


def inconsistency(logits: Tensor) -> Tensor:
    """How far the verdicts break the constraints, on average. `logits` is [triples, pairs AB AC BC, relations]."""
    first, second = torch.triu_indices(3, 3, 1)
    square = logits.new_zeros(len(logits), 3, 3, len(REVERSED))
    square[:, first, second], square[:, second, first] = logits, logits[..., REVERSED]
    holds = square.log_softmax(-1)
    fails = (1 - holds.exp()).clamp(min=1e-6).log()
    a, b, c = torch.tensor(list(permutations(range(3)))).T

    def excess(rules: list[tuple[int, int, int]], conclusion: Tensor) -> Tensor:
        one, other, third = torch.tensor(rules).T
        premises = holds[:, a, b][..., one] + holds[:, b, c][..., other]
        return (premises - conclusion[:, a, c][..., third]).relu().sum(-1).mean()

    return excess(_REQUIRED, holds) + excess(_RULED_OUT, fails)
