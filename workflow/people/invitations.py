"""Links to join a project, and links to choose a new password. The admin passes them on: the server sends no mail."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from corpus.errors import Forbidden, NotFound, UserError
from corpus.models import Membership, Project, Role, User
from corpus.people import check_user_name, create_user, reset_password
from workflow.models import Invitation
from workflow.people.members import may_set_password
from workflow.people.throttle import forget_failures

INVITATION_LASTS = timedelta(days=7)
RESET_LASTS = timedelta(days=1)


def open_invitations(project: Project) -> QuerySet[Invitation]:
    return project.invitations.filter(expires_at__gt=timezone.now()).exclude(role=None).order_by("pk")


def invite(*, admin: Membership, role: Role, name: str | None = None) -> tuple[Invitation, str]:
    """Returns the link's secret too. With a `name`, it is how someone takes up the work that was imported as theirs."""
    if name is not None:
        check_user_name(name)
        user = User.objects.filter(username=name).first()
        if user and user.memberships.filter(project=admin.project).exists():
            raise UserError(f"{name} is a member already")
        if user and not user.has_usable_password():
            _check_may_set_password(admin=admin.user, user=user)
    return _issue(admin, role=role, name=name, lasts=INVITATION_LASTS)


@transaction.atomic
def offer_new_password(*, admin: Membership, user: User) -> tuple[Invitation, str]:
    """The old password works until the link is used. Earlier links no longer do."""
    _check_may_set_password(admin=admin.user, user=user)
    Invitation.objects.filter(role=None, name=user.username).delete()
    return _issue(admin, role=None, name=user.username, lasts=RESET_LASTS)


def find_invitation(secret: str) -> Invitation:
    """A link is good for as long as its maker is an admin."""
    invitations = Invitation.objects.select_related("project", "created_by").filter(created_by__is_active=True)
    found = invitations.filter(digest=_digest(secret), expires_at__gt=timezone.now()).first()
    if found and found.project.memberships.filter(user=found.created_by, role=Role.ADMIN).exists():
        return found
    raise _gone()


def needs_sign_in(invitation: Invitation) -> bool:
    """Whether it is for an account that has a password, which an invitation never replaces."""
    user = User.objects.filter(username=invitation.name).first()
    return bool(invitation.role and user and user.has_usable_password())


@transaction.atomic
def join(*, invitation: Invitation, user: User) -> None:
    """For someone who is signed in."""
    if invitation.role is None:
        raise UserError("this link is for choosing a new password")
    if invitation.name not in (None, user.username):
        raise Forbidden(f"This invitation is for {invitation.name}.")
    if user.memberships.filter(project=invitation.project).exists():
        raise UserError(f"{user.username} is a member already; the link still works for someone else")
    _use_up(invitation)
    Membership.objects.create(project=invitation.project, user=user, role=invitation.role)


@transaction.atomic
def join_with_password(*, invitation: Invitation, name: str, password: str) -> User:
    """Makes the account or, if the link names one, gives that its password."""
    if needs_sign_in(invitation):
        raise Forbidden(f"{invitation.name} has an account: sign in to accept this invitation.")
    if user := User.objects.filter(username=invitation.name).first():
        # Asked again: the account may have joined another project since the link was made.
        _check_may_set_password(admin=invitation.created_by, user=user)
    else:
        user = create_user(invitation.name or name)
    reset_password(user=user, password=password)
    forget_failures(user)
    if invitation.role:
        join(invitation=invitation, user=user)
    else:
        _use_up(invitation)
    return user


def _issue(admin: Membership, *, role: Role | None, name: str | None, lasts: timedelta) -> tuple[Invitation, str]:
    secret, now = secrets.token_urlsafe(24), timezone.now()
    Invitation.objects.filter(expires_at__lte=now).delete()
    invitation = Invitation.objects.create(
        project=admin.project,
        role=role,
        name=name,
        digest=_digest(secret),
        created_by=admin.user,
        expires_at=now + lasts,
    )
    return invitation, secret


def _use_up(invitation: Invitation) -> None:
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise _gone()


def _check_may_set_password(*, admin: User, user: User) -> None:
    if not user.is_active:
        raise Forbidden(f"The account {user.username} has been switched off.")
    if not may_set_password(admin=admin, user=user):
        raise Forbidden(
            f"The account {user.username} reaches beyond this admin's projects. "
            "Whoever runs the server can give it a password, with `samenloop user password`."
        )


def _gone() -> NotFound:
    return NotFound("This link has been used, has been withdrawn or is too old. Ask an admin for a new one.")


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
