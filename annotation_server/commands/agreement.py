import click
import msgspec

from annotation_server.commands.progress import progress_bar
from annotation_server.startup import prepare_database
from corpus.projects import find_project
from workflow.agreement.reading import measure_agreement
from workflow.agreement.results import AgreementReport
from workflow.agreement.tables import as_csv, as_latex, as_text


def _as_json(report: AgreementReport) -> str:
    return msgspec.json.encode(report).decode() + "\n"


_WRITERS = {"text": as_text, "json": _as_json, "csv": as_csv, "latex": as_latex}


@click.command("agreement")
@click.option("--project", required=True)
@click.option("--json", "form", flag_value="json", help="Print one JSON object, with counts and confusion tables.")
@click.option("--csv", "form", flag_value="csv", help="Print one row for each figure.")
@click.option("--latex", "form", flag_value="latex", help="Print tables for a paper.")
def command(project: str, form: str | None) -> None:
    """Measure agreement for each pair of annotators, on the layers that both have finished."""
    prepare_database()
    with progress_bar(f"Comparing {project}") as show:
        report = measure_agreement(find_project(project), show)
    click.echo(_WRITERS[form or "text"](report), nl=False)
