from itertools import product

import pytest
import torch

from corpus.record import Event, EventChain, Link, Record
from ml.core.paper.relations import CHILD, COREFERENT, PARENT, UNRELATED, inconsistency, relations
from tests.records import span_of

TEXT = "Het proces telde één zitting, met een pleidooi. Na de rechtszaak regende het."
TRIAL = Record(
    TEXT,
    events=tuple(Event(w, span_of(TEXT, w)) for w in ("proces", "zitting", "pleidooi", "rechtszaak", "regende")),
    event_chains=(EventChain(("proces", "rechtszaak")),),
    event_links=(Link("zitting", "proces", "part_whole"), Link("pleidooi", "zitting", "part_whole")),
)


def sure_of(labels):
    return 10 * torch.eye(4)[list(labels)]


def test_a_part_of_a_part_is_a_part_of_every_mention_of_the_whole():
    assert relations(TRIAL) == [
        *(PARENT, PARENT, COREFERENT, UNRELATED),
        *(PARENT, CHILD, UNRELATED),
        *(CHILD, UNRELATED),
        UNRELATED,
    ]


def test_verdicts_that_agree_with_each_other_cost_nothing():
    assert inconsistency(sure_of(relations(TRIAL)), 5) == pytest.approx(0, abs=0.01)


def test_a_parent_of_a_parent_must_be_called_a_parent():
    free = {third for third in range(4) if inconsistency(sure_of([PARENT, third, PARENT]), 3) < 0.01}
    assert free == {PARENT}


def test_the_constraints_allow_just_the_ways_in_which_three_events_can_be_ordered():
    free = [labels for labels in product(range(4), repeat=3) if inconsistency(sure_of(labels), 3) < 0.01]
    assert len(free) == 29  # The preorders on three things.
