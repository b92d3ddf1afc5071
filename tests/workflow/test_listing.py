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
