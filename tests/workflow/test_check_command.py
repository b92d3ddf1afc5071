import json

from tests.commands import run_command

EVENT = {"id": "e1", "span": [0, 13], "action": [[8, 12]]}
FLAWED = {"id": "a\x1b1", "annotator": "noor", "text": "De brug viel.", "events": [EVENT]}


def test_check_reports_the_hints_of_a_file(tmp_path):
    path = tmp_path / "werk.jsonl"
    path.write_text(json.dumps(FLAWED))
    said = run_command("check", path, "--language", "nl").output
    assert "a1 (noor)\n  closing_punctuation at 12-13: .\n    Het leesteken" in said
    assert run_command("check", path, "--language", "nl", "--strict", status=1).output == said


def test_check_reports_the_hints_of_a_project_as_json(project, import_records):
    import_records(FLAWED)
    report = json.loads(run_command("check", "--project", project.name, "--json").output)
    assert (report["annotations"], report["counts"]) == (1, {"closing_punctuation": 1})
    (hint,) = report["hints"]
    assert (hint["document"], hint["annotator"], hint["fix"][0]["span"]) == ("a\x1b1", "noor", [0, 12])


def test_check_needs_files_or_a_project():
    assert "either record files or --project" in run_command("check", status=2).output
