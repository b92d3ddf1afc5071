"""The jobs that suggest and retrain, on the real encoder."""

import json

import pytest

from corpus.models import Job
from events.models import Annotation
from ml.learning import retraining
from ml.learning.material import records_to_learn_from
from tests.api import finished
from tests.commands import run_command
from tests.editing import editors, step
from tests.ml.habits import PLACES, article, habit_of
from tests.records import bridge
from tests.workers import run_waiting_jobs

MODELS = "/api/v1/projects/nieuws/models"


def train(admin):
    return finished(admin, admin.post(f"{MODELS}/train"))


def test_models_learn_from_one_version_of_each_document_and_never_from_test_clusters(project, import_records):
    import_records(
        article("Veldhoek", "train", annotator="noor", layers=["sentiment", "actions"]),
        article("Veldhoek", "train", annotator="curated"),
        article("Molenrade", "train", annotator="curated", approved=False),
        article("Molenrade", "train", annotator="noor", layers=["sentiment", "actions"]),
        article("Zevenbeek", "train", layers=[]),
        article("Oosterwaal", "test"),
        article("Lindeveen", "dev"),
    )
    assert [(record.id, record.annotator) for record in records_to_learn_from(project, "train")] == [
        ("Veldhoek", "curated"),
        ("Molenrade", "noor"),
    ]


def test_models_learn_from_no_near_duplicate_of_an_article_that_is_held_out(project, import_records):
    import_records(
        article("Veldhoek", "test"),
        article("Molenrade", "train", duplicate_of="Veldhoek"),
        article("Zevenbeek", "train"),
        article("Oosterwaal", "dev", duplicate_of="Zevenbeek"),
        article("Lindeveen", "train"),
        article("Duinkerk", "train", duplicate_of="Lindeveen"),
    )
    learnt = {split: [record.id for record in records_to_learn_from(project, split)] for split in ("train", "dev")}
    assert learnt == {"train": ["Lindeveen", "Duinkerk"], "dev": ["Oosterwaal"]}


def test_too_little_data_says_what_is_missing(admin, import_records):
    import_records(article("Veldhoek", "train"))
    job = train(admin)
    assert (job["state"], "There are 1 and 0" in job["error"]) == ("failed", True)


@pytest.mark.encoder
def test_a_version_that_has_learnt_the_projects_habit_goes_live_and_can_be_rolled_back(admin, import_records, tmp_path):
    import_records(*habit_of(PLACES[:6]), *(article(place, "dev") for place in PLACES[6:]))
    assert train(admin)["result"] == {"version": 1, "live": True}
    scores = admin.get(MODELS).json()["versions"][0]["scores"]["sentiment"]
    assert scores["score"] > scores["previous"]

    unlabelled = article("Nieuwdam", "test", layers=["extents", "actions"])
    unlabelled["events"] = [event | {"sentiment": None} for event in unlabelled["events"]]
    import_records(unlabelled)
    editor = editors(admin)[-1]
    editor.client.post(f"{editor.href}/suggest")
    run_waiting_jobs("suggest")
    offered = {
        (each["model"], step.get("sentiment")) for each in editor.read()["suggestions"] for step in each["steps"]
    }
    assert {("v1", "conflict"), ("v1", "positive")} <= offered

    (tmp_path / "v1.zip").write_bytes(admin.get(f"{MODELS}/1/download").getvalue())
    (tmp_path / "in.jsonl").write_text(json.dumps(unlabelled))
    predict = ["predict", tmp_path / "in.jsonl", "--layers", "sentiment", "--model", tmp_path / "v1.zip"]
    run_command(*predict, "-o", tmp_path / "out.jsonl")
    assert [event["sentiment"] for event in json.loads((tmp_path / "out.jsonl").read_text())["events"]] == [
        "conflict",
        "positive",
    ]

    assert train(admin)["result"] == {"version": 2, "live": False}
    assert admin.get(MODELS).json()["live"] == 1
    assert admin.patch(MODELS, {"live": 2}).status_code == 400
    admin.patch(MODELS, {"live": None})
    assert admin.get(MODELS).json()["live"] is None


@pytest.mark.encoder
def test_a_training_that_is_cancelled_at_the_last_moment_leaves_the_live_model(admin, import_records, monkeypatch):
    import_records(*habit_of(PLACES[:6]), *(article(place, "dev") for place in PLACES[6:]))
    assemble = retraining._assemble

    def cancelled_meanwhile(*arguments, **options):
        admin.post(f"/api/v1/jobs/{Job.objects.get(kind='train').pk}/cancel")
        return assemble(*arguments, **options)

    monkeypatch.setattr(retraining, "_assemble", cancelled_meanwhile)
    assert train(admin)["state"] == "cancelled"
    assert (admin.get(MODELS).json()["live"], admin.get(MODELS).json()["versions"]) == (None, [])


def test_training_starts_by_itself_after_enough_finished_documents_blind_ones_too(admin, import_records):
    import_records(*(article(place, "train", layers=[], blind=True) for place in PLACES[:2]), article(PLACES[2], "dev"))
    admin.patch(MODELS, {"train_after": 2})
    for editor, expected in zip(editors(admin), (0, 1), strict=False):
        editor.do(step("finish_layers", layers=["sentiment"]))
        run_waiting_jobs("consider_training")
        assert Job.objects.filter(kind="train").count() == expected


@pytest.mark.encoder
def test_bulk_preannotation_suggests_and_annotates_nothing(admin, import_records, exported):
    import_records({"id": "kaal", "text": bridge()["text"], "language": "nl"})
    before = exported()
    admin.post("/api/v1/projects/nieuws/preannotate")
    run_waiting_jobs("preannotate")
    (editor,) = editors(admin)
    assert ("add_event", [0, 35]) in [
        (each["steps"][0]["type"], each["steps"][0].get("span")) for each in editor.read()["suggestions"]
    ]
    assert exported() == before

    admin.patch(MODELS, {"silenced": ["extents"]})
    admin.post(f"{editor.href}/suggest")
    run_waiting_jobs("suggest")
    assert editor.read()["suggestions"] == []
    assert Annotation.objects.get().version == 0


@pytest.mark.encoder
def test_an_event_that_an_uploaded_prediction_offers_is_not_offered_twice(admin, import_records):
    event = {"id": "e1", "span": [0, 35], "origin": "model", "score": 0.9}
    import_records({"id": "kaal", "text": bridge()["text"], "language": "nl", "events": [event]})
    (editor,) = editors(admin)
    editor.client.post(f"{editor.href}/suggest")
    run_waiting_jobs("suggest")
    offers = [each for each in editor.read()["suggestions"] if each["steps"][0].get("span") == [0, 35]]
    assert [each["model"] for each in offers] == ["imported"]
