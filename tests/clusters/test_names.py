import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.names import find_names, full_forms


def names_in(text):
    return [name.span.of(text) for name in find_names(text)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Gisteren sprak Bart De Wever. De Wever zweeg daarna.", ["Bart De Wever", "De Wever"]),
        ("Zondag won Mathieu van der Poel. Van der Poel juichte.", ["Mathieu van der Poel", "Van der Poel"]),
        ("Dat zegt conservator Pauline de Graaf.", ["Pauline de Graaf"]),
        ("Gent, 06-Mar-08. Het toestel heeft 8 GB.", ["Gent"]),
        ("De iPhone 3GS heeft 8GB en 4G, bij 20°C in St. Louis.", ["iPhone 3GS", "St. Louis"]),
        ("Toen ramde de Alida de Lindebrug.", ["Alida", "Lindebrug"]),
        ("De zege ging naar van der Poel.", ["van der Poel"]),
        ("Dat zei Frank de Boer tegen Steve Jobs van Apple.", ["Frank de Boer", "Steve Jobs", "Apple"]),
        ("De Raad van State floot de Partij voor de Dieren terug.", ["Raad van State", "Partij voor de Dieren"]),
        ("Bewoners klagen. Ook de buren zijn boos. Waarom niet?", []),
        ("Antwerpen krijgt een brug. De Kamer stemde in.", ["Antwerpen", "Kamer"]),
        ("Premier Michel en N-VA-voorzitter Peeters spraken de NAVO.", ["Michel", "N-VA", "Peeters", "NAVO"]),
        ("Hij las Obama's brief. Trumps antwoord kwam via Donald Trump.", ["Obama", "Trumps", "Donald Trump"]),
        ("Belkacem blijft vast\nDe rechter hoorde Fouad Belkacem.", ["Belkacem", "Fouad Belkacem"]),
        ("Zware Brand Treft Rubbex In Tielen\nDe loods van Rubbex in Tielen brandde af.", ["Rubbex", "Tielen"] * 2),
        ("POLITIE PAKT DADER IN GENT\nHij zit vast.", ["GENT"]),
        ("Hij verdenkt Salah A. De rechter twijfelt.", ["Salah A."]),
        ("In 's-Hertogenbosch kocht Kim Jong-un een iPhone.", ["'s-Hertogenbosch", "Kim Jong-un", "iPhone"]),
        ("Zij zag İlkay Gündoğan in Sint-Joost-ten-Node.", ["İlkay Gündoğan", "Sint-Joost-ten-Node"]),
        ("Kavanaugh zei niets. Niemand zei iets. Onderzoek toont dat aan.", ["Kavanaugh"]),
    ],
)
def test_names_are_found_as_dutch_writes_them(text, names):
    assert names_in(text) == names


def test_short_forms_possessives_and_initials_stand_for_the_full_name():
    forms = ["De Wevers", "Bart De Wever", "De Wever", "Verenigde Staten", "VS", "GENT", "Gent", "AA Gent"]
    assert full_forms(forms) == [*["Bart De Wever"] * 3, *["Verenigde Staten"] * 2, "Gent", "Gent", "AA Gent"]


@given(
    st.lists(st.sampled_from([*"Aa İ.\n-'\xa0ß", "De", "van", " der ", "Jan ", "CEO ", "B. ", "i"])).map("".join)
    | st.text()
)
def test_names_are_in_order_inside_the_text_and_never_overlap(text):
    end = 0
    for name in find_names(text):
        assert end <= name.span.start < name.span.end <= len(text)
        end = name.span.end
    assert len(full_forms(names_in(text))) == len(names_in(text))
