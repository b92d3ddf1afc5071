import numpy as np
import pytest
import torch
from scipy.spatial.distance import squareform
from scipy.special import expit

from ml.core.links.calibration import Choice, calibrated, concept_chances, fit_calibration, fit_concept_chances
from ml.core.links.events import EventHead
from ml.core.links.reliability import Outcome, group_outcomes, reliability, suggestion_outcomes
from ml.core.links.table import Table


def test_calibration_mends_an_overconfident_network():
    random = np.random.default_rng(0)
    true_logits = random.normal(0, 2, 20_000)
    weights = fit_calibration([(3 * true_logits + 1.5, random.random(20_000) < expit(true_logits))], {})
    assert calibrated(3 * true_logits + 1.5, weights) == pytest.approx(expit(true_logits), abs=0.03)


def test_calibration_learns_from_many_tables_that_a_likely_pair_among_few_is_less_often_right():
    random = np.random.default_rng(0)
    dense, sparse = np.repeat([1.0, -5], [100, 100]), np.repeat([1.0, -5], [100, 3000])
    tables = [(own, random.random(len(own)) < (own > 0) * right) for own, right in [(dense, 0.8), (sparse, 0.4)] * 10]
    many, few = fit_calibration(tables, {}), fit_calibration(tables[:4], {})
    assert (calibrated(dense, many)[0], calibrated(sparse, many)[0]) == pytest.approx((0.8, 0.4), abs=0.05)
    assert calibrated(dense, few)[0] == calibrated(sparse, few)[0]


def test_a_few_pairs_barely_move_the_calibration_that_a_head_had():
    start = {"slope": 0.5, "shift": -1, "bend": 0, "density": 0.3}
    weights = fit_calibration([(np.array([2.0, -2, -3]), np.array([True, False, False]))], start)
    assert weights == pytest.approx(start, abs=0.1)
    assert weights["density"] == 0.3


def test_two_concepts_that_fit_equally_well_share_the_chance():
    (alone,) = concept_chances(Choice(np.array([0.95]), np.array([1])), {})
    rivals = concept_chances(Choice(np.array([0.95, 0.95, 0]), np.array([1, 1, 1])), {})
    assert alone > 0.9
    assert rivals == pytest.approx([0.5, 0.5, 0], abs=0.01)


def test_the_chances_of_concepts_are_learned_from_which_was_right():
    random, true = np.random.default_rng(0), {"concept slope": 1, "concept shift": -0.5, "concept size": 1}
    asked = []
    for count in random.integers(1, 6, 4000):
        choice = Choice(random.random(count) ** 2, random.integers(1, 8, count))
        odds = np.r_[choice.means / (1 - choice.means) * np.exp(-0.5) * choice.sizes, 1]
        asked.append((choice, np.arange(count) == random.choice(count + 1, p=odds / odds.sum())))
    assert fit_concept_chances(asked, {}) == pytest.approx(true, abs=0.2)


def test_a_chain_is_measured_by_the_links_that_are_shown_and_a_group_by_all_its_pairs():
    table = Table.of(torch.zeros(4, 1), {"english": [0] * 4}, {"any": torch.zeros(4, 4)}).labelled("aabb")
    head = EventHead(states=[1, 1], shape={}, sizes=[1, 1, 1], tuning={})
    chances, groups = squareform([0.9, 0.2, 0.1, 0.6, 0.1, 0.2]), [[0, 1, 2, 3]]
    assert list(suggestion_outcomes(head, chances, table, groups)) == [(0.9, True), (0.6, False)]
    assert list(group_outcomes(chances, table, groups)) == [pytest.approx((0.35, 2 / 6))]


def test_an_interval_is_wider_when_scores_go_wrong_by_the_document():
    (mixed,) = reliability([[Outcome(0.85, 1), Outcome(0.85, 0)] * 10] * 10)
    (by_document,) = reliability([[Outcome(0.85, 1)] * 20, [Outcome(0.85, 0)] * 20] * 5)
    assert mixed == {"count": 200, "score": 0.85, "right": 0.5, "low": 0.5, "high": 0.5}
    assert by_document["low"] < 0.3 < by_document["right"] < 0.7 < by_document["high"]


def test_a_head_with_only_a_slope_and_a_shift_keeps_its_chances():
    logits = np.array([-2.0, 3.0])
    assert calibrated(logits, {"slope": 0.5, "shift": -1}) == pytest.approx(expit(logits / 2 - 1))
