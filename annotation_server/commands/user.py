import secrets
import sys

import click
from django.db import transaction

from annotation_server.startup import prepare_database
from corpus.models import Role
from corpus.people import ensure_user, set_password, set_role
from corpus.projects import ensure_project


@click.group("user")
def command() -> None:
    """Manage the people in a project."""


@command.command()
@click.argument("name")
@click.option("--project", required=True, help="Made if it is new.")
@click.option("--role", required=True, type=click.Choice(Role.values))
@click.option("--password-stdin", is_flag=True, help="Read the password from standard input.")
def add(name: str, project: str, role: str, password_stdin: bool) -> None:
    """Give NAME a role in a project. Someone who has no password yet gets a random one."""
    password = sys.stdin.readline().rstrip("\r\n") if password_stdin else None
    prepare_database()
    with transaction.atomic():
        user = ensure_user(name)
        set_role(user=user, project=ensure_project(project), role=Role(role))
        made_up = None if password is not None or user.has_usable_password() else secrets.token_urlsafe(12)
        if (new_password := made_up or password) is not None:
            set_password(user=user, password=new_password)
    click.echo(f"{name} is {role} in {project}.")
    if made_up:
        click.echo(f"Password: {made_up}")
