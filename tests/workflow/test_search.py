import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import UserError
from corpus.models import Document
from corpus.projects import ensure_project
from workflow.search import concordance
from workflow.search.word_index import _words_in, documents_with
from workflow.search.words import WORD, Phrase, plain

ATTACK = "De hond viel maandag een fietser aan. Die werd eerder ook al aangevallen."


def event(text, key, extent, *action, **properties):
    def span(words):
        return [text.index(words), text.index(words) + len(words)]

    return {"id": key, "span": span(extent), "action": [span(words) for words in action], **properties}


def attack(key="a1", **more):
    events = [
        event(ATTACK, "e1", ATTACK[:36], "viel", "aan", prominence="main", sentiment="negative"),
        event(ATTACK, "e2", ATTACK[38:-1], "aangevallen", prominence="background", sentiment="negative"),
    ]
    chains = [{"events": ["e1"], "concept": "c1"}]
    concepts = [{"id": "c1", "label": "Aanval op een fietser"}]
    return {
        "id": key,
        "text": ATTACK,
        "cluster": "hond",
        "events": events,
        "event_chains": chains,
        "concepts": concepts,
    } | more


@pytest.fixture
def find(client_as):
    admin = client_as("admin")

    def run(client=admin, **query):
        hits, start = [], ""
        while start is not None:
            answer = client.get("/api/v1/projects/nieuws/search", query | {"start": start})
            assert answer.status_code == 200, answer.content
            hits, start = hits + answer.json()["results"], answer.json()["next"]
        return hits

    return run


def marked(hits):
    return ["".join(hit["passage"]["marked"][::2]) for hit in hits]


def test_a_word_is_found_in_its_sentence_with_the_event_whose_action_it_is(import_records, find):
    import_records(attack())
    (hit,) = find(words="VIEL")
    assert hit["passage"] == {"before": "De hond ", "marked": ["viel"], "after": " maandag een fietser aan."}
    assert [(each["id"], each["prominence"], each["concept"]) for each in hit["events"]] == [
        ("e1", "main", "Aanval op een fietser")
    ]


def test_a_word_that_is_no_action_is_found_with_the_role_of_its_shortest_mention(import_records, find):
    mentions = [
        {"id": "m1", "span": [0, 36], "role": "nonhuman", "subtype": "nominal"},
        {"id": "m2", "span": [21, 32], "role": "human", "subtype": "nominal"},
    ]
    import_records(attack(mentions=mentions))
    (hit,) = find(words="fietser")
    assert hit["mentions"] == [{"annotator": "curated", "words": "een fietser", "role": "human", "subtype": "nominal"}]
    assert [hit["mentions"] for word in ("viel", "eerder") for hit in find(words=word)] == [[], []]


def test_words_are_found_whatever_their_accents_and_soft_hyphens(import_records, find):
    decomposed = unicodedata.normalize("NFD", "België")
    text = f"🎉 Straße in {decomposed}, Bel\u00adgië en Belgie, geen Belgiëlei."
    import_records({"id": "a1", "text": text})
    assert [text[slice(*hit["span"])] for hit in find(words="belgië")] == [decomposed, "Bel\u00adgië", "Belgie"]


def test_several_words_must_stand_in_a_row_and_a_star_ends_a_beginning(import_records, find):
    import_records(attack(), {"id": "a2", "text": "Een hond en een fietsster. De bloedhond viel."})
    assert marked(find(words="hond viel")) == ["hond viel"]
    assert marked(find(words="een fiets*")) == ["een fietser", "een fietsster"]
    assert find(words="viel hond") == find(words="zwemmer") == []


@pytest.mark.parametrize("typed", ["aanvallen", "viel aan", "aangevallen"])
def test_an_action_is_found_by_its_lemma_also_when_split(import_records, find, typed):
    import_records(attack())
    assert marked(find(action=typed)) == ["vielaan", "aangevallen"]


def test_all_criteria_hold_for_one_and_the_same_event(import_records, find):
    import_records(attack())
    assert marked(find(sentiment="negative", prominence="background")) == ["aangevallen"]
    assert marked(find(concept="aanval op")) == marked(find(words="hond", sentiment="negative")) == ["vielaan"]
    assert find(words="hond", prominence="background") == find(sentiment="conflict") == []


def test_an_edit_is_found_at_once(import_records, client_as, find):
    import_records(attack())
    steps = [{"type": "update_event", "id": "e2", "sentiment": "conflict"}]
    edits = f"/api/v1/projects/nieuws/documents/{Document.objects.get().pk}/edits"
    assert client_as("curator").post(edits, {"version": 1, "key": "k", "steps": steps}).status_code == 200
    assert marked(find(sentiment="conflict")) == ["aangevallen"]
    assert marked(find(sentiment="negative")) == ["vielaan"]


@pytest.mark.parametrize("few", [0, 100])
@pytest.mark.parametrize("query", [{"words": "viel"}, {"action": "aanvallen"}, {"concept": "aanval"}])
def test_an_annotator_finds_only_their_own_documents_and_work(import_records, client_as, find, monkeypatch, query, few):
    monkeypatch.setattr(concordance, "_FEW", few)
    import_records(attack(annotator="noor"), attack(annotator="bram"), attack("a2", annotator="bram"))
    import_records(attack("elders", annotator="noor"), into=ensure_project("ander"))
    noor = client_as("annotator", "noor")

    def seen(hits):
        return {(hit["title"], each["annotator"]) for hit in hits for each in hit["events"] or [{"annotator": None}]}

    assert seen(find(noor, **query)) == {("a1", "noor")}
    assert seen(find(**query)) == {("a1", "noor"), ("a1", "bram"), ("a2", "bram")}
    assert noor.get("/api/v1/projects/nieuws/search", query | {"annotator": "bram"}).status_code == 403


@pytest.mark.parametrize(("seconds", "few"), [(0, 1), (10, 100)])
def test_pages_and_instalments_give_every_hit_once(import_records, find, monkeypatch, seconds, few):
    monkeypatch.setattr(concordance, "_FEW", few)
    monkeypatch.setattr(concordance, "_SECONDS", seconds)
    import_records(*(attack(f"a{number}") for number in range(5)))
    for query in ({"words": "aang*"}, {"action": "aanvallen"}):
        hits = find(limit=3, **query)
        assert len({(hit["document"], *hit["span"]) for hit in hits}) == len(hits) == (10 if "action" in query else 5)


def test_the_index_spares_reading_documents_without_the_word(import_records, project):
    import_records(*({"id": f"a{n}", "text": f"De brug van dorp{n} en streek{n % 300}."} for n in range(450)))
    ids = documents_with(Phrase.parse("brug streek120"), project_id=project.pk)
    assert [Document.objects.get(pk=pk).key for pk in ids] == ["a120", "a420"]


def test_nothing_of_a_refused_import_is_found(import_records, find):
    with pytest.raises(UserError):
        import_records(*({"id": f"a{n}", "text": "De brug."} for n in range(201)), {"text": 5})
    assert find(words="brug") == []


@pytest.mark.parametrize("query", [{}, {"words": "?!"}, {"words": "de*"}, {"sentiment": "boos"}])
def test_a_search_that_cannot_be_done_says_why(client_as, query):
    answer = client_as("reader").get("/api/v1/projects/nieuws/search", query)
    assert (answer.status_code, bool(answer.json()["detail"])) == (400, True)


@given(st.text(), st.text())
def test_a_hit_covers_the_word_whatever_stands_around_it(before, after):
    text = f"{before} Café {after}"
    assert "cafe" in [plain(span.of(text)) for span in Phrase.parse("cafe").find(text)]


@given(st.text(st.characters(codec="utf-8")))
def test_the_index_holds_every_word_that_a_search_can_find(text):
    assert _words_in(text) == {word.encode() for word in WORD.findall(plain(text))}
