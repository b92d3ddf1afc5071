import json
import re
from collections import defaultdict
from dataclasses import replace

import pytest

from coreference.scores import Scores, compare, compare_concepts, compare_groups, score_layer
from corpus.record import Event, EventChain, Record
from tests.records import span_of
from tests.shared_data import SHARED, needs_shared

CASES = SHARED / "corpora" / "scorer-cases"
TEXT = "De brand brak maandag uit. Het vuur woedde uren. De brandweer bluste het."


def read_conll(path):
    entities, opened = {}, defaultdict(list)
    rows = [line.split() for line in path.read_text().splitlines() if line.strip() and not line.startswith("#")]
    for position, row in enumerate(rows):
        for opens, entity, closes in re.findall(r"(\(?)(\d+)(\)?)", row[-1]):
            if opens:
                opened[entity].append(position)
                entities.setdefault(entity, [])
            if closes:
                entities[entity].append((opened[entity].pop(), position))
    return list(entities.values())


def annotated(ids, *chains, **fields):
    spans = [span_of(TEXT, words) for words in ("brand", "vuur", "bluste")]
    events = tuple(Event(name, span, (span,)) for name, span in zip(ids, spans, strict=True))
    return Record(TEXT, events=events, event_chains=chains, **fields)


@needs_shared
def test_every_case_scores_as_in_the_reference_scorer():
    cases = [json.loads(line) for line in (CASES / "expected.jsonl").read_text().splitlines()]
    assert len(cases) == 36
    for case in cases:
        name = case.pop("response")
        figures = compare(read_conll(CASES / case.pop("key")), read_conll(CASES / name)).figures()
        for metric, expected in case.items():
            found = {part: (figures[f"{metric}_{part}"] or 0) / 100 for part in expected}
            assert found == pytest.approx(expected, abs=1e-4), (name, metric)


def test_lea_weighs_each_entity_by_its_size():
    lea = compare(["abc", "defg"], ["ab", "cd", "fghi"]).lea.ratio
    assert lea.recall == pytest.approx((3 * 1 / 3 + 4 * 1 / 6) / 7)
    assert lea.precision == pytest.approx((2 * 1 + 2 * 0 + 4 * 1 / 6) / 8)


def test_a_singleton_counts_for_lea_only_if_both_sides_leave_it_alone():
    assert compare(["a", "b", "c"], ["a", "bc"]).lea.ratio.recall == pytest.approx(1 / 3)


def test_counts_are_summed_before_they_are_divided():
    total = compare(["abcd"], ["abcd"]) + compare(["ef"], ["e", "f"])
    assert total.muc.ratio.recall == 3 / 4


def test_nothing_to_score_is_not_a_score_of_zero():
    assert Scores().conll_f1 is None
    assert compare(["a", "b"], ["a", "b"]).figures()["muc_f1"] is None
    assert compare(["a", "b"], ["a", "b"]).conll_f1 == 1


def test_singletons_can_be_left_out():
    assert compare(["ab", "c"], ["ab", "d"]).conll_f1 < 1
    assert compare(["ab", "c"], ["ab", "d"], singletons=False).conll_f1 == 1


def test_events_are_aligned_by_their_action_and_not_by_their_id():
    key = annotated("abc", EventChain(("a", "b")))
    assert compare_groups(key, annotated("cba", EventChain(("c", "b"))), "event_coreference").conll_f1 == 1
    assert compare_groups(key, annotated("cba", EventChain(("a", "b"))), "event_coreference").muc.ratio.f1 == 0


def test_concepts_join_documents_whatever_they_are_called():
    key = [annotated("abc", EventChain(("a",), "brand"))] * 2
    renamed = [annotated("abc", EventChain(("a",), "c7"))] * 2
    apart = [renamed[0], annotated("abc", EventChain(("a",), "c8"))]
    assert compare_concepts(key, renamed).conll_f1 == 1
    assert compare_concepts(key, apart).links.ratio.recall == 0


def test_a_concept_does_not_reach_beyond_its_cluster():
    first = annotated("abc", EventChain(("a", "b"), "c1"), cluster="haven")
    second = replace(first, cluster="school")
    other_name = replace(second, event_chains=(EventChain(("a", "b"), "c2"),))
    assert score_layer([(first, first), (second, other_name)], "concepts")["conll_f1"] == 100


def test_a_whole_corpus_can_be_one_partition():
    mentions = range(60_000)
    key = [mentions[start : start + 3] for start in mentions[::3]]
    response = [mentions[start : start + 2] for start in mentions[::2]]
    assert compare(key, response).ceafm.ratio.f1 == pytest.approx(2 / 3)
