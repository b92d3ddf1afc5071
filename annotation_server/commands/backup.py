from pathlib import Path

import click

from annotation_server.commands.progress import progress_bar
from annotation_server.operations.backup import write_backup
from annotation_server.startup import prepare_database


@click.command("backup")
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def command(output: Path) -> None:
    """Write all projects, accounts and files to one ZIP. People can go on working meanwhile."""
    prepare_database()
    with progress_bar("Backing up") as show:
        write_backup(output, show)
    # Not on standard output, which may be the backup itself.
    click.echo(f"Wrote {output}.", err=True)
