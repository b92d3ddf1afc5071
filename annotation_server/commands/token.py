import click

from annotation_server.startup import prepare_database
from corpus.people import create_token, find_user


@click.command("token")
@click.argument("name")
def command(name: str) -> None:
    """Print a new API token for the user NAME."""
    prepare_database()
    click.echo(create_token(find_user(name)))
