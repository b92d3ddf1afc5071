import pytest

from tests.records import bridge

DOCUMENTS = "/api/v1/projects/nieuws/documents"


def test_an_admin_sees_how_far_each_annotator_is_and_an_annotator_only_their_own_work(client_as, import_records):
    noor = client_as("annotator", "noor")
    import_records(
        bridge(annotator="noor", layers=["extents"]),
        bridge(annotator="wim", layers=["extents", "arguments"]),
    )
    (row,) = client_as("admin").get(DOCUMENTS).json()["results"]
    assert not any(row["passes"])
    assert {name: sum(passes) for name, passes in row["annotators"].items()} == {"noor": 1, "wim": 2}
    (own,) = noor.get(DOCUMENTS).json()["results"]
    assert (sum(own["passes"]), own["annotators"]) == (1, {})


@pytest.mark.parametrize(
    ("words", "ids"),
    [("ÉÉN", ["a", "b"]), ("België", ["a"]), ("één [live]?", ["b"]), ("é*n", []), ("é%n", []), ("DODE", ["a"])],
)
def test_a_title_is_found_in_any_case_also_of_accented_letters(admin, import_records, words, ids):
    titles = {"a": "Eén op één dode in BELGIË", "b": "Één [live]? Nee", "c": "Een brug"}
    import_records(*({"id": key, "title": title, "text": title} for key, title in titles.items()))
    assert [row["id"] for row in admin.get(DOCUMENTS, {"title": words}).json()["results"]] == ids
