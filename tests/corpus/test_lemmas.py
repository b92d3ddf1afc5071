import pytest

from corpus.lemmas import action_lemma, lemma
from tests.records import span_of


@pytest.mark.parametrize(
    ("text", "fragments", "expected"),
    [
        ("De hond viel de postbode aan.", ["viel", "aan"], "aanvallen"),
        ("De postbode is aangevallen.", ["aangevallen"], "aanvallen"),
        ("Toen de hond hem aanviel", ["aanviel"], "aanvallen"),
        ("Hij dreigde aan te vallen.", ["aan te vallen"], "aanvallen"),
        ("De finale vond zondag plaats.", ["vond", "plaats"], "plaatsvinden"),
        ("Hij verzette zich.", ["verzette zich"], "verzetten"),
        ("Zij ging in beroep.", ["ging in beroep"], "gaan in beroep"),
        ("Na de Arrestaties", ["de Arrestaties"], "arrestatie"),
        ("De bus reed door.", ["reed", "door"], "doorrijden"),
        ("Nou ...", ["..."], ""),
    ],
)
def test_an_action_has_one_lemma_however_it_is_split(text, fragments, expected):
    assert action_lemma(text, [span_of(text, fragment) for fragment in fragments]) == expected


def test_english_words_get_english_lemmas():
    assert (lemma("Arrested", "en"), lemma("sloot", "nl")) == ("arrest", "sluiten")
