import json
import textwrap
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.sentences import split_sentences
from tests.shared_data import SHARED, needs_shared


def sentences(text):
    return [span.of(text) for span in split_sentences(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Dhr. Peeters sprak met prof. dr. Van Dam.|Zij zweeg.",
        "Hij bezocht o.a. Gent, Brugge enz.|Daarna ging hij naar huis.",
        "Het kost ca. 3,5 mln. euro.|Dat is veel.",
        "Zie art. 12 en blz. 40.|Daar staat het.",
        "De zaak kwam voor mr. J.P. De Smet en A. Van den Berg.|Beiden zwegen.",
        "Het OM eist celstraf tegen Dennis R.|De rechtbank beslist in mei.",
        "Verdachte Karim B. Jansen ontkent.|Hij blijft vast.",
        "Zij werkt bij Kringhout B.V.|Het bedrijf is failliet.",
        "De trein van 14.30 uur reed niet.|Er waren 1.200 reizigers.",
        "Het gebeurde in 2019.|300 mensen keken toe.",
        "Hij werd nummer 3.|Zijn broer won.",
        "Zij sprak met Jan.|Piet bleef thuis.",
        "Het regende.|'s Avonds klaarde het op.|'t Was laat.",
        '"Waarom?" vroeg ze.|"Daarom!", zei hij.',
        '"Ik ga.|Het is genoeg."|Hij vertrok.',
        "Ze zei: ‘Het is voorbij.’|Niemand antwoordde.",
        "Hij lachte.|,, Dit verzin je niet. ''|De zaal lachte mee.",
        "Hij twijfelde... en sprong.|Het ging goed (gelukkig!).|Iedereen klapte.",
        "Hij won drie (!) Oscars.|Dat is een record.",
        "Kijk op www.debode.nl.|Daar staat meer.",
        "Wat een feest! 🎉👨‍👩‍👧|Morgen weer.",
        "Het is een succe\u00ads.|E\u0301e\u0301n man klaagde.",
        "De verkoop daalt.|iPhones blijven gewild.",
        "Hij ging.|‘s Avonds kwam hij terug.",
        "Het gebeurde om 3 u. 's nachts.|Niemand zag het.",
        "Dat schrijft prof.dr.ir. Jan Smit.|Het dateert uit 50 n. Chr. en is gaaf.",
        "Hij werkt bij de Kon. Marechaussee.|Hij deed wat hij kon.|Collega's prijzen hem.",
        "Dat meldt de politie op X.|Twee mensen raakten gewond.",
        "Hij zei: »Kom.«|Ze kwam.",
        "Mr. Smith met Sen. Jones in the U.S. Senate on Jan. 5.|They agreed.",
        "He works for Acme Inc. in Ohio.|She left the U.S.|The firm stayed.",
    ],
)
def test_a_full_stop_ends_a_sentence_only_where_a_reader_would_say_so(marked):
    assert sentences(marked.replace("|", " ")) == marked.split("|")


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n\n", "\r\n\r\n", " \n \n", "\u2028", "\u2029"])
def test_a_headline_is_a_sentence_without_a_full_stop(gap):
    lines = ["Politie sluit brug af in Gent", "Automobilisten moeten omrijden.", "Dat duurt tot vrijdag."]
    assert sentences(gap.join(lines)) == lines


def test_list_items_are_sentences():
    lines = ["De maatregelen:", "- de brug gaat dicht", "- er komt een pont", "1. Eerste fase"]
    assert sentences("\n".join(lines)) == lines


def test_a_space_lost_in_copying_hides_no_boundary():
    assert sentences("De brug is dicht.De politie regelt het verkeer.") == [
        "De brug is dicht.",
        "De politie regelt het verkeer.",
    ]


@pytest.mark.parametrize("width", range(36, 90, 6))
@pytest.mark.parametrize("under_headline", ["\n", "\n\n"])
def test_wrapped_lines_are_no_boundaries(width, under_headline):
    body = [
        "De politie van Zevenvoorde sloot maandag de brug over het Veldkanaal af, nadat schipper Joris Veldkamp er "
        "met de Alida tegenaan was gevaren.",
        "Gedeputeerde Marit Oudeveen bezocht dinsdag samen met minister Van Rhijn de plek van het ongeval.",
    ]
    text = "Schip ramt Lindebrug" + under_headline + textwrap.fill(" ".join(body), width)
    assert [" ".join(found.split()) for found in sentences(text)] == ["Schip ramt Lindebrug", *body]


@given(st.lists(st.sampled_from([*".!?… \n\r\u2028\x85\xa0\"'(),-", "De", "dr", "J", "12", "brug", "🎉"])).map("".join))
def test_sentences_hold_all_of_the_text_and_no_outer_space(text):
    spans = split_sentences(text)
    assert all(first.end <= second.start for first, second in pairwise(spans))
    assert all(span.of(text) and span.of(text) == span.of(text).strip() for span in spans)
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def boundary_f1(gold, found):
    return 2 * len(gold & found) / (len(gold) + len(found))


@needs_shared
def test_boundaries_reach_f1_99_on_alpino_without_line_breaks():
    lines = (SHARED / "corpora/ud-dutch/nl_alpino-ud-dev.conllu").read_text(encoding="utf-8").splitlines()
    gold = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    ends = {end - 1 for end in accumulate(len(sentence) + 1 for sentence in gold)}
    assert boundary_f1(ends, {span.end for span in split_sentences(" ".join(gold))}) >= 0.99


@needs_shared
def test_real_articles_split_nearly_the_same_when_hard_wrapped():
    plain, wrapped = set(), set()
    for line in (SHARED / "corpora/ntrex-nl/articles.jsonl").read_text(encoding="utf-8").splitlines():
        text = json.loads(line)["text"]
        filled = "\n\n".join(textwrap.fill(part, 72, break_on_hyphens=False) for part in text.split("\n\n"))
        plain.update("".join(sentence.split()) for sentence in sentences(text))
        wrapped.update("".join(sentence.split()) for sentence in sentences(filled))
    assert boundary_f1(plain, wrapped) >= 0.99
