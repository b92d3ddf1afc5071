"""Scoring the span layers, and the parts of the heads that need no encoder."""

from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from corpus.record import Mention
from ml.core.spans.scores import score_arguments, score_events, score_property
from ml.core.spans.syntax.parser import best_tree
from ml.core.spans.syntax.tree import ROOT
from ml.deriving.examples import marked_up
from tests.records import span_of

GOLD = marked_up("[De politie *sloot* de brug *af* na [een *aanvaring*]-]=.")


def test_half_an_action_counts_for_overlap_but_not_as_exact():
    figures = score_events([(GOLD, marked_up("[De politie *sloot* de brug af na een aanvaring]=."))], "actions")
    assert (figures["f1"], figures["overlap_precision"], figures["overlap_recall"]) == (0, 100, 50)


def test_one_gold_action_cannot_make_two_predictions_right():
    twice = marked_up("[De politie *sloot*]= de brug [*af*]= na een aanvaring.")
    assert score_events([(GOLD, twice)], "actions")["overlap_precision"] == 50


def test_an_action_is_the_same_in_one_fragment_or_two():
    one, two = (marked_up(f"[De zaak {action}]=.") for action in ("*ging door*", "*ging* *door*"))
    assert score_events([(one, two)], "actions")["f1"] == 100


def test_nothing_to_score_is_no_figure_rather_than_zero():
    empty = marked_up("De brug is dicht.")
    assert score_events([(empty, empty)], "extents")["f1"] is None
    assert score_property([(empty, empty)], "realis")["macro_f1"] is None


def with_argument(role, *, of):
    events = tuple(replace(each, arguments=("m",) if number == of else ()) for number, each in enumerate(GOLD.events))
    return replace(GOLD, events=events, mentions=(Mention("m", span_of(GOLD.text, "de brug"), role),))


def test_an_argument_must_be_on_the_right_event_and_in_the_right_role():
    gold = with_argument("nonhuman", of=1)
    wrong_role, wrong_event = (
        score_arguments([(gold, each)], "arguments")
        for each in (with_argument("location", of=1), with_argument("nonhuman", of=0))
    )
    assert (wrong_role["span_f1"], wrong_role["f1"], wrong_event["span_f1"]) == (100, 0, 0)


def test_always_giving_the_usual_value_scores_low_on_a_property():
    neutral = replace(GOLD, events=tuple(replace(event, sentiment="neutral") for event in GOLD.events))
    figures = score_property([(GOLD, neutral)], "sentiment")
    assert (figures["accuracy"], round(figures["macro_f1"])) == (50, 33)


@given(st.integers(1, 12).flatmap(lambda n: arrays(np.float32, (n, n), elements=st.floats(-9, 9, width=32))))
def test_the_parser_never_gives_a_cycle(scores):
    heads = best_tree(scores)
    for word in range(len(heads)):
        for _ in heads:
            word = word if word == ROOT else heads[word]
        assert word == ROOT
