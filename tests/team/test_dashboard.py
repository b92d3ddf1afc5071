from datetime import timedelta

import pytest
from django.utils import timezone

from corpus.record import LAYERS
from tests.api import API, ok
from tests.editing import editors, step
from tests.records import bridge
from tests.team.helpers import assign, finish_all
from tests.workers import run_waiting_jobs
from workflow.dashboard import service
from workflow.models import Change


def figures(client):
    return ok(client.get(f"{API}/dashboard"))["figures"]


def linked(key, **changes):
    """Three events: a chain of two that has a concept, and one on its own."""
    events = [
        {"id": "e1", "span": [0, 35], "prominence": "main"},
        {"id": "e2", "span": [37, 50], "prominence": "main"},
        {"id": "e3", "span": [37, 65], "prominence": "background"},
    ]
    chains = [{"events": ["e1", "e2"], "concept": "c1"}]
    return bridge(id=key, layers=LAYERS, events=events, event_chains=chains) | changes


def test_nothing_to_measure_is_null(admin):
    shown = figures(admin)
    assert shown["forecast"] == {"articles_left": 0, "articles_per_day": None, "finish": None}
    assert shown["total"]["minutes_per_article"] is None
    assert shown["corpus"]["event_chains"]["mean_length"] is None


def test_progress_follows_the_work_and_projects_its_end(admin, noor, piet, clusters):
    assign(noor.user, clusters["brand"])
    assign(piet.user, clusters["brug"])
    assert figures(admin)["total"]["untouched"] == 3
    finish_all(noor)
    editors(piet)[0].do(step("finish_layers", layers=["extents"]))
    shown = figures(admin)
    assert [(each["done"], each["due"]) for each in shown["passes"]] == [(2, 3), (1, 3), (1, 3), (1, 3), (1, 3)]
    assert [(p["name"], p["finished"], p["started"], p["untouched"]) for p in shown["people"]] == [
        ("noor", 1, 0, 0),
        ("piet", 0, 1, 1),
    ]
    assert {each["name"]: each["share"] for each in shown["clusters"]} == {"brand": 1, "brug": 0.1}
    in_two_days = str(timezone.now().date() + timedelta(days=2))
    assert shown["forecast"] == {"articles_left": 2, "articles_per_day": pytest.approx(1.2), "finish": in_two_days}


def test_active_time_leaves_out_breaks_and_counts_no_minute_twice(admin, noor, clusters):
    assign(noor.user, clusters["brug"])
    first, second = editors(noor)
    start = timezone.now() - timedelta(days=1)
    for minute, editor in [(0, first), (2, second), (3, first), (60, first), (64, second)]:
        editor.do(step("finish_layers", layers=LAYERS))
        Change.objects.filter(pk=Change.objects.latest("pk").pk).update(at=start + timedelta(minutes=minute))
        shown = figures(admin)["total"]
    assert (shown["active_hours"], shown["minutes_per_article"]) == pytest.approx((7 / 60, 3.5))
    assert figures(admin)["times"][0] == {"minutes": 0, "articles": 2}


def test_statistics_take_one_version_of_each_document_and_only_finished_layers(admin, import_records):
    import_records(linked("a"), linked("b"), linked("a", annotator="noor"), linked("c", layers=["extents"]))
    corpus = figures(admin)["corpus"]
    assert (corpus["documents"], corpus["events"], corpus["finished"]["prominence"]) == (3, 9, 2)
    assert corpus["labels"]["prominence"] == {"main": 4, "background": 2}
    assert corpus["event_chains"] == {"lengths": {"1": 2, "2": 2}, "chains": 2, "singletons": 2, "mean_length": 2}
    assert corpus["concepts"]["lengths"] == {"1": 2, "2": 1}


def test_a_large_project_gets_the_same_figures_from_a_job(admin, import_records, monkeypatch):
    import_records(linked("a"), linked("b"))
    with monkeypatch.context() as patch:
        patch.setattr(service, "MOST_ADDED", 1)
        assert ok(admin.get(f"{API}/dashboard")) == {
            "figures": None,
            "counted_at": None,
            "refreshing": True,
            "error": None,
        }
        run_waiting_jobs("dashboard")
        counted = ok(admin.get(f"{API}/dashboard"))
    assert not counted["refreshing"]
    assert counted["figures"] == figures(admin)
