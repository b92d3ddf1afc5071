"""Accounts, roles and tokens."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from knox.models import AuthToken

from corpus.errors import UserError
from corpus.models import Membership, Project, Role, User
from corpus.record import CURATED


def check_user_name(name: str) -> None:
    if name == CURATED:
        raise UserError(f"{CURATED!r} is reserved for the curated version, and cannot name a user")
    if not (0 < len(name) <= 150 and name.isprintable() and name == name.strip()):
        raise UserError(f"{name!r} cannot name a user: use 1 to 150 visible characters")


def ensure_user(name: str) -> User:
    """A new user has no password, and so cannot sign in."""
    check_user_name(name)
    return User.objects.get_or_create(username=name, defaults={"password": UNUSABLE_PASSWORD_PREFIX})[0]


def create_user(name: str) -> User:
    """For a name that someone chooses, which must not pass for another's."""
    check_user_name(name)
    if name.lower() != CURATED and not User.objects.filter(username__iexact=name).exists():
        user, is_new = User.objects.get_or_create(username=name, defaults={"password": UNUSABLE_PASSWORD_PREFIX})
        if is_new:
            return user
    raise UserError(f"the name {name!r} is taken")


def find_user(name: str) -> User:
    if user := User.objects.filter(username=name).first():
        return user
    raise UserError(f"there is no user {name!r}")


def set_password(*, user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise UserError(" ".join(error.messages)) from None
    user.set_password(password)
    user.save(update_fields=["password"])


@transaction.atomic
def reset_password(*, user: User, password: str) -> None:
    """For an account that may have been in other hands: its tokens end, as do its sessions with any new password."""
    set_password(user=user, password=password)
    tokens_of(user).delete()


def set_role(*, user: User, project: Project, role: Role) -> None:
    Membership.objects.update_or_create(user=user, project=project, defaults={"role": role})


def create_token(user: User) -> str:
    token: str = AuthToken.objects.create(user)[1]
    return token


def tokens_of(user: User) -> QuerySet[AuthToken]:
    tokens: QuerySet[AuthToken] = AuthToken.objects.filter(user=user).order_by("created")
    return tokens
