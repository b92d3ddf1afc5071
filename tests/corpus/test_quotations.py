import pytest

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
    ],
)
def test_quotations_are_told_from_apostrophes(marked):
    text = marked.replace("<", "").replace(">", "")
    assert [span.of(text) for span in find_quotations(text)] == [part.split(">")[0] for part in marked.split("<")[1:]]
