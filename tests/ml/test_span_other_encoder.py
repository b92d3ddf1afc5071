"""The span layers on an encoder for which no starter and no grammar ship."""

import pytest

from corpus.errors import UserError
from corpus.record import LAYERS, Record
from corpus.validation import validate
from ml.core.model import Model
from ml.core.spans.syntax.analysis import GRAMMAR_FILE, Grammar, analyse
from ml.core.spans.syntax.eventness import Eventness
from ml.core.spans.syntax.kinds import KindClassifier
from ml.core.spans.syntax.parser import Parser
from ml.core.training import train
from ml.deriving.starter import dutch_clusters
from ml.proposing import SPAN_LAYERS, span_proposals
from ml.reading import make_reader
from tests.ml.habits import reports

RAW = Record("De aannemer zegt dat het dak lekt.")


@pytest.fixture(scope="module")
def reader(tiny_encoder, tmp_path_factory):
    return make_reader(encoder=tiny_encoder, home=tmp_path_factory.mktemp("encodings"))


@pytest.fixture(scope="module")
def saying(reader, tmp_path_factory):
    """A folder with heads for extents and actions only."""
    folder = tmp_path_factory.mktemp("model")
    learn, dev = reports("De wethouder", "Een getuige", "De politie", "Het parket"), reports("De minister")
    train(reader, ["extents", "actions"], learn, dev, folder, start=Model(reader))
    return folder


def test_heads_learn_without_a_grammar(reader, saying):
    [record] = Model(reader, saying).predict([RAW], ["extents", "actions"])
    [event] = record.events
    assert (event.span.of(RAW.text), event.action[0].of(RAW.text)) == ("De aannemer zegt", "zegt")


def test_trained_layers_suggest_while_the_others_have_only_a_starter_that_cannot_run(reader, saying):
    [proposal] = span_proposals(Model(reader, saying), RAW, LAYERS)
    assert proposal.steps[0].action


def test_every_span_layer_trains_and_gives_a_valid_record(reader, tmp_path):
    articles = dutch_clusters(held_out=True)[:2]
    assert not train(reader, SPAN_LAYERS, articles, articles[:1], tmp_path).skipped
    [record] = Model(reader, tmp_path).predict([Record(articles[0].text)], SPAN_LAYERS)
    validate(record)
    assert record.mentions
    assert all(event.action and event.prominence and event.sentiment and event.realis for event in record.events)


def test_a_model_folder_parses_with_its_own_grammar(reader, saying, tmp_path):
    def is_parsed(folder):
        return any(word.tag != "X" for word in analyse(Model(reader, folder).reader.read(RAW))[0].words)

    width = reader.read(RAW).encoding.states[0].numel()
    (tmp_path / "extents.json").write_bytes((saying / "extents.json").read_bytes())
    (tmp_path / GRAMMAR_FILE).write_text("half a download")
    with pytest.raises(UserError, match=r"the grammar .* cannot be loaded"):
        is_parsed(tmp_path)
    grammar = Grammar(Parser(width), KindClassifier(width), Eventness(width))
    grammar.save(tmp_path / GRAMMAR_FILE, encoder=reader.encoder.name)
    assert (is_parsed(saying), is_parsed(tmp_path)) == (False, True)
