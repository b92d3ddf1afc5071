import random
from itertools import combinations, product

import pytest
import torch

from corpus.record import Event, EventChain, Link, Record
from ml.core.paper.relations import (
    CHILD,
    COREFERENT,
    PARENT,
    UNRELATED,
    class_weights,
    inconsistency,
    relations,
    sample_triples,
)
from tests.records import span_of

TEXT = "Het proces telde één zitting, met een pleidooi. Na de rechtszaak regende het."
TRIAL = Record(
    TEXT,
    events=tuple(Event(w, span_of(TEXT, w)) for w in ("proces", "zitting", "pleidooi", "rechtszaak", "regende")),
    event_chains=(EventChain(("proces", "rechtszaak")),),
    event_links=(Link("zitting", "proces", "part_whole"), Link("pleidooi", "zitting", "part_whole")),
)


def cost(*triples):
    return inconsistency(10 * torch.eye(4)[torch.tensor(triples)])


def test_a_part_of_a_part_is_a_part_of_every_mention_of_the_whole():
    assert relations(TRIAL) == [
        *(PARENT, PARENT, COREFERENT, UNRELATED),
        *(PARENT, CHILD, UNRELATED),
        *(CHILD, UNRELATED),
        UNRELATED,
    ]


def test_verdicts_that_agree_with_each_other_cost_nothing():
    between = dict(zip(combinations(range(5), 2), relations(TRIAL), strict=True))
    triples = [[between[pair] for pair in combinations(three, 2)] for three in combinations(range(5), 3)]
    assert cost(*triples) == pytest.approx(0, abs=0.01)


def test_a_parent_of_a_parent_must_be_called_a_parent():
    free = {third for third in range(4) if cost([PARENT, third, PARENT]) < 0.01}
    assert free == {PARENT}


def test_the_constraints_allow_just_the_ways_in_which_three_events_can_be_ordered():
    free = [labels for labels in product(range(4), repeat=3) if cost(labels) < 0.01]
    assert len(free) == 29  # The preorders on three things.


def test_training_sees_every_related_triple_and_few_with_an_unrelated_pair():
    labels = relations(TRIAL)
    triples = [[labels[row] for row in triple] for triple in sample_triples(labels, random.Random(0))]
    assert sorted(triple.count(UNRELATED) for triple in triples) == [0, 0, 0, 0, 2]
    assert not any(ab == bc == UNRELATED for ab, _, bc in triples)


def test_rare_relations_weigh_as_much_together_as_common_ones():
    labels = relations(TRIAL)
    totals = class_weights(labels) * torch.bincount(torch.tensor(labels))
    assert totals.tolist() == pytest.approx([2.5] * 4)
