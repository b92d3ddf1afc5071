from typing import get_args

import click

from annotation_server.jobs import Queue
from annotation_server.startup import prepare_database


@click.command("worker")
@click.argument("queues", nargs=-1, required=True, type=click.Choice(get_args(Queue)))
def command(queues: tuple[Queue, ...]) -> None:
    """Run a Celery worker, which does one job at a time. Give `suggest` a worker to itself."""
    prepare_database()
    from annotation_server.celery import run_worker

    run_worker(queues)
