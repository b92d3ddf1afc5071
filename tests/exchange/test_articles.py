"""Articles, saved the way people save them."""

import json
import re
from datetime import datetime

import pytest

from corpus.errors import UserError
from exchange.articles import parse_date
from exchange.losses import Losses
from exchange.xlsx import write_table
from tests.exchange.files import read
from tests.exchange.samples import workbook

TEXT = 'De politie sloot de brug af; "het is veilig", zei ze.'
QUOTED = '"' + TEXT.replace('"', '""') + '"'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("komma.csv", f"title,text,date\nBrug dicht,{QUOTED},2021-02-03\n"),
        ("puntkomma.csv", f"\ufeffsep=;\r\nTitel;Tekst;Datum;;\r\n;;\r\nBrug dicht;{QUOTED};3-2-2021;;\r\n"),
        ("spaties.csv", f"Kop, Tekst, Datum\nBrug dicht, {QUOTED}, 03/02/2021"),
        ("titelrij.csv", f"Artikel\n\nDATUM ;TITEL;TEKST\rwoensdag 3 februari 2021;Brug dicht ;{QUOTED}\r"),
        ("tabs.tsv", f"titel\ttekst\tpublicatiedatum\nBrug dicht\t{TEXT}\t3 feb. 2021 14:05\n"),
        ("een.json", json.dumps({"Titel": "Brug dicht", "Tekst": TEXT, "Datum": "03.02.2021"})),
        ("verpakt.json", json.dumps({"artikelen": [{"title": "Brug dicht", "text": TEXT, "date": "2021-02-03"}]})),
        ("regels.jsonl", json.dumps({"titel": "Brug dicht", "tekst": TEXT, "datum": "February 3, 2021"})),
        (
            "boek.xlsx",
            workbook(
                Uitleg=[["Lees mij"]],
                Nieuws=[[], ["Tekst", "Titel", "Datum"], [TEXT, "Brug dicht", datetime(2021, 2, 3, 9)]],
            ),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value and len(value) < 20 else "",
)
def test_a_table_as_people_save_it_gives_the_same_article(name, content):
    (record,), _ = read({name: content})
    assert (record.title, record.text, record.published) == ("Brug dicht", f"Brug dicht\n\n{TEXT}", "2021-02-03")


def test_unknown_columns_are_kept_without_posing_as_the_records_own():
    (record,), _ = read({"a.csv": "tekst,auteur,notes,\nKort bericht.,Noor,nakijken,los\n"})
    assert record.extra == {"auteur": "Noor", "column_notes": "nakijken", "column_4": "los"}


@pytest.mark.parametrize("written", ["02/13/2021", "03-02-21", "44230", "31 februari 2021", "gisteren"])
def test_a_date_that_could_be_misread_is_refused(written):
    with pytest.raises(UserError, match="YYYY-MM-DD"):
        parse_date(written)


@pytest.mark.parametrize(
    "files",
    [{"a.csv": "tekst,datum\nKort bericht.,02/03/2021\n"}, {"a.json": '{"tekst": "Kort.", "datum": "02/03/2021"}'}],
)
def test_a_date_that_could_be_american_is_read_day_first_and_reported(files):
    (record,), left = read(files)
    assert (record.published, list(left)) == ("2021-03-02", ["dates with slashes, which were read as day first"])


def test_all_problems_of_all_files_are_listed_at_once():
    files = {
        "a.csv": 'titel,tekst,datum\nGoed,"Twee\nregels.",\nLeeg,,\nOoit,Kort.,ooit\nTe,veel,,cellen\nOpen,"Nooit',
        "b.json": '[\n{"text": "Goed."},\n{"title": "Zonder tekst"},\n{"text": }]',
        "c.txt": "café".encode("cp1252"),
    }
    with pytest.raises(UserError) as refusal:
        read(files)
    assert re.findall(r"^(\S+, \w+ \d)", str(refusal.value), re.MULTILINE) == [
        *(f"a.csv, row {number}" for number in (3, 4, 5, 6)),
        "b.json, line 3",
        "b.json, line 4",
        "c.txt, line 1",
    ]


def test_a_file_full_of_problems_is_given_up_early():
    with pytest.raises(UserError, match=r"row 101: the text is empty\nReading stopped after 100 problems"):
        read({"a.csv": "titel,tekst\n" + "Leeg,\n" * 5000})


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16"])
def test_a_table_in_another_encoding_is_refused_until_that_is_named(encoding):
    files = {"oud.csv": "titel;tekst\nCafé;Café opent.\n".encode(encoding)}
    with pytest.raises(UserError, match=r"not valid UTF-8.*--encoding"):
        read(files)
    assert read(files, encoding=encoding)[0][0].text == "Café opent."


def test_a_long_json_array_is_read_across_its_pieces():
    articles = [{"id": str(number), "text": f"Bericht {number} 🎉 " + "é" * 9_999} for number in range(60)]
    records, _ = read({"lang.json": json.dumps(articles)})
    assert [each.text for each in records] == [each["text"] for each in articles]


def test_excels_escapes_in_a_cell_are_the_characters_that_they_stand_for():
    (record,), _ = read({"a.xlsx": workbook(Blad=[["tekst"], ["Eerste regel._x000D_\nTweede regel."]])})
    assert record.text == "Eerste regel.\nTweede regel."


def test_a_cell_that_excel_may_have_cut_short_is_reported():
    workbook = b"".join(write_table(["tekst"], [["Brug dicht. " * 3000]], Losses()))
    assert read({"a.xlsx": workbook})[1] == {"cells of 32,767 characters, which Excel may have cut short": 1}


def test_a_list_or_object_under_a_columns_name_is_kept_as_it_came():
    (record,), _ = read({"a.jsonl": '{"tekst": "Kort.", "medium": {"soort": "krant"}, "link": ["a", "b"]}'})
    assert (record.source, record.extra) == (None, {"medium": {"soort": "krant"}, "link": ["a", "b"]})
