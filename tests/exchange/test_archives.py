"""Archives and XML are read within limits, and nothing in them reaches the disk."""

import struct
from io import BytesIO
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from corpus.errors import UserError
from corpus.record_json import record_from_json
from exchange import archives
from tests.exchange.files import read, write, zipped
from tests.records import bridge

ARTICLE = {"brug.txt": "Brug dicht"}


def nested(depth):
    files = ARTICLE
    for _ in range(depth):
        files = {"binnen.zip": zipped(files)}
    return files


def test_a_zip_is_read_like_a_folder_without_its_clutter():
    content = zipped(
        {"2021/brug.txt": "Brug dicht", "__MACOSX/2021/._brug.txt": b"\0", "foto.jpg": b"\xff", "a.csv": "tekst\nKort."}
    )
    records, left = read({"nieuws.zip": content})
    assert ([each.text for each in records], records[0].id) == (["Brug dicht", "Kort."], "2021/brug")
    assert left == {"files of a kind that cannot be read": 1}


@pytest.mark.parametrize("name", ["café".encode(), "café".encode("cp437")], ids=["macOS", "Windows"])
def test_a_name_with_an_accent_is_read_from_an_archive_that_does_not_name_its_encoding(name):
    content = zipped({f"{'x' * len(name)}.txt": "Brug dicht"}).replace(b"x" * len(name), name)
    assert read({"nieuws.zip": content})[0][0].id == "café"


def test_a_folder_that_cannot_be_listed_is_refused_and_not_skipped(tmp_path):
    with pytest.raises(UserError, match="weg: No such file"):
        archives.disk_folder(tmp_path / "weg")


def test_a_folder_of_xmi_finds_its_type_system_in_the_folder_above(tmp_path):
    ZipFile(BytesIO(write("xmi", [record_from_json(bridge(annotator="noor"))])[0])).extractall(tmp_path)
    (record,), _ = read(tmp_path / "noor")
    assert len(record.events) == len(bridge()["events"])


def test_an_archives_paths_are_only_names(tmp_path):
    (inside := tmp_path / "map").mkdir()
    (inside / "a.zip").write_bytes(zipped({"../buiten.txt": "Een.", f"{tmp_path}/absoluut.txt": "Twee."}))
    records, _ = read(inside / "a.zip")
    assert (len(records), records[0].id) == (2, "buiten")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.zip", "map"]


def test_archives_can_be_nested_three_deep_and_no_deeper():
    assert read(nested(3))[0][0].text == "Brug dicht"
    with pytest.raises(UserError, match="nested deeper than the limit of 3"):
        read(nested(4))


def with_size(content, size):
    """The archive claims that its files unpack to this size each."""
    return b"PK\x01\x02".join(
        part if index == 0 else part[:20] + struct.pack("<I", size) + part[24:]
        for index, part in enumerate(content.split(b"PK\x01\x02"))
    )


@pytest.mark.parametrize("name", ["groot.zip", "groot.xlsx"])
def test_an_archive_past_the_limit_is_refused_before_it_is_unpacked(name):
    content = with_size(zipped({f"{number}.txt": "Kort." for number in range(3)}), 4_000_000_000)
    with pytest.raises(UserError, match="more than the limit of 10 GB"):
        read({name: content})


def test_an_entry_is_not_read_past_the_size_that_it_claims():
    with pytest.raises(UserError, match=r"a\.txt: cannot be unpacked"):
        read({"a.zip": with_size(zipped({"a.txt": "lang " * 1000}), 10)})


def test_a_document_past_the_limit_is_refused_by_name_while_it_is_read():
    with pytest.raises(UserError, match=r"^a\.zip/lang\.conll: the text is longer than the limit of 1,000,000"):
        read({"a.zip": zipped({"lang.conll": f"0 {'brug' * 250} -\n" * 5000})})


def test_a_list_of_files_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(archives, "MAX_DIRECTORY_BYTES", 1000)
    with pytest.raises(UserError, match="list of files is over the limit"):
        read({"a.zip": zipped({f"{number}.txt": "Kort." for number in range(50)})})


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"PK geen zip", "damaged"), (zipped(ARTICLE, ZIP_BZIP2), "unusual compression"), (zipped({}), "found no file")],
)
def test_an_archive_that_cannot_be_read_says_why(content, cause):
    with pytest.raises(UserError, match=cause):
        read({"a.zip": content})


@pytest.mark.parametrize("poisoned", ["a.xmi", "TypeSystem.xml"])
def test_xml_with_entities_is_refused(poisoned, tmp_path):
    (secret := tmp_path / "geheim").write_text("geheim")
    with ZipFile(BytesIO(write("xmi", [record_from_json(bridge())])[0])) as export:
        files = {"a.xmi": export.read("+raw/a1.xmi"), "TypeSystem.xml": export.read("TypeSystem.xml")}
    assert read(files)[0][0].events
    files[poisoned] = files[poisoned].replace(
        b"?>", f'?><!DOCTYPE a [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'.encode(), 1
    )
    with pytest.raises(UserError, match=f"{poisoned}: XML with a DOCTYPE or entities is not read"):
        read(files)
