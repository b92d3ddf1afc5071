import subprocess
import sys

import pytest

from corpus.record import Span
from corpus.tokens import fold, tokenize
from tests.shared_data import ROOT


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


def test_the_systems_own_python_finds_the_same_tokens_names_and_sentences():
    """Debian 12 has 3.11.2, whose possessive groups are faulty."""
    system = "/usr/bin/python3"
    if subprocess.run(f"{system} -c 'import sys; sys.exit(sys.version_info < (3, 11))'", shell=True).returncode:
        pytest.skip("the system has no Python 3.11 or later")
    script = (
        "import sys; from corpus.names import find_names; from corpus.tokens import tokenize;"
        "from corpus.sentences import split_sentences;"
        "print([find(sys.argv[1]) for find in (tokenize, find_names, split_sentences)])"
    )
    text = "Volgens J.P. Maes van de N-VA-fractie sloot Gent de brug, zie www.gent.be. 's Avonds niet."
    theirs, ours = (subprocess.check_output([each, "-Bc", script, text], cwd=ROOT) for each in (system, sys.executable))
    assert theirs == ours
