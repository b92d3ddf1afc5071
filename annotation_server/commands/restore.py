from pathlib import Path

import click

from annotation_server.commands.progress import progress_bar
from annotation_server.operations.backup import restore_backup
from annotation_server.startup import prepare_database


@click.command("restore")
@click.argument("backup", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(backup: Path) -> None:
    """Restore a backup into a new SAMENLOOP_HOME or an empty database, of either kind."""
    with progress_bar("Restoring") as show:
        restore_backup(backup, show)
    prepare_database(back_up=False)
    click.echo(f"Restored {backup}.")
