from datetime import date

import pytest

from corpus.dates import DateRange, expressions_clash, find_time_expressions, resolve, speaks_of_future

WEDNESDAY = date(2026, 3, 11)


def days(written):
    first, _, last = written.partition(" ")
    return DateRange(date.fromisoformat(first), date.fromisoformat(last or first))


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("Gisteren", "2026-03-10"),
        ("eergisteravond", "2026-03-09"),
        ("vanmorgen om 7 uur", "2026-03-11"),
        ("morgenochtend", "2026-03-12"),
        ("maandag\u00adavond", "2026-03-09"),
        ("woensdag", "2026-03-11"),
        ("afgelopen woensdag", "2026-03-04"),
        ("komende maandag", "2026-03-16"),
        ("vorige week dinsdag", "2026-03-03"),
        ("dinsdag van vorige week", "2026-03-03"),
        ("in de nacht van zaterdag op zondag", "2026-03-07 2026-03-08"),
        ("op 3 maart", "2026-03-03"),
        ("op 28 december", "2025-12-28"),
        ("op vrijdag 17 juli 2015", "2015-07-17"),
        ("van 3 tot 5 maart", "2026-03-03 2026-03-05"),
        ("03-02-2020", "2020-02-03"),
        ("vorige week", "2026-03-02 2026-03-08"),
        ("afgelopen weekend", "2026-03-06 2026-03-08"),
        ("vorige maand", "2026-02-01 2026-02-28"),
        ("in mei vorig jaar", "2025-05-01 2025-05-31"),
        ("afgelopen zomer", "2025-06-01 2025-09-30"),
        ("in 2019", "2019-01-01 2019-12-31"),
        ("tussen 2016 en 2024", "2016-01-01 2024-12-31"),
        ("drie dagen geleden", "2026-03-07 2026-03-09"),
        ("sinds maandag", "2026-03-09 9999-12-31"),
        ("on March 3, 2020", "2020-03-03"),
        ("yesterday", "2026-03-10"),
        ("last year", "2025-01-01 2025-12-31"),
    ],
)
def test_a_time_is_read_against_the_date_of_the_article(expression, expected):
    assert resolve(expression, WEDNESDAY) == days(expected)


@pytest.mark.parametrize(
    "expression",
    [
        "om half acht",
        "'s morgens",
        "twee weken lang",
        "elke maandag",
        "een dag later",
        "op 31 februari",
        "die zondag",
        "dinſdag",
        "de volgende morgen",
        "drie dagen na de brand van maandag",
        "",
    ],
)
def test_what_names_no_day_resolves_to_nothing(expression):
    assert resolve(expression, WEDNESDAY) is None


def test_the_tense_decides_which_friday_is_meant():
    assert speaks_of_future("De rechter doet vrijdag uitspraak.")
    assert not speaks_of_future("De rechter heeft vrijdag uitspraak gedaan.")
    assert resolve("vrijdag", WEDNESDAY, future=True) == days("2026-03-13")
    assert resolve("vrijdag", WEDNESDAY) == days("2026-03-06")


def test_an_undated_article_has_only_full_dates():
    assert resolve("gisteren", None) is None
    assert resolve("op 3 maart 2020", None) == days("2020-03-03")


def test_the_edge_of_the_calendar_is_no_error():
    assert resolve("gisteren", date.min) is None
    assert resolve("volgend jaar", date.max) is None


def test_expressions_are_found_with_their_preposition():
    text = (
        "Op 3 maart stal hij 2000 euro van 1999 mensen, net als in de nacht van zondag op maandag en eind vorig jaar."
    )
    found = [span.of(text) for span in find_time_expressions(text)]
    assert found == ["Op 3 maart", "in de nacht van zondag op maandag", "eind vorig jaar"]


@pytest.mark.parametrize(
    ("one", "other", "published", "clash"),
    [
        ("gisteren", "dinsdagavond", WEDNESDAY, False),
        ("gisteren", "maandag", WEDNESDAY, True),
        ("morgen", "donderdag", WEDNESDAY, False),
        ("vorige week", "op 3 maart", WEDNESDAY, False),
        ("vannacht", "dinsdag", WEDNESDAY, False),
        ("in 2019", "maandag", WEDNESDAY, True),
        ("maandag", "dinsdag", None, True),
        ("maandag", "gisteren", None, False),
        ("op 3 maart", "op 3 maart 2019", None, False),
    ],
)
def test_two_times_clash_only_when_no_reading_fits(one, other, published, clash):
    assert expressions_clash(one, other, published) is clash
