import pytest

from clusters.models import Cluster
from corpus.jobs import cancel
from corpus.models import Document, Job
from tests.clusters.news import NEWS, STORIES
from tests.commands import run_command
from workflow import cluster_building

TIELEN, OOSTERZELE, PROCES = STORIES


def left_out(report):
    return {each["reason"]: each["examples"] for each in report["left"]}


def test_two_fires_that_read_alike_are_two_clusters_and_a_country_glues_nothing(admin, built):
    assert admin.groups() == [TIELEN, PROCES, OOSTERZELE]


def test_what_is_left_out_is_explained(built):
    assert left_out(built) == {"no_match": ["wieler", "museum"], "no_names": ["weer"]}


def test_a_reprint_is_marked_as_a_copy_of_the_earlier_article(built, exported):
    assert {each["id"]: each["duplicate_of"] for each in exported() if each.get("duplicate_of")} == {
        "herdruk": "proces-1"
    }


def test_a_copy_never_takes_the_place_of_another_article(archive, admin):
    report = admin.build(size=3, centre="proces-1")["result"]
    assert admin.groups() == [PROCES - {"herdruk"}]
    assert left_out(report)["copy"] == ["herdruk"]


def test_an_original_stays_the_original_when_an_earlier_copy_arrives(built, admin, import_records):
    import_records(NEWS["proces-1"] | {"id": "eerder", "published": "2026-01-01"})
    admin.build()
    assert Document.objects.get(key="eerder").duplicate_of == "proces-1"
    assert Document.objects.get(key="proces-1").duplicate_of is None


def test_the_plain_count_glues_by_any_shared_name(archive, admin):
    admin.build(method="count", least_overlap=1, centre="wieler")
    assert admin.groups() == [{"wieler", "tielen-1", "oosterzele-1", "proces-1", "herdruk"}]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"least_sources": 2}, [TIELEN, PROCES]),
        ({"least_size": 4}, [TIELEN]),
        ({"centre": "oosterzele-2"}, [OOSTERZELE]),
        ({"centre": "tielen-1", "window_days": 2}, [{"tielen-1", "tielen-2"}]),
        ({"least_overlap": 9}, []),
    ],
)
def test_settings_narrow_what_is_built(archive, admin, settings, expected):
    admin.build(**settings)
    assert admin.groups() == expected


def test_the_number_of_clusters_can_be_set(archive, admin):
    report = admin.build(count=2)["result"]
    assert len(admin.groups()) == 2
    assert "not_drawn" in left_out(report)


def test_names_that_come_with_a_record_win(import_records, admin):
    import_records(*(record | {"names": []} for record in NEWS.values()))
    assert left_out(admin.build()["result"]).keys() == {"no_names", "copy"}


@pytest.mark.parametrize(
    ("centre", "cause"),
    [("weer", "has no names"), ("herdruk", "near-duplicate"), ("nergens", "no article with the id")],
)
def test_a_centre_that_cannot_be_one_is_refused_with_the_reason(archive, admin, centre, cause):
    assert cause in admin.build(centre=centre)["error"]


@pytest.mark.parametrize("settings", [{"size": 1}, {"size": 501}, {"seed": -1}, {"least_sources": 11}, {"method": "x"}])
def test_impossible_settings_are_refused_at_once(admin, settings):
    assert admin.post("builds", {"settings": settings}).status_code == 400


def test_an_empty_project_is_explained(admin):
    assert "no articles yet" in admin.build()["error"]


def test_a_trial_shows_clusters_and_stores_none(archive, admin):
    admin.build(trial=True)
    sample = admin.get("/status")["job"]["report"]["sample"]
    assert sorted(({member["id"] for member in each["members"]} for each in sample), key=max) == [
        OOSTERZELE,
        PROCES,
        TIELEN,
    ]
    assert not Cluster.objects.exists()


def test_a_rebuild_touches_no_cluster_that_is_approved_or_edited(built, admin):
    admin.edit("approve", cluster=admin.home("oosterzele-1"))
    admin.edit("rename", cluster=admin.home("proces-1"), name="Delta Invest")
    assert admin.build(size=2, replace=True)["result"]["replaced"] == 1
    assert [len(group) for group in admin.groups()] == [2, 2, 4, 3]


def test_a_rebuild_that_yields_nothing_keeps_what_there_is(built, admin):
    admin.build(least_overlap=9, replace=True)
    assert len(admin.groups()) == 3


def test_a_build_that_is_cancelled_at_the_last_moment_changes_nothing(built, admin, monkeypatch):
    headlines = cluster_building._headlines

    def cancel_first(keys):
        cancel(Job.objects.latest("pk"))
        return headlines(keys)

    monkeypatch.setattr(cluster_building, "_headlines", cancel_first)
    assert admin.build(size=2, replace=True)["state"] == "cancelled"
    assert admin.groups() == [TIELEN, PROCES, OOSTERZELE]


def test_a_build_that_crashes_while_storing_changes_nothing(built, admin, monkeypatch):
    monkeypatch.setattr(cluster_building, "_MEMBERS", None)
    assert admin.build(size=2, replace=True)["state"] == "failed"
    assert admin.groups() == [TIELEN, PROCES, OOSTERZELE]
    assert Cluster.objects.count() == 3


def test_a_new_article_is_offered_to_its_cluster_until_it_is_declined(import_records, admin):
    import_records(*(record for key, record in NEWS.items() if key != "tielen-4"))
    admin.build()
    import_records(NEWS["tielen-4"])
    assert admin.job("offers")["result"] == {"offers": 1, "offered_to": 1}
    assert [each["id"] for each in admin.detail("tielen-1")["outsiders"] if each["offered"]] == ["tielen-4"]
    assert [each["size"] for each in admin.get(show="offers")["results"]] == [3]
    admin.edit("decline", "tielen-4", cluster=admin.home("tielen-1"))
    assert admin.job("offers")["result"]["offers"] == 0


def test_only_an_admin_builds_and_prunes(client_as):
    for path in ("builds", "offers", "edits", "edits/1/undo"):
        assert client_as("curator").post(f"/api/v1/projects/nieuws/clusters/{path}", {}).status_code == 403


def test_the_command_clusters_and_explains(archive):
    said = run_command("cluster", "--project", "nieuws", "--seed", 3).stdout
    assert "3 clusters for 11 of the 14 articles" in said
    assert "1 without names to match on (such as weer)" in said
