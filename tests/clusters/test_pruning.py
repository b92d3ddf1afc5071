import pytest

from clusters.models import Candidate, Cluster
from corpus.errors import UserError
from corpus.models import Document, Job
from corpus.projects import ensure_project
from tests.clusters.news import NEWS, STORIES
from tests.editing import editors, step
from tests.team.helpers import assign
from workflow.deleting import delete
from workflow.edits import edit_annotation
from workflow.steps.types import SetConcept
from workflow.store.loading import with_clusters

TIELEN, OOSTERZELE, PROCES = STORIES


@pytest.fixture
def linked(import_records):
    """Two clusters, and in one of them an article whose event noor has linked to a concept."""
    work = {
        "annotator": "noor",
        "layers": ["extents", "concepts"],
        "events": [{"id": "e1", "span": [6, 11]}],
        "event_chains": [{"events": ["e1"], "concept": "c1"}],
        "concepts": [{"id": "c1", "label": "Brand bij Rubbex"}],
    }
    import_records(
        NEWS["tielen-1"] | {"cluster": "tielen"} | work,
        NEWS["tielen-2"] | {"cluster": "tielen"},
        NEWS["oosterzele-1"] | {"cluster": "oosterzele"},
    )


def test_the_weakest_member_comes_first_and_each_shows_its_shared_names(built, admin):
    admin.edit("move", "wieler", to=admin.home("tielen-1"))
    weakest, *others = admin.detail("tielen-1")["members"]
    assert (weakest["id"], weakest["shared_names"]) == ("wieler", ["België"])
    assert all({"Rubbex", "Tielen"} <= set(member["shared_names"][:4]) for member in others)


def test_a_near_miss_is_shown_with_the_cluster_that_it_is_in(built, admin):
    nearest = admin.detail("tielen-1")["outsiders"][0]
    assert nearest["id"] in OOSTERZELE
    assert nearest["cluster_number"] == admin.home("oosterzele-1")


def test_search_finds_outsiders_by_all_words(built, admin):
    assert [each["id"] for each in admin.detail("tielen-1", search="rubens veiling")["outsiders"]] == ["museum"]


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (lambda admin: admin.edit("move", "tielen-1", to=None), [TIELEN - {"tielen-1"}, PROCES, OOSTERZELE]),
        (lambda admin: admin.edit("move", "proces-1", to=None), [TIELEN, {"proces-2", "proces-3"}, OOSTERZELE]),
        (
            lambda admin: admin.edit("move", "weer", "tielen-1", to=admin.home("oosterzele-1")),
            [OOSTERZELE | {"weer", "tielen-1"}, TIELEN - {"tielen-1"}, PROCES],
        ),
        (
            lambda admin: admin.edit("split", "tielen-3", "tielen-4"),
            [{"tielen-3", "tielen-4"}, {"tielen-1", "tielen-2"}, PROCES, OOSTERZELE],
        ),
        (
            lambda admin: admin.edit("merge", cluster=admin.home("oosterzele-1"), into=admin.home("tielen-1")),
            [TIELEN | OOSTERZELE, PROCES],
        ),
    ],
    ids=["remove", "remove with its copy", "add and move", "split", "merge"],
)
def test_each_step_can_be_undone(built, admin, exported, step, expected):
    before = exported()
    edited = step(admin)
    assert admin.groups() == expected
    assert admin.get()["count"] == len(expected)
    assert admin.undo(edited).status_code == 200
    assert exported() == before
    assert admin.undo(edited).status_code == 409


def test_a_step_that_a_later_one_depends_on_is_not_undone(built, admin):
    first = admin.edit("move", "tielen-1", to=admin.home("proces-1"))
    admin.edit("move", "tielen-1", to=None)
    assert "moved again" in admin.undo(first).json()["detail"]


def test_a_removed_article_is_not_offered_back(built, admin):
    admin.edit("move", "tielen-1", to=None)
    assert admin.job("offers")["result"]["offers"] == 0


def test_an_import_does_not_undo_pruning(built, admin, exported, import_records):
    before = exported()
    admin.edit("move", "tielen-1", to=None)
    import_records(*before)
    assert TIELEN - {"tielen-1"} in admin.groups()


def test_a_name_is_unique_among_the_clusters_that_have_articles(built, admin):
    fire, trial = admin.home("tielen-1"), admin.home("proces-1")
    admin.edit("rename", cluster=fire, name="Brand")
    admin.edit("rename", cluster=trial, name=" Brand ", status=400)
    admin.edit("rename", cluster=trial, name=" ", status=400)
    admin.edit("merge", cluster=fire, into=trial)
    admin.edit("rename", cluster=trial, name="Brand")
    assert [each["name"] for each in admin.get(name="brand")["results"] if each["number"] == trial] == ["Brand"]


def test_moving_an_article_with_concept_links_asks_first(linked, admin, exported):
    before = exported()
    refusal = admin.edit("move", "tielen-1", to=admin.home("oosterzele-1"), status=409)
    assert [(each["annotator"], each["concepts"]) for each in refusal["unlinks"]] == [("noor", ["Brand bij Rubbex"])]
    assert exported() == before


def test_a_confirmed_move_unlinks_and_reopens_the_concepts_until_it_is_undone(linked, admin, exported):
    before = exported()
    edited = admin.edit("move", "tielen-1", to=admin.home("oosterzele-1"), confirm=True)
    moved = exported()[0]
    assert (moved["cluster"], moved["layers"], moved["event_chains"]) == ("oosterzele", ["extents"], [])
    assert admin.undo(edited).status_code == 200
    assert exported() == before


def test_a_merge_takes_assignments_along_and_its_undo_takes_them_back(linked, admin, client_as, exported):
    source, target = Cluster.objects.get(name="tielen"), Cluster.objects.get(name="oosterzele")
    assign(client_as("annotator").user, source)
    edited = admin.edit("merge", cluster=source.pk, into=target.pk, confirm=True)
    assert target.assignments.exists()
    assert {each["cluster"] for each in exported()} == {"oosterzele"}
    admin.undo(edited)
    assert source.assignments.exists()


def test_approval_gives_a_split_that_stays(built, admin):
    cluster = admin.home("tielen-1")
    admin.undo(admin.edit("approve", cluster=cluster))
    summary = admin.detail("tielen-1")["summary"]
    assert (summary["approved"], summary["split"]) == (False, "train")


def test_splits_follow_their_shares(import_records, admin):
    import_records(*({"id": str(n), "cluster": str(n), "text": f"Bericht {n}."} for n in range(20)))
    for cluster in Cluster.objects.all():
        admin.edit("approve", cluster=cluster.pk)
    assert [Cluster.objects.filter(split=split).count() for split in ("train", "dev", "test")] == [14, 3, 3]


def test_near_duplicates_never_land_on_two_sides(built, admin):
    Cluster.objects.filter(pk=admin.home("proces-1")).update(split="test")
    admin.edit("move", "herdruk", to=admin.home("tielen-1"))
    admin.edit("approve", cluster=admin.home("tielen-1"))
    assert admin.detail("tielen-1")["summary"]["split"] == "test"
    admin.edit("approve", cluster=admin.home("oosterzele-1"))
    refusal = admin.edit("move", "herdruk", to=admin.home("oosterzele-1"), status=400)
    assert "near-duplicate 'proces-1' is in test" in refusal["detail"]


def test_undoing_a_move_takes_no_article_that_was_annotated_since_to_another_side(linked, admin):
    Cluster.objects.filter(name="tielen").update(split="test")
    Cluster.objects.filter(name="oosterzele").update(split="train")
    moved = admin.edit("move", "tielen-2", to=admin.home("oosterzele-1"))
    editors(admin.client)[1].do({"type": "add_event", "id": "e1", "span": [0, 5]})
    refusal = admin.undo(moved)
    assert (refusal.status_code, admin.home("tielen-2")) == (400, admin.home("oosterzele-1"))
    assert "two splits" in refusal.json()["detail"]


def test_an_annotated_article_keeps_its_side(linked, admin):
    Cluster.objects.filter(name="tielen").update(split="train")
    Cluster.objects.filter(name="oosterzele").update(split="test")
    admin.edit("move", "tielen-1", to=admin.home("oosterzele-1"), confirm=True, status=400)
    admin.edit("move", "tielen-2", to=admin.home("oosterzele-1"))


def test_a_mark_that_was_taken_away_stays_away(built, admin, import_records):
    admin.edit("not_a_copy", "herdruk")
    import_records({"id": "nieuw", "text": "In Gent opent een zwembad."})
    admin.build()
    assert Document.objects.get(key="herdruk").duplicate_of is None


def test_a_cluster_holds_at_most_500_documents(import_records, admin):
    import_records(*({"id": str(n), "cluster": "vol", "text": f"Bericht {n}."} for n in range(500)), NEWS["weer"])
    assert "limit of 500" in admin.edit("move", "weer", to=admin.home("0"), status=400)["detail"]


def test_another_projects_articles_and_clusters_are_out_of_reach(built, admin, import_records):
    import_records({"id": "elders", "cluster": "elders", "text": "Bericht."}, into=ensure_project("ander"))
    admin.edit("move", "elders", to=admin.home("tielen-1"), status=404)
    admin.edit("move", "weer", to=admin.home("elders"), status=404)


def test_a_deleted_article_is_no_near_miss_and_no_undo_brings_it_back(built, admin):
    removed = admin.edit("move", "oosterzele-1", to=None)
    delete(subject=Document.objects.get(key="oosterzele-1"), by=admin.client.user)
    assert "oosterzele-1" not in [each["id"] for each in admin.detail("tielen-1")["outsiders"]]
    assert "deleted since" in admin.undo(removed).json()["detail"]


def test_an_undo_leaves_what_later_steps_did_to_the_same_article(linked, admin):
    Cluster.objects.filter(name="tielen").update(split="test")
    Cluster.objects.filter(name="oosterzele").update(split="train")
    declined = admin.edit("decline", "tielen-1", cluster=admin.home("oosterzele-1"))
    admin.edit("move", "tielen-1", to=None, confirm=True)
    assert admin.undo(declined).status_code == 200
    assert list(Candidate.objects.values_list("cluster__name", "declined")) == [("tielen", True)]
    admin.edit("move", "tielen-1", to=admin.home("oosterzele-1"), status=400)


def test_undoing_a_move_brings_back_no_mark_that_was_taken_away_since(built, admin):
    removed = admin.edit("move", "herdruk", to=None)
    admin.edit("not_a_copy", "herdruk")
    assert admin.undo(removed).status_code == 200
    assert Document.objects.get(key="herdruk").duplicate_of is None


def test_an_article_that_a_model_has_learnt_from_since_its_move_keeps_that_side(linked, admin, project):
    Cluster.objects.filter(name="oosterzele").update(split="train")
    moved = admin.edit("move", "tielen-1", to=admin.home("oosterzele-1"), confirm=True)
    Job.objects.create(kind="train", project=project, state="done")
    assert admin.undo(moved).status_code == 200
    assert Document.objects.get(key="tielen-1").split == "train"


def test_an_assignment_that_is_merged_into_a_test_cluster_turns_blind(linked, admin, client_as):
    Cluster.objects.filter(name="tielen").update(split="test")
    assignment = assign(client_as("annotator").user, Cluster.objects.get(name="oosterzele"))
    admin.edit("merge", cluster=assignment.cluster_id, into=admin.home("tielen-1"))
    assignment.refresh_from_db()
    assert assignment.blind


def test_a_cluster_that_gets_an_assignment_by_a_merge_gets_a_split(linked, admin, client_as):
    assign(client_as("annotator").user, Cluster.objects.get(name="oosterzele"))
    admin.edit("merge", cluster=admin.home("oosterzele-1"), into=admin.home("tielen-1"))
    assert admin.detail("tielen-1")["summary"]["split"] == "train"


def test_an_edit_that_waited_for_a_move_links_no_concept_of_the_old_cluster(linked, admin, client_as):
    noor = client_as("annotator", "noor")
    (editor,) = editors(noor)
    version = editor.do(step("set_concept", event="e1", concept=None), step("reopen_layers", layers=["concepts"]))
    as_read = with_clusters(Document.objects.all()).get(key="tielen-1")
    admin.edit("move", "tielen-1", to=admin.home("oosterzele-1"))
    link = SetConcept("e1", "c1")
    with pytest.raises(UserError, match="no concept c1"):
        edit_annotation(
            document=as_read,
            annotator=noor.user,
            by=noor.user,
            version=version,
            key="k",
            steps=[link],
        )
