import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import F

from clusters import membership
from clusters.models import Cluster
from corpus.errors import Conflict
from corpus.models import Document, Project, Role
from corpus.people import set_role
from corpus.projects import ensure_project
from events.models import Event
from ml.models import ModelVersion
from tests.api import API, ok
from tests.editing import Editor, step
from tests.records import bridge
from tests.team.helpers import assign, visible
from tests.workers import run_waiting_jobs
from workflow import deleting
from workflow.deleting import KEPT_FOR, request_purge
from workflow.models import Deletion

LINKED = {
    "annotator": "noor",
    "layers": ["extents", "concepts"],
    "event_chains": [{"events": ["e1"], "concept": "c1"}],
    "concepts": [{"id": "c1", "label": "Afsluiting"}],
}


@pytest.fixture
def numbers(noor, import_records):
    import_records(bridge(**LINKED), bridge(id="a2", **LINKED), {"id": "los", "text": "Het zwembad opent."})
    assign(noor.user, Cluster.objects.get())
    return {"project": 0, "cluster": Cluster.objects.get().pk, "document": Document.objects.get(key="a1").pk}


def delete(admin, kind, number, confirm=True):
    return admin.post(f"{API}/delete", {"kind": kind, "number": number, "confirm": confirm})


def restore(client, deleted):
    return client.post(f"/api/v1/deleted/{deleted['id']}/restore")


@pytest.mark.parametrize(("kind", "left"), [("document", ["a2", "los"]), ("cluster", ["los"]), ("project", None)])
def test_deleting_work_asks_first_and_can_be_undone(admin, noor, numbers, exported, kind, left):
    before, work = exported(), ok(noor.get(f"{API}/my-work"))["results"][0]
    assert delete(admin, kind, numbers[kind], confirm=False).status_code == 409
    deleted = ok(delete(admin, kind, numbers[kind]), 201)
    if left:
        assert visible(admin) == [record["id"] for record in exported()] == left
    else:
        assert ok(admin.get("/api/v1/projects"))["results"] == []
    assert noor.get(f"{API}/documents/{numbers['document']}").status_code == 404
    assert ok(admin.get("/api/v1/deleted"))["results"] == [deleted]
    assert ok(noor.get("/api/v1/deleted"))["results"] == []
    assert restore(noor, deleted).status_code == 404
    assert ok(restore(admin, deleted)) == {"project": "nieuws"}
    assert exported() == before
    assert ok(noor.get(f"{API}/my-work"))["results"][0]["by_pass"] == work["by_pass"]


def test_what_holds_no_work_goes_without_a_question(admin, numbers):
    ok(delete(admin, "document", Document.objects.get(key="los").pk, confirm=False), 201)


def test_a_document_comes_back_unlinked_when_its_concept_has_gone(admin, noor, numbers, exported):
    deleted = ok(delete(admin, "document", numbers["document"]), 201)
    Editor(noor, f"{API}/clusters/{numbers['cluster']}/knowledge-base").do(step("delete_concept", id="c1"))
    ok(restore(admin, deleted))
    back = exported()[0]
    assert (back["cluster"], back["layers"], back["event_chains"], len(back["events"])) == ("brug", ["extents"], [], 1)


def test_restoring_overwrites_nothing(admin, numbers, import_records):
    document = ok(delete(admin, "document", numbers["document"]), 201)
    import_records({"id": "a1", "text": "Een nieuwe tekst."})
    assert "imported again" in ok(restore(admin, document), 409)["detail"]
    project = ok(delete(admin, "project", 0), 201)
    set_role(user=admin.user, project=ensure_project("nieuws"), role=Role.ADMIN)
    assert ok(restore(admin, project))["project"].startswith("nieuws-")
    assert visible(admin) == []


def test_after_thirty_days_it_is_gone_for_good(admin, numbers):
    document = ok(delete(admin, "document", numbers["document"]), 201)
    Deletion.objects.update(at=F("at") - KEPT_FOR)
    recent = ok(delete(admin, "cluster", numbers["cluster"]), 201)
    assert restore(admin, document).status_code == 404
    request_purge()
    run_waiting_jobs("purge")
    ok(restore(admin, recent))
    assert (Document.with_hidden.count(), Event.objects.count()) == (2, 1)


def test_a_purged_project_leaves_nothing(admin, project, numbers):
    model = ModelVersion(project=project, number=1, scores={}, skipped={})
    model.archive.save("v1.zip", ContentFile(b"gewichten"))
    for kind in ("document", "project"):
        ok(delete(admin, kind, numbers[kind]), 201)
    Deletion.objects.update(at=F("at") - KEPT_FOR)
    request_purge()
    run_waiting_jobs("purge")
    assert (Project.with_deleted.count(), Document.with_hidden.count(), Event.objects.count()) == (0, 0, 0)
    assert not default_storage.exists(model.archive.name)


def test_a_document_does_not_come_back_into_a_cluster_that_is_full(admin, numbers, monkeypatch):
    deleted = ok(delete(admin, "document", numbers["document"]), 201)
    monkeypatch.setattr(membership, "MAX_CLUSTER_DOCUMENTS", 1)
    assert "limit of 1 documents" in ok(restore(admin, deleted), 400)["detail"]
    assert ok(admin.get("/api/v1/deleted"))["results"] == [deleted]


def test_a_project_that_two_admins_delete_at_once_is_deleted_once(admin, project):
    ok(delete(admin, "project", 0), 201)
    with pytest.raises(Conflict):
        deleting.delete(subject=project, by=admin.user)


def test_a_document_comes_back_without_its_cluster_if_that_is_on_another_side_by_then(admin, numbers, exported):
    Document.objects.filter(key="a1").update(split="train")
    deleted = ok(delete(admin, "document", numbers["document"]), 201)
    Cluster.objects.update(split="test")
    ok(restore(admin, deleted))
    assert [(each["cluster"], each["split"]) for each in exported() if each["id"] == "a1"] == [(None, "train")]
