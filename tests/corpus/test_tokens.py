import pytest

from corpus.lemmas import action_lemma, lemma
from corpus.quotations import find_quotations
from corpus.record import Span
from corpus.tokens import fold, tokenize
from tests.records import span_of


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Zo'n 1.200,50 euro, om 14:30.", "Zo'n 1.200,50 euro , om 14:30 ."),
        ("Dhr. J.P. Maes (CD&V) o.a. in 's-Hertogenbosch", "Dhr. J.P. Maes ( CD&V ) o.a. in 's-Hertogenbosch"),
        ("De oud-minister zei: 'stop'...", "De oud-minister zei : ' stop ' ..."),
        ("cafe\u0301 brand\u00adweer\r\nkwam\u2028snel", "cafe\u0301 brand\u00adweer kwam snel"),
        ("feest👨‍👩‍👧👍🏽🇧🇪🇳🇱!", "feest 👨‍👩‍👧 👍🏽 🇧🇪 🇳🇱 !"),
        ("Zie https://debode.nl/a?b=1, of debode.nl.", "Zie https://debode.nl/a?b=1 , of debode.nl ."),
    ],
)
def test_a_token_is_never_cut_inside_a_word_number_or_emoji(text, tokens):
    assert [span.of(text) for span in tokenize(text)] == tokens.split(" ")


def test_tokens_of_a_stretch_keep_the_offsets_of_the_text():
    assert tokenize("De brug is dicht", Span(3, 10)) == [Span(3, 7), Span(8, 10)]


def test_spellings_of_one_word_fold_together():
    assert fold("Cafe\u0301\u00adbaas") == fold("CAFÉBAAS") == "cafébaas"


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


@pytest.mark.parametrize(
    "marked",
    [
        '<"Ik ga. Nu."> Hij zei: <"Blijf">.',
        "<‘Zo’n feest zie je ’s avonds nooit’>, zei Thomas’ moeder.",
        "<„Het is ‘klaar’ nu”>, zei ze.",
        "<,, Dit verzin je niet. ''> De zaal lachte.",
        "Ze vond het <‘heel erg‘> en ging.",
        "In de jaren '90 reed hij 's nachts in oma's auto.",
        'Een "vergeten teken.\n\nDe rest is <"gewoon">.',
        '<"Eerste alinea.>\n\n<"Tweede alinea.">',
    ],
)
def test_quotations_are_told_from_apostrophes(marked):
    text = marked.replace("<", "").replace(">", "")
    assert [span.of(text) for span in find_quotations(text)] == [part.split(">")[0] for part in marked.split("<")[1:]]
