from dataclasses import asdict
from functools import partial
from typing import Any, get_args

import click

from annotation_server.commands.progress import progress_bar
from annotation_server.startup import prepare_database
from clusters.settings import Method, Settings
from corpus.job_running import run_inline
from corpus.projects import find_project
from corpus.wording import counted

_DEFAULT = Settings()


@click.command("cluster")
@click.option("--project", "project_name", required=True)
@click.option("--seed", default=_DEFAULT.seed, show_default=True, help="The same seed gives the same clusters.")
@click.option(
    "--method",
    type=click.Choice(get_args(Method)),
    default=_DEFAULT.method,
    show_default=True,
    help="Names weighed by rarity, with words and time; or the guidelines' plain count of shared names.",
)
@click.option("--size", default=_DEFAULT.size, show_default=True, help="The most articles in a cluster.")
@click.option("--least-size", default=_DEFAULT.least_size, show_default=True, help="The fewest articles in a cluster.")
@click.option("--count", type=int, help="The number of clusters. Default: as many as there are.")
@click.option("--least-overlap", type=int, help="The fewest shared names. Default: 1, or 2 for the plain count.")
@click.option("--window-days", type=int, help="The most days between an article and its centre.")
@click.option("--least-sources", default=_DEFAULT.least_sources, show_default=True, help="Per cluster.")
@click.option("--centre", metavar="ID", help="Build one cluster around this article.")
@click.option(
    "--replace", is_flag=True, help="Also rebuild the clusters that nobody has approved, edited or annotated."
)
@click.option("--trial", is_flag=True, help="Show a sample, and store no cluster.")
@click.option("--offer", is_flag=True, help="Build nothing, but offer loose articles to the existing clusters.")
def command(project_name: str, replace: bool, trial: bool, offer: bool, **options: Any) -> None:
    """Cluster the documents that have no cluster, and mark near-duplicates."""
    settings = Settings(**options)
    if offer and (replace or trial):
        raise click.UsageError("--offer goes with neither --replace nor --trial.")
    prepare_database()
    from ml import cluster_jobs  # Loads scipy, which `--help` should not wait for.

    project = find_project(project_name)
    if offer:
        with progress_bar("Matching articles") as show:
            offered = run_inline("cluster_offers", cluster_jobs.offer, project=project, show=show)
        articles, clusters = counted(offered.offers, "article"), counted(offered.offered_to, "cluster")
        click.echo(f"Offered {articles} to {clusters}; see the clusters page.")
        return
    work = partial(cluster_jobs.build, settings=asdict(settings), replace=replace, trial=trial)
    with progress_bar("Clustering") as show:
        report = run_inline("cluster_trial" if trial else "cluster", work, project=project, show=show)
    for cluster in report.sample:
        click.echo(cluster.name)
        for member in reversed(cluster.members):
            click.echo(f"  {member.likeness:.2f}  {member.title}  [{', '.join(member.shared_names)}]")
    click.echo("\n".join([*report.lines(), *(["This was a trial: no cluster was stored."] if trial else [])]))
