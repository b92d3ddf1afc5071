from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.quotations import find_quotations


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
        "<‘Eerste alinea.>\n\n<‘Tweede alinea.’>",
        "<‘Hij riep ‘brand’ en rende weg’>, zegt ze.",
        '<"Hij riep "brand" en rende weg">, zegt ze.',
        "<'Hij zei 'nee''>, zegt ze.",
        "'Nooit gesloten. <'Dit wel'>, zegt ze.",
        "<'Kees' auto vloog in brand'>, zegt ze.",
        "Over <'de files'> zweeg Kees' broer.",
        "<'20 mensen verloren hun baan'>, zegt ze.",
        "<'t Is uit de hand gelopen'>, zegt ze.",
        "<''s Nachts braken ze in'>, zegt ze.",
        "'s Nachts sloten ze 'm op in Kees' schuur.",
        "<« We gingen weg »>, zei hij. <`Wij ook'>, zei zij. <,,Wij niet’’>, zei ik.",
    ],
)
def test_quotations_are_told_from_apostrophes(marked):
    text = marked.replace("<", "").replace(">", "")
    assert [span.of(text) for span in find_quotations(text)] == [part.split(">")[0] for part in marked.split("<")[1:]]


@given(st.lists(st.sampled_from([*"'\"‘’“”,.: s", " '", "' ", ' "', "\n\n", "weg"]), max_size=40).map("".join))
def test_quotations_come_in_order_and_never_overlap(text):
    assert all(first.end <= second.start for first, second in pairwise(find_quotations(text)))
