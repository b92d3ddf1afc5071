import pytest

from corpus.record import Span
from corpus.tokens import fold, tokenize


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
