"""Whose work a member of a project may see and change."""

from django.db.models import QuerySet

from clusters.models import Cluster
from corpus.errors import Forbidden, NotFound
from corpus.models import OVERSEERS, Document, Membership, Role, User
from corpus.record import CURATED


def documents_visible_to(member: Membership) -> QuerySet[Document]:
    return Document.objects.filter(project=member.project_id)


def clusters_visible_to(member: Membership) -> QuerySet[Cluster]:
    return Cluster.objects.filter(project=member.project_id)


def annotators_visible_to(member: Membership) -> list[User | None] | None:
    """None for everyone's work. In the list, None is the curated version."""
    return [member.user] if member.role == Role.ANNOTATOR else None


def annotator_asked_for(member: Membership, name: str | None) -> User | None:
    """Whose version a call is about; None is the curated one. An annotator gets their own."""
    if name == member.user.username or (not name and member.role == Role.ANNOTATOR):
        return member.user
    if member.role == Role.ANNOTATOR:
        raise Forbidden("An annotator sees only their own work.")
    if not name or name == CURATED:
        return None
    user = User.objects.filter(username=name).first()
    if user and (
        user.memberships.filter(project=member.project_id).exists()
        or user.annotations.filter(document__project=member.project_id).exists()
    ):
        return user
    raise NotFound(f"This project has no annotator {name!r}.")


def may_edit(member: Membership, annotator: User | None) -> bool:
    """Nobody alters another person's version."""
    if annotator is None:
        return member.role in OVERSEERS
    return annotator == member.user and member.role != Role.READER


def check_may_edit(member: Membership, annotator: User | None) -> None:
    if not may_edit(member, annotator):
        raise Forbidden("You can change only your own version or, as a curator or admin, the curated one.")
