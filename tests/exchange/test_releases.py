"""Releases are frozen, complete about what they leave out, and never leak."""

import io
import json
import random
from hashlib import sha256
from zipfile import ZipFile

import pytest

from clusters.models import Cluster, ClusterMember
from corpus.models import Document
from tests.api import API, finished
from tests.exchange.files import read
from tests.records import bridge

SPLITS = ("train", "dev", "test")
WORDS = [
    "schip",
    "haven",
    "storm",
    "rechter",
    "fabriek",
    "school",
    "akkoord",
    "staking",
    "verkeer",
    "schade",
    "plan",
    "raad",
    "dijk",
    "markt",
    "trein",
]


def article(key, *, like=None, **changes):
    """Its text is its own, unless it is `like` another's."""
    rest = " ".join(random.Random(like or key).choices(WORDS, k=60))
    return bridge(id=key, text=f"{bridge()['text']} {rest} {key}.", cluster=key) | changes


class Download:
    def __init__(self, content):
        self.content = content
        with ZipFile(io.BytesIO(content)) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        self.records = {
            split: [json.loads(line) for line in self.files[f"{split}.jsonl"].splitlines()] for split in SPLITS
        }
        self.sides = {record["id"]: split for split, records in self.records.items() for record in records}
        self.left_out = {each["id"]: each["reason"] for each in json.loads(self.files["left-out.json"])}
        self.card = json.loads(self.files["card.json"])


@pytest.fixture
def download(curator):
    return lambda name: Download(curator.get(f"{API}/releases/{name}/download").getvalue())


@pytest.fixture
def release(curator, download):
    def make(name="v1", layers=("extents", "actions"), **more):
        job = finished(curator, curator.post(f"{API}/releases", {"name": name, "layers": layers, **more}))
        return download(name) if job["state"] == "done" else job["error"]

    return make


def test_a_release_takes_the_approved_curated_version_else_the_only_one(import_records, release):
    import_records(
        *(article("goud", annotator=name) for name in ("noor", "daan", "curated")),
        article("alleen", annotator="noor"),
        *(article("betwist", annotator=name) for name in ("noor", "daan")),
        *(article("bezig", annotator=name, approved=False) for name in ("noor", "curated")),
        article("half", layers=["extents"]),
        {"id": "rauw", "text": "Kort bericht."},
    )
    made = release()
    taken = {record["id"]: record["annotator"] for records in made.records.values() for record in records}
    assert taken == {"goud": "curated", "alleen": "noor"}
    assert sorted(made.left_out) == ["betwist", "bezig", "half", "rauw"]
    assert made.card["left_out"] == {"several_versions": 2, "unfinished": 1, "no_version": 1}


def test_a_release_never_changes_and_its_checksums_hold(import_records, release, download, curator):
    import_records(article("a"))
    first = release()
    import_records(article("b"))
    assert download("v1").content == first.content
    assert curator.get(f"{API}/releases/v1").json()["sha256"] == sha256(first.content).hexdigest()
    sums = dict(line.split()[::-1] for line in first.files.pop("SHA256SUMS").decode().splitlines())
    assert sums == {name: sha256(content).hexdigest() for name, content in first.files.items()}
    assert curator.post(f"{API}/releases", {"name": "v1", "layers": ["extents"]}).status_code == 409


def test_a_release_can_be_imported_as_it_is(import_records, release):
    import_records(article("a"), {"text": "Niemand heeft dit gelezen."})
    records, left = read({"v1.zip": release("v1").content})
    assert ([(each.id, each.split) for each in records], left) == ([("a", "train")], {})


def test_splits_are_the_clusters_own_and_later_releases_keep_them(import_records, release):
    import_records(article("vast", split="test"), article("buur", cluster="vast"))
    import_records(
        *(article(f"c{number}") for number in range(8)), *(article(f"los{number}", cluster=None) for number in range(8))
    )
    first = release().sides
    assert (first["vast"], first["buur"], set(first.values())) == ("test", "test", set(SPLITS))
    assert dict(Cluster.objects.values_list("name", "split")).items() <= first.items()
    Document.objects.filter(key="los0").delete()
    import_records(*(article(f"nieuw{number}", cluster=None) for number in range(5)), article("los0", cluster=None))
    assert first.items() <= release("v2").sides.items()


def test_a_document_never_changes_sides_by_changing_clusters(import_records, release):
    import_records(article("a", split="test"), article("b", split="train"))
    release()
    ClusterMember.objects.filter(document__key="a").update(cluster=Cluster.objects.get(name="b"))
    later = release("v2")
    assert (later.sides, "released in before" in later.left_out["a"]) == ({"b": "train"}, True)


def test_near_duplicates_are_never_on_two_sides(import_records, release):
    import_records(article("origineel", split="test"), article("ander", split="train"))
    release()
    import_records(article("kopie", like="origineel", cluster="ander"), article("los", like="origineel", cluster=None))
    later = release("v2")
    assert later.sides == {"origineel": "test", "los": "test", "ander": "train"}
    assert "near-duplicate" in later.left_out["kopie"]


def test_a_release_without_text_keeps_offsets_and_no_words(import_records, release):
    given = article(
        "a", notes=[{"id": "n1", "text": "De politie?"}], citaat="De politie sloot", title="Politie sluit brug"
    )
    import_records(given)
    made = release(with_text=False)
    (record,) = made.records["train"]
    assert (record["events"][0]["action"], record["text_sha256"]) == (
        [[11, 16], [33, 35]],
        sha256(given["text"].encode()).hexdigest(),
    )
    assert not any(b"olitie" in content for content in made.files.values())


def test_the_data_card_has_statistics_agreement_and_the_assisted_share(import_records, release):
    accepted = [bridge()["events"][0] | {"origin": "accepted"}]
    import_records(*(article("a", annotator=name) for name in ("noor", "daan")), article("a", events=accepted))
    made = release()
    assert (made.card["splits"]["train"]["events"], made.card["assisted_share"]) == (1, pytest.approx(1 / 3))
    assert {(*each["annotators"], each["value"]) for each in made.card["agreement"] if each["layer"] == "extents"} == {
        ("daan", "noor", 100)
    }
    assert "33.3% of the items began as a model's suggestion" in made.files["README.md"].decode()


def test_an_empty_release_is_refused_with_the_reasons(import_records, release, curator):
    import_records(article("a"))
    assert "1 because it has not finished the layers" in release(layers=["concepts"])
    assert curator.get(f"{API}/releases").json()["results"] == []


def test_gold_counts_as_blind_when_all_its_annotators_worked_blind(import_records, release):
    def versions(key, second):
        people = (("daan", True), ("noor", second), ("curated", None))
        return [article(key, annotator=name, blind=blind) for name, blind in people]

    import_records(*versions("blind", True), *versions("geholpen", False))
    made = release()
    blind = {record["id"]: record["blind"] for records in made.records.values() for record in records}
    assert blind == {"blind": True, "geholpen": False}
    assert sum(split["blind_documents"] for split in made.card["splits"].values()) == 1
