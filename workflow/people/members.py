"""The members of a project, and how far an admin's say over their accounts goes."""

from django.db import transaction
from django.db.models import Q, QuerySet

from coreference.models import KnowledgeBase
from corpus.errors import NotFound, UserError
from corpus.models import Membership, Project, Role, User
from events.models import Annotation


def find_member(project: Project, pk: int) -> Membership:
    if member := project.memberships.select_related("user").filter(pk=pk).first():
        return member
    raise NotFound("This project has no such member.")


@transaction.atomic
def change_role(*, member: Membership, role: Role) -> None:
    if role != Role.ADMIN:
        _keep_an_admin(without=member)
    member.role = role
    member.save(update_fields=["role"])


@transaction.atomic
def remove_member(member: Membership) -> None:
    """Their work stays, and so do their assignments, which an admin can hand over."""
    _keep_an_admin(without=member)
    member.project.invitations.filter(name=member.user.username).delete()
    member.delete()


def projects_run_by(user: User) -> QuerySet[Project]:
    """With the deleted ones, which can come back."""
    return Project.with_deleted.filter(memberships__user=user, memberships__role=Role.ADMIN)


def may_set_password(*, admin: User, user: User) -> bool:
    """Whoever chooses an account's password has the account. So it must reach nothing that the admin does not."""
    if admin.is_superuser:
        return True
    if user.is_superuser or user.is_staff:
        return False
    run = projects_run_by(admin)
    theirs = Project.with_deleted.filter(Q(pk__in=run) | Q(bin_of__project__in=run))
    return not (
        Membership.with_deleted.filter(user=user).exclude(project__in=theirs).exists()
        or Annotation.with_hidden.filter(annotator=user, document__copy_for=None)
        .exclude(document__project__in=theirs)
        .exists()
        or KnowledgeBase.objects.filter(annotator=user).exclude(cluster__project__in=theirs).exists()
    )


def _keep_an_admin(*, without: Membership) -> None:
    admins = list(Membership.objects.select_for_update().filter(project=without.project_id, role=Role.ADMIN))
    if admins == [without]:
        raise UserError("a project needs an admin: make someone else one first")
