from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings

from coreference.scores import layer_scores
from corpus.record import LAYERS
from corpus.record_json import record_from_json
from tests import strategies
from tests.agreement.versions import CLOSING, CLOSURE, HINDERING, MENTIONS, demo_versions, event, mention, version
from workflow.agreement.coefficients import cohens_kappa, krippendorffs_alpha
from workflow.agreement.comparison import Comparison
from workflow.agreement.differences import differences
from workflow.agreement.report import AgreementTally
from workflow.agreement.results import is_coefficient


def report(*documents):
    tally = AgreementTally()
    for versions in documents:
        tally.add([record_from_json(each) if isinstance(each, dict) else each for each in versions])
    return tally.report()


def layers(*documents):
    return report(*documents).pairs[0].layers


def confusion(first, second):
    values = sorted({*first, *second})
    table = np.zeros((len(values), len(values)))
    for one, other in zip(first, second, strict=True):
        table[values.index(one), values.index(other)] += 1
    return table


def test_kappa_is_that_of_cohens_own_example():
    # Cohen (1960), A Coefficient of Agreement for Nominal Scales, table 2.
    assert cohens_kappa(np.array([[88.0, 14, 18], [10, 40, 10], [2, 6, 12]])) == pytest.approx(0.492, abs=5e-4)


@pytest.mark.parametrize(
    ("first", "second", "alpha"), [("0100000010", "1110010000", 0.095), ("aabbdcccedda", "babbbccceddd", 0.692)]
)
def test_alpha_is_that_of_krippendorffs_own_examples(first, second, alpha):
    # Krippendorff (2011), Computing Krippendorff's Alpha-Reliability, the two examples with two observers.
    assert krippendorffs_alpha(confusion(first, second)) == pytest.approx(alpha, abs=5e-4)


@settings(max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(strategies.records())
def test_a_version_agrees_fully_with_itself(record):
    record = replace(record, layers=LAYERS)
    first, second = replace(record, annotator="daan"), replace(record, annotator="noor")
    found = layers([first, second])
    for layer in LAYERS:
        for measure, value in found[layer].measures().items():
            assert value in (None, 1 if is_coefficient(measure) else 100), (layer, measure)
        assert differences([Comparison(first, second)], layer) == []
    assert found["extents"].f1 == found["concepts"].conll_f1 == (100 if record.events else None)


def test_nothing_to_compare_is_neither_zero_nor_one():
    found = layers([version("daan"), version("noor", layers=["extents", "realis", "entity_coreference"])])
    assert list(found) == ["extents", "realis", "entity_coreference"]
    assert found["entity_coreference"].part_whole_f1 is None
    assert (found["realis"].observed, found["realis"].kappa, found["realis"].alpha) == (100, None, None)


def test_a_span_with_other_edges_counts_by_overlap_only():
    shorter = event("e1", "sloot maandag de brug af", "sloot", arguments=["m1", "m2", "m3"])
    found = layers([version("daan"), version("noor", events=[shorter, CLOSURE, HINDERING])])
    for layer in ("extents", "actions"):
        assert (found[layer].f1, found[layer].overlap_f1) == (66.6667, 100)
    assert found["event_coreference"].conll_f1 == found["arguments"].f1 == 100


def test_chains_are_scored_over_the_mentions_that_both_have():
    more = version("noor", mentions=[*MENTIONS, mention("m5", "het verkeer")])
    found = layers([version("daan"), more])["entity_coreference"]
    assert (found.conll_f1, found.counts["aligned"]) == (100, 4)
    assert found.conll_f1_all_mentions == pytest.approx((100 + 800 / 9 + 600 / 7) / 3, abs=0.01)


def test_singletons_flatter_a_chain_score():
    found = layers([version("daan"), version("noor", entity_chains=[])])["entity_coreference"]
    assert (found.conll_f1_without_singletons, found.muc_f1, found.bcub_f1) == (0, 0, 85.7143)


def test_chain_scores_are_the_scorers_when_both_have_the_same_mentions():
    originals = [record_from_json(each) for each in demo_versions() if each["annotator"] == "model-a"]
    pairs = [
        (
            each,
            replace(each, annotator="noor", entity_chains=each.entity_chains[1:], event_chains=each.event_chains[2:]),
        )
        for each in originals
    ]
    found = layers(*pairs)
    for layer in ("entity_coreference", "event_coreference", "concepts"):
        expected = layer_scores(pairs, layer).figures()
        for measure in ("conll_f1", "muc_f1", "bcub_f1", "ceafe_f1", "lea_f1"):
            assert getattr(found[layer], measure) == pytest.approx(expected[measure], abs=0.011)
    low, high = found["event_coreference"].intervals["conll_f1"]
    assert low < found["event_coreference"].conll_f1 < high
    assert found["concepts"].intervals == {}, "one cluster cannot be resampled"


def test_a_typed_link_is_between_chains_and_has_a_direction():
    def linked(name, source, target):
        return version(name, entity_links=[{"source": source, "target": target, "type": "part_whole"}])

    assert layers([linked("daan", "m1", "m3"), linked("noor", "m1", "m4")])["entity_coreference"].part_whole_f1 == 100
    assert layers([linked("daan", "m1", "m3"), linked("noor", "m3", "m1")])["entity_coreference"].part_whole_f1 == 0


def test_blind_and_assisted_work_are_reported_apart():
    other = version("noor", id="a2", blind=False, events=[CLOSING, CLOSURE, HINDERING | {"sentiment": "neutral"}])
    blind = [version("daan", blind=True), version("noor", blind=True)]
    (pair,) = report(blind, [version("daan", id="a2", blind=True), other]).pairs
    assert [work["sentiment"].observed for work in (pair.blind, pair.assisted, pair.layers)] == [100, 66.6667, 83.3333]
    assert pair.assisted["sentiment"].confusion["sentiment"].table[1] == [0, 0, 1, 0]


def test_three_annotators_are_three_pairs_and_the_curated_version_is_none():
    found = report([version(name) for name in ("noor", "curated", "daan", "lien")])
    assert [pair.annotators for pair in found.pairs] == [["daan", "lien"], ["daan", "noor"], ["lien", "noor"]]
    assert found.pooled.layers["extents"].counts["exact"] == 9
    assert list(found.pooled.layers["sentiment"].measures()) == ["alpha", "observed"]
