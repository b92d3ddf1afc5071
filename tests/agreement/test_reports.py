import csv
import io
import json

import pytest

from tests.agreement.versions import CLOSING, CLOSURE, HINDERING, demo_versions, sequel, version
from tests.api import API, ok
from tests.commands import run_command
from tests.workers import run_waiting_jobs
from workflow.agreement import service


@pytest.fixture
def reader(client_as):
    return client_as("reader")


def test_the_command_and_the_api_give_the_same_pairs(import_records, reader):
    import_records(version("daan"), version("noor"), sequel("daan"), sequel("noor", "kort"))
    printed = json.loads(run_command("agreement", "--project", "nieuws", "--json").stdout)
    (pair,) = printed["pairs"]
    assert pair["annotators"] == ["daan", "noor"]
    assert (pair["layers"]["event_coreference"]["conll_f1"], pair["layers"]["concepts"]["muc_f1"]) == (100, 66.6667)
    assert ok(reader.get(f"{API}/agreement"))["report"] == printed
    assert [period["documents"] for period in printed["timeline"]] == [2]


def test_every_figure_below_full_agreement_opens_its_disagreements(import_records, reader):
    import_records(*demo_versions())
    (pair,) = ok(reader.get(f"{API}/agreement"))["report"]["pairs"]

    def behind(layer, measure, **cell):
        page = ok(reader.get(f"{API}/agreement/disagreements", {"layer": layer, "measure": measure, **cell}))
        assert page["next"] is None
        return page["results"]

    for layer, figures in pair["layers"].items():
        for measure in ("overlap_f1", "observed", "role_observed", "conll_f1", "part_whole_f1", "type_token_f1"):
            if measure in figures:
                assert bool(behind(layer, measure)) == (figures[measure] not in (None, 100)), (layer, measure)
    counts = pair["layers"]["arguments"]["counts"]
    assert (
        len(behind("arguments", "f1")) == counts["first"] + counts["second"] - counts["overlapping"] - counts["exact"]
    )
    cell = behind("prominence", "kappa", first_value="background", second_value="main")
    assert len(cell) == pair["layers"]["prominence"]["confusion"]["prominence"]["table"][1][0] > 0
    assert behind("extents", "f1", work="assisted") == []


def test_tables_keep_a_name_as_text_and_leave_a_missing_figure_empty(import_records, reader):
    changed = [CLOSING, CLOSURE, HINDERING | {"sentiment": "neutral"}]
    import_records(version("+daan_d"), version("noor", events=changed))
    rows = list(csv.DictReader(io.StringIO(reader.get(f"{API}/agreement/table").content.decode())))
    values = {(row["layer"], row["measure"]): row["value"] for row in rows}
    assert (values["sentiment", "observed"], values["realis", "kappa"]) == ("66.6667", "")
    assert rows[0]["annotators"] == "'+daan_d noor"
    latex = reader.get(f"{API}/agreement/table", {"form": "latex"}).content.decode()
    assert r"between +daan\_d and noor" in latex
    assert r"Realis & 1 & 100.0 & -- & -- \\" in latex


def test_a_large_project_is_measured_by_a_job_and_only_once(import_records, reader, monkeypatch):
    monkeypatch.setattr(service, "MOST_DOCUMENTS", 0)
    monkeypatch.setattr(service, "FRESH_FOR", service.FRESH_FOR * 0)
    import_records(version("daan"), version("noor"))
    assert ok(reader.get(f"{API}/agreement")).items() >= {"report": None, "refreshing": True}.items()
    assert reader.get(f"{API}/agreement/table").status_code == 409
    run_waiting_jobs("agreement")
    state = ok(reader.get(f"{API}/agreement"))
    assert (state["refreshing"], state["report"]["pairs"][0]["layers"]["extents"]["f1"]) == (False, 100)
    import_records(sequel("daan"), sequel("noor"))
    assert ok(reader.get(f"{API}/agreement"))["refreshing"]
