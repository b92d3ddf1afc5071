"""The relations that the subevent graph learns, and the constraints of Wang et al. (2020) among three events."""

from itertools import combinations, permutations

import numpy as np
import torch
from scipy.sparse.csgraph import shortest_path
from torch import Tensor

from corpus.record import Record

UNRELATED, PARENT, CHILD, COREFERENT = range(4)
REVERSED = [UNRELATED, CHILD, PARENT, COREFERENT]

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


def inconsistency(logits: Tensor, events: int) -> Tensor:
    """How far the verdicts on all pairs of some events break the constraints, averaged over their ordered triples."""
    if events < 3:
        return logits.new_zeros(())
    first, second = torch.triu_indices(events, events, 1)
    square = logits.new_zeros(events, events, len(REVERSED))
    square[first, second], square[second, first] = logits, logits[:, REVERSED]
    holds = square.log_softmax(-1)
    fails = (1 - holds.exp()).clamp(min=1e-6).log()
    a, b, c = torch.tensor(list(permutations(range(events), 3))).T

    def excess(rules: list[tuple[int, int, int]], conclusion: Tensor) -> Tensor:
        one, other, third = torch.tensor(rules).T
        return (holds[a, b][:, one] + holds[b, c][:, other] - conclusion[a, c][:, third]).relu().sum(1).mean()

    return excess(_REQUIRED, holds) + excess(_RULED_OUT, fails)
