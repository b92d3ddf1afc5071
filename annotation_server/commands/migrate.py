import click

from annotation_server.startup import prepare_database


@click.command("migrate")
def command() -> None:
    """Bring the database up to date, after backing it up. Every other command does this too."""
    prepare_database()
    click.echo("The database is up to date.")
