from functools import partial

import click

from annotation_server.commands.progress import progress_bar
from annotation_server.startup import prepare_database
from corpus.errors import UserError
from corpus.job_running import run_inline
from corpus.projects import find_project
from corpus.wording import counted


@click.command("preannotate")
@click.option("--project", "project_name", required=True)
@click.option("--cluster", "cluster_name", help="Only this cluster.")
def command(project_name: str, cluster_name: str | None) -> None:
    """Make suggestions for a project's documents now, so that nobody waits for them later."""
    prepare_database()
    project = find_project(project_name)
    cluster = project.clusters.filter(name=cluster_name).first()
    if cluster_name and cluster is None:
        raise UserError(f"{project_name} has no cluster {cluster_name!r}")
    from ml.jobs import preannotate  # Loads torch, which `--help` and a mistyped name should not wait for.

    with progress_bar("Pre-annotating") as show:
        work = partial(preannotate, cluster=cluster.pk if cluster else None)
        result = run_inline("preannotate", work, project=project, show=show)
    click.echo(f"{counted(result['suggestions'], 'suggestion')} for {counted(result['documents'], 'document')}.")
