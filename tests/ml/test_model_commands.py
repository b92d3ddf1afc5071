"""`train`, `predict`, `score` and `paper`, on an encoder with random weights."""

import json
import shutil
from dataclasses import replace

import pytest

from coreference.scores import score_layer
from corpus.record import Link
from exchange.jsonl import read_records, write_lines
from ml.core.links.concepts import ConceptHead
from ml.core.links.events import EventHead
from ml.core.links.fitting import Schedule
from ml.core.links.story_features import cluster_table
from ml.core.links.validation import fit_parts, hold_out
from ml.core.model import Model
from ml.core.training import evaluate, train
from ml.link_starter import Sourced, finish, starter_parts
from ml.paper import first_events
from ml.reading import make_reader
from tests.commands import run_command
from tests.shared_data import ROOT, SHARED, needs_shared

DUTCH = ROOT / "ml" / "data" / "dutch"
LAYERS = "entity_coreference,event_coreference,complex_events,concepts"
STORM = list(read_records(DUTCH / "storm.jsonl"))
FINAL = list(read_records(DUTCH / "bekerfinale.jsonl"))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def samenloop(tiny_encoder, home):
    def run(*arguments, encoder=tiny_encoder, status=0):
        result = run_command(*arguments, status=status, SAMENLOOP_HOME=str(home), SAMENLOOP_ENCODER=encoder)
        return result.stderr if status else result.stdout

    return run


@pytest.fixture(scope="module")
def model(samenloop, home):
    files = [DUTCH / "schietpartij.jsonl", DUTCH / "treinongeval.jsonl"]
    samenloop("train", "--layers", LAYERS, "--train", *files, "--dev", DUTCH / "storm.jsonl", "-o", home / "model")
    return home / "model"


@pytest.fixture
def file_of(tmp_path):
    def write(records, name="given"):
        (tmp_path / name).write_bytes(b"".join(write_lines(records)))
        return tmp_path / name

    return write


@pytest.fixture
def predict(samenloop, model, file_of, tmp_path):
    def run(records, layers=LAYERS, source=model):
        samenloop("predict", file_of(records), "--layers", layers, "--model", source, "-o", tmp_path / "out")
        return list(read_records(tmp_path / "out"))

    return run


def test_a_trained_model_scores_on_its_dev_file_what_its_card_says(samenloop, model, predict, file_of):
    card = json.loads((model / "entity_coreference.json").read_text())
    predicted = file_of(predict(STORM, "entity_coreference"), "predicted")
    scores = json.loads(samenloop("score", DUTCH / "storm.jsonl", predicted, "--layers", LAYERS, "--json"))
    assert card["documents"] == 12
    assert 50 < scores["entity_coreference"]["conll_f1"] == pytest.approx(card["score"], abs=1)
    assert scores["concepts"]["conll_f1"] == 100


def test_predict_marks_its_work_finishes_nothing_and_leaves_the_rest(predict):
    predicted = predict(STORM, "entity_coreference")
    chains = [chain for record in predicted for chain in record.entity_chains]
    assert chains
    assert all(chain.origin == "model" and 0 < chain.score <= 1 for chain in chains)
    for given, found in zip(STORM, predicted, strict=True):
        assert set(given.layers) - set(found.layers) == {"entity_coreference"}
        assert replace(found, entity_chains=given.entity_chains, layers=given.layers) == given


def test_predict_never_looks_at_the_answers(predict):
    blank = [replace(each, entity_chains=(), event_chains=(), complex_events=(), concepts=()) for each in STORM]
    assert predict(blank) == predict(STORM)


def test_concepts_are_predicted_per_cluster_however_the_file_is_ordered(predict):
    mixed = predict([record for pair in zip(STORM, FINAL, strict=True) for record in pair])
    assert mixed[::2] == predict(STORM)
    used = [{concept.id for concept in record.concepts} for record in mixed[::2]]
    assert len(set().union(*used)) < sum(map(len, used))


def test_predicting_concepts_keeps_finished_chains(predict):
    for given, found in zip(STORM, predict(STORM, "concepts"), strict=True):
        assert set(found.partition("event_coreference")) == set(given.partition("event_coreference"))


def test_a_model_can_be_given_as_a_zip(predict, model, tmp_path):
    archive = shutil.make_archive(tmp_path / "model", "zip", model)
    assert predict(STORM[:1], source=archive) == predict(STORM[:1])


def test_a_missing_mismatched_or_damaged_model_is_named(samenloop, model, tmp_path, tiny_encoder):
    arguments = ["predict", DUTCH / "storm.jsonl", "--layers", "concepts", "-o", tmp_path / "out", "--model"]
    assert "nowhere" in samenloop(*arguments, tmp_path / "nowhere", status=1)
    assert f"{tiny_encoder}, not on /other" in samenloop(*arguments, model, encoder="/other", status=1)
    damaged = shutil.copytree(model, tmp_path / "damaged")
    (damaged / "concepts.safetensors").write_bytes(b"half")
    assert "concepts.safetensors" in samenloop(*arguments, damaged, status=1)
    (damaged / "concepts.json").write_text('{"encoder": "x", "settings": {}, "score": "hoog"}')
    assert "concepts.json does not describe a model" in samenloop(*arguments, damaged, status=1)
    assert not (tmp_path / "out").exists()


def test_training_starts_from_a_zip_and_names_a_head_that_does_not_fit(samenloop, model, file_of, tmp_path):
    other = shutil.copytree(model, tmp_path / "other")
    (other / "concepts.json").write_text('{"encoder": "robbert", "settings": {}}')
    few = file_of([replace(STORM[0], event_chains=())])
    files = ["--train", few, "--dev", few, "-o", tmp_path / "new", "--start", shutil.make_archive(other, "zip", other)]
    said = samenloop("train", "--layers", "concepts", *files, status=1)
    assert "concepts starts from nothing: its head is for the encoder robbert" in said


def test_score_names_the_record_or_layer_that_is_wrong(samenloop, file_of):
    def refusal(gold, predicted, layers="concepts", status=1):
        return samenloop("score", file_of(gold, "gold"), file_of(predicted), "--layers", layers, status=status)

    assert "lacks record storm-2" in refusal(STORM, STORM[:1])
    assert "storm-1 has another text" in refusal(STORM[:1], [replace(STORM[0], text=STORM[0].text + " Meer.")])
    assert "more than once" in refusal(STORM[:1], STORM[:1] * 2)
    assert "nothing to score" in refusal([replace(STORM[0], layers=())], STORM)
    assert "no layer 'chains'" in refusal(STORM, STORM, "chains", status=2)


def test_too_little_data_says_how_much_is_missing(samenloop, file_of, tmp_path):
    few = file_of([replace(STORM[0], complex_events=())])
    arguments = ["train", "--layers", "complex_events", "--train", few, "--dev", few, "-o", tmp_path / "model"]
    assert "5 more" in samenloop(*arguments, status=1)


def test_a_head_that_does_not_beat_the_baseline_suggests_nothing(model, tiny_encoder, home, tmp_path):
    folder = shutil.copytree(model, tmp_path / "model")
    card = json.loads((folder / "entity_coreference.json").read_text())
    reader, records = make_reader(encoder=tiny_encoder, home=home), [replace(each, entity_chains=()) for each in STORM]
    for score, suggests in ((61, True), (60, False)):
        (folder / "entity_coreference.json").write_text(json.dumps(card | {"score": score, "baseline": 60}))
        loaded = Model(reader, folder)
        assert any(loaded.suggest_links(each, layers=["entity_coreference"]) for each in records) == suggests


def test_a_model_for_another_encoder_suggests_without_the_starters_heads(model, tiny_encoder, home, tmp_path):
    for suffix in ("json", "safetensors"):
        shutil.copy(model / f"entity_coreference.{suffix}", tmp_path)
    loaded = Model(make_reader(encoder=tiny_encoder, home=home), tmp_path)
    assert loaded.suggest_links(STORM[0], layers=["event_coreference"]) == []


def test_a_head_from_before_a_feature_was_added_still_predicts_and_learns(tiny_encoder, home, tmp_path, monkeypatch):
    def shorter(items, space):
        table = cluster_table(items, space)
        return replace(table, items=table.items[:, :36], pairs=table.pairs[:, :68])

    reader = make_reader(encoder=tiny_encoder, home=home)
    monkeypatch.setattr(ConceptHead, "schedule", Schedule(epochs=1, least_steps=0))
    with monkeypatch.context() as released:
        released.setattr(ConceptHead, "table", staticmethod(shorter))
        train(reader, ["concepts"], STORM[:2], STORM[2:4], tmp_path / "old")
        expected = list(Model(reader, tmp_path / "old").predict(FINAL, ["concepts"]))
    old = Model(reader, tmp_path / "old")
    assert list(old.predict(FINAL, ["concepts"])) == expected
    newer = train(reader, ["concepts"], STORM[:2], STORM[2:4], tmp_path / "new", start=old)
    assert newer.cards["concepts"].settings["sizes"][1:] == [36, 68]


def test_going_on_from_a_model_leaves_it_alone_and_a_cancelled_run_writes_nothing(model, tiny_encoder, home, tmp_path):
    start, layers = Model(make_reader(encoder=tiny_encoder, home=home), model), ["event_coreference"]
    before = evaluate(start, STORM, layers)

    def cancel(share):
        if share > 0.6:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        train(start.reader, layers, FINAL, STORM, tmp_path / "cancelled", start=start, progress=cancel)
    assert not (tmp_path / "cancelled").exists()
    assert train(start.reader, layers, FINAL, STORM, tmp_path / "next", start=start).cards["event_coreference"].score
    assert evaluate(start, STORM, layers) == before


def test_cross_validation_gives_figures_for_each_source_beside_its_baselines(tiny_encoder, home, monkeypatch):
    monkeypatch.setattr(EventHead, "schedule", Schedule(epochs=1, least_steps=0))
    sourced = [Sourced("storm", number % 2, record) for number, record in enumerate(STORM[:4])]
    sourced.append(Sourced("final", 0, first_events(FINAL[0], 2)))
    space, parts = starter_parts(EventHead, make_reader(encoder=tiny_encoder, home=home), sourced)
    folds = [hold_out(EventHead, space, parts, fold, seed=0) for fold in (0, 1)]
    assert [sorted(fold) for fold in folds] == [[0, 2, 4], [1, 3]]
    card = finish(fit_parts(EventHead, space, parts, seed=0), parts, [folds[0] | folds[1]], encoder=tiny_encoder)
    alone = score_layer([(each, replace(each, event_chains=())) for each in STORM[:4]], "event_coreference")
    assert card.figures["storm"]["no links"]["mean"] == alone["conll_f1"]
    assert card.figures["storm"]["calibration of groups"]


@pytest.fixture
def small_corpus(file_of):
    def with_parts(record):
        chain = {event: own[0] for own in record.partition("event_coreference") for event in own}
        groups = [group.events for group in record.complex_events]
        parts = [(part, own[0]) for own in groups for part in own if chain[part] != chain[own[0]]]
        return replace(record, event_links=tuple(Link(*ends, "part_whole") for ends in parts[:1]))

    return file_of([with_parts(first_events(record, 6)) for record in STORM[:4]], "small")


def test_the_pair_form_is_trained_and_used_like_any_model(samenloop, predict, small_corpus, tmp_path):
    files = ["--train", small_corpus, "--dev", small_corpus, "-o", tmp_path / "pair"]
    samenloop("train", "--layers", "complex_events", "--system", "contextrl-pair", "--epochs", 1, *files)
    path = tmp_path / "pair" / "complex_events.json"
    card = json.loads(path.read_text())
    assert card["settings"]["system"] == "contextrl-pair"
    # One epoch on random weights teaches nothing, but at a threshold of 0 any verdicts join all events.
    path.write_text(json.dumps(card | {"settings": card["settings"] | {"threshold": 0}}))
    for record in predict(read_records(small_corpus), "complex_events", tmp_path / "pair"):
        assert [(len(group.events), group.origin) for group in record.complex_events] == [(6, "model")]


def test_the_tables_have_a_row_for_each_system(samenloop, small_corpus):
    tables = samenloop("paper", "--train", small_corpus, "--dev", small_corpus, "--frozen", "--epochs", 1)
    for system in ("Subevent graph", "SC", "PRL", "ContextRL, pair form", "ContextRL, encoded once"):
        assert tables.count(f"| {system} ") == 2


@needs_shared
def test_table_1_has_the_papers_counts(samenloop):
    hieve = SHARED / "corpora" / "hieve"
    table = samenloop("paper", "--train", hieve / "train.jsonl", "--dev", hieve / "dev.jsonl", "--counts-only")
    rows = [line.replace("|", " ").split()[:4] for line in table.splitlines()]
    assert ["Train", "60", "38124", "121"] in rows
    assert ["Dev", "20", "13810", "44"] in rows
