from collections import defaultdict

from annotation_server import demo_project
from corpus.projects import ensure_project
from corpus.record import LAYERS
from exchange.jsonl import read_records
from tests.shared_data import ROOT

RECORDS = list(read_records(ROOT / "annotation_server/demo/articles.jsonl"))


def test_every_demo_article_says_that_it_is_invented_and_who_labelled_it():
    for record in RECORDS:
        assert record.source.endswith("(verzonnen)")
        assert record.extra["provenance"] == ("invented, model-labelled" if record.events else "invented")


def test_the_demo_has_a_story_done_twice_one_waiting_for_links_and_a_raw_one():
    stories = defaultdict(list)
    for record in RECORDS:
        stories[record.cluster].append(record)
    waiting, raw, double = stories.values()
    first, second = ([record for record in double if record.annotator == name] for name in ("model-a", "model-b"))
    assert all(record.layers == LAYERS for record in double)
    assert all(a.text == b.text and a.events != b.events for a, b in zip(first, second, strict=True))
    unfinished = [record for record in waiting if record.layers != LAYERS]
    assert unfinished
    assert all(record.events and not record.event_chains and record.approved is False for record in unfinished)
    assert not any(record.events for record in raw)


def test_a_project_that_happens_to_be_called_demo_is_not_opened_to_other_admins(client_as, import_records):
    own = ensure_project("demo")
    import_records({"id": "eigen", "text": "Dit bericht is vertrouwelijk."}, into=own)
    other_admin = client_as("admin")
    assert demo_project.install() is None
    assert other_admin.get("/api/v1/projects/demo").status_code == 404
    assert own.documents.count() == 1
