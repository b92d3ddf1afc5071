import numpy as np
import pytest

from benchmarks.cluster_quality import cluster_quality, name_scores, read_labelled
from clusters.builder import build_clusters
from clusters.index import build_index
from clusters.settings import Settings
from clusters.terms import Article
from corpus.names import find_names, full_forms
from tests.clusters.news import NEWS
from tests.shared_data import SHARED, needs_shared


def index_of(*texts):
    return build_index(
        Article(key, text, full_forms(name.span.of(text) for name in find_names(text)))
        for key, text in enumerate(texts)
    )


def clusters_of(index, **settings):
    everything = np.ones(len(index.keys), bool)
    return build_clusters(index, Settings(**settings), unclustered=everything, originals=index.originals).clusters


@pytest.mark.parametrize("method", ["weighted", "count"])
def test_the_seed_decides_the_clusters(method):
    def draw(seed):
        return clusters_of(index_of(*(each["text"] for each in NEWS.values())), method=method, size=2, seed=seed)

    assert draw(1) == draw(1)
    assert draw(1) != draw(2)


def test_a_story_that_is_too_large_is_cut_evenly():
    index = index_of(*(each["text"] for each in NEWS.values()))
    assert [len(rows) for rows in clusters_of(index, size=3) if max(rows) < 4] == [2, 2]


def test_a_project_with_one_story_gives_one_cluster():
    index = index_of(*(each["text"] for key, each in NEWS.items() if key.startswith("tielen")))
    assert [sorted(rows) for rows in clusters_of(index)] == [[0, 1, 2, 3]]


@pytest.mark.parametrize("texts", [["Gent"], ["…", "?"], ["In Gent.", "In Gent."], ["de de de de", "x"]])
@pytest.mark.parametrize("method", ["weighted", "count"])
def test_next_to_no_text_gives_no_trouble(texts, method):
    assert all(len(rows) == 2 for rows in clusters_of(index_of(*texts), method=method))


def test_a_shortened_reprint_is_a_copy():
    whole = NEWS["tielen-1"]["text"]
    assert index_of(whole.partition(" Burgemeester")[0], whole).originals.tolist() == [1, 1]


def test_two_reports_to_one_template_are_no_copies():
    template = (
        "Bij een steekpartij in {} is zaterdagavond een man gewond geraakt. Hij is met onbekend letsel naar het "
        "ziekenhuis gebracht. De politie heeft nog niemand aangehouden en vraagt getuigen zich te melden."
    )
    assert index_of(template.format("Almelo"), template.format("Venlo")).originals.tolist() == [0, 1]


@needs_shared
def test_the_default_settings_meet_their_targets_on_ecb_plus():
    quality = cluster_quality(read_labelled(SHARED / "corpora/ecbplus/dev.jsonl"), Settings())
    assert quality.purity >= 0.92
    assert quality.coverage >= 0.90
    assert quality.mean_size >= 5


@needs_shared
def test_the_rules_find_nearly_every_name_of_the_dutch_leads():
    _, recall, _ = name_scores(read_labelled(SHARED / "corpora/meantime-nl/leads-train.jsonl"))["overlap"]
    assert recall >= 0.95
