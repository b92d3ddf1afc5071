"""Making and finding projects."""

import re

from django.db import transaction

from corpus.errors import Forbidden, UserError
from corpus.models import Membership, Project, Role, User

# A project's name is one segment of a URL.
_PROJECT_NAME = re.compile(r"\w([\w .-]{0,98}[\w.-])?")


def check_project_name(name: str) -> None:
    if not _PROJECT_NAME.fullmatch(name):
        raise UserError(
            f"{name!r} cannot name a project: use up to 100 letters, digits, spaces, dots, hyphens and underscores, "
            "and begin with a letter or digit"
        )


def ensure_project(name: str) -> Project:
    check_project_name(name)
    return Project.objects.get_or_create(name=name)[0]


def find_project(name: str) -> Project:
    if project := Project.objects.filter(name=name).first():
        return project
    raise UserError(f"there is no project {name!r}")


@transaction.atomic
def create_project(*, name: str, admin: User) -> Membership:
    if not may_create_projects(admin):
        raise Forbidden("Only an admin can make a project.")
    check_project_name(name)
    project, is_new = Project.objects.get_or_create(name=name)
    if not is_new:
        raise UserError(f"there already is a project {name!r}")
    return Membership.objects.create(project=project, user=admin, role=Role.ADMIN)


def lock_project(project: Project) -> None:
    """Until the transaction ends, nobody else changes its clusters or assignments. People go on saving."""
    list(Project.with_deleted.select_for_update(no_key=True).filter(pk=project.pk))


def may_create_projects(user: User) -> bool:
    return user.is_superuser or Membership.with_deleted.filter(user=user, role=Role.ADMIN).exists()


def switch_complex_events(*, project: Project, on: bool) -> None:
    """Complex events that have been made stay stored."""
    project.complex_events = on
    project.save(update_fields=["complex_events"])
