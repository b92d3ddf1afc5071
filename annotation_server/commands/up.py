import secrets

import click
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import connection

from annotation_server import demo_project, supervisor
from annotation_server.startup import prepare_database
from corpus.models import Project, Role, User
from corpus.people import ensure_user, set_password, set_role


@click.command("up")
@click.option("--demo", is_flag=True, help="Add a project with invented articles to try things on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
def command(demo: bool, port: int) -> None:
    """Serve on this machine, with the workers, until interrupted."""
    with supervisor.listen(port) as listener:
        prepare_database()
        lines = [f"Samenloop is at http://127.0.0.1:{listener.getsockname()[1]}"]
        lines += _first_account()
        if demo and not demo_project.install():
            lines.append("The project demo has articles of its own, so it is left as it is.")
        connection.close()
        click.echo("\n".join([*lines, "Stop with Ctrl-C."]))
        supervisor.serve(listener)


def _first_account() -> list[str]:
    """Makes the server's owner, who is an admin of the projects so far, if nobody can sign in yet."""
    if User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists():
        return []
    user, password = ensure_user("admin"), secrets.token_urlsafe(12)
    User.objects.filter(pk=user.pk).update(is_superuser=True, is_staff=True)
    set_password(user=user, password=password)
    for project in Project.objects.all():
        set_role(user=user, project=project, role=Role.ADMIN)
    return [f"Sign in as admin with the password {password} (shown only this once)."]
