import pytest

from corpus.models import Document
from tests.clusters.news import NEWS


@pytest.fixture(scope="module")
def tagger(tmp_path_factory):
    """A real token-classification model, whose weights are set so that it finds one word: rubbex."""
    import torch
    from transformers import BertConfig, BertForTokenClassification, BertTokenizer

    folder = tmp_path_factory.mktemp("tagger")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "rubbex"]
    BertTokenizer(vocab={word: at for at, word in enumerate(words)}, model_max_length=64).save_pretrained(folder)
    config = BertConfig(
        vocab_size=6, hidden_size=2, num_hidden_layers=0, num_attention_heads=1, id2label={0: "O", 1: "B-ORG"}
    )
    model = BertForTokenClassification(config)
    with torch.no_grad():
        model.bert.embeddings.word_embeddings.weight.copy_(torch.tensor([[9.0, 0]] * 5 + [[0, 9.0]]))
        model.classifier.weight.copy_(torch.eye(2))
    model.save_pretrained(folder)
    return str(folder)


def names_of(key):
    document = Document.objects.get(key=key)
    return [(name.span.of(document.text), name.type) for name in document.names]


def test_a_model_replaces_the_rules_but_not_the_names_that_were_given(tagger, settings, import_records, admin):
    long = {"id": "lang", "text": "Het regent in Gent. " * 60 + "Daarom sluit Rubbex."}
    import_records(long, NEWS["tielen-2"] | {"names": [{"span": [15, 21], "type": "loc"}]})
    settings.NAME_MODEL = tagger
    assert admin.build()["error"] is None
    assert names_of("lang") == [("Rubbex", "org")]
    assert names_of("tielen-2") == [("Tielen", "loc")]
    settings.NAME_MODEL = ""
    admin.build()
    assert ("Gent", None) in names_of("lang")


def test_a_folder_without_such_a_model_is_explained(settings, tmp_path, archive, admin):
    settings.NAME_MODEL = str(tmp_path)
    assert "cannot be used" in admin.build()["error"]
