import secrets
import sys

import click
from django.db import transaction

from annotation_server.startup import prepare_database
from corpus.models import Role
from corpus.people import ensure_user, find_user, reset_password, set_password, set_role
from corpus.projects import ensure_project, find_project
from workflow.assignments.handing_out import find_annotators, hand_out_all
from workflow.people.throttle import forget_failures

_password_stdin = click.option("--password-stdin", is_flag=True, help="Read the password from standard input.")


@click.group("user")
def command() -> None:
    """Manage the people in a project."""


@command.command()
@click.argument("name")
@click.option("--project", required=True, help="Made if it is new.")
@click.option("--role", required=True, type=click.Choice(Role.values))
@_password_stdin
def add(name: str, project: str, role: str, password_stdin: bool) -> None:
    """Give NAME a role in a project. Someone who has no password yet gets a random one."""
    password = _read_password() if password_stdin else None
    prepare_database()
    with transaction.atomic():
        user = ensure_user(name)
        set_role(user=user, project=ensure_project(project), role=Role(role))
        made_up = None if password is not None or user.has_usable_password() else _make_password()
        if (new_password := made_up or password) is not None:
            set_password(user=user, password=new_password)
    click.echo(f"{name} is {role} in {project}.")
    if made_up:
        click.echo(f"Password: {made_up}")
    elif password is None:
        click.echo(f"{name} had an account already, and its password stays as it is.")
    if role == Role.ANNOTATOR:
        click.echo(
            f"{name} sees only documents with their own work until an admin assigns clusters: "
            "on the Assignments page, or with `samenloop user assign`."
        )


@command.command("password")
@click.argument("name")
@_password_stdin
def change_password(name: str, password_stdin: bool) -> None:
    """Give NAME a new password, by default a random one. Their sessions and API tokens end."""
    password = _read_password() if password_stdin else _make_password()
    prepare_database()
    reset_password(user=(user := find_user(name)), password=password)
    forget_failures(user)
    click.echo(f"{name} has a new password." if password_stdin else f"Password: {password}")


@command.command()
@click.argument("names", nargs=-1, required=True)
@click.option("--project", "project_name", required=True)
@click.option("--double", type=click.FloatRange(0, 1), default=0, help="The share that two people do, from 0 to 1.")
@click.option("--blind/--no-blind", default=None, help="By default, test clusters and double work are blind.")
def assign(names: tuple[str, ...], project_name: str, double: float, blind: bool | None) -> None:
    """Spread all clusters that nobody has, and documents without a cluster, over NAMES."""
    prepare_database()
    project = find_project(project_name)
    people = find_annotators(project, names)
    given = hand_out_all(project=project, annotators=people, double_share=double, blind=blind)
    for person in people:
        theirs = [each for each in given if each.annotator_id == person.pk]
        click.echo(f"{person.username}: {len(theirs)} assigned, {sum(each.blind for each in theirs)} blind")


def _read_password() -> str:
    return sys.stdin.readline().rstrip("\r\n")


def _make_password() -> str:
    return secrets.token_urlsafe(12)
