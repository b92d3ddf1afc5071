"""Whose work a member of a project may see and change."""

from collections.abc import Collection

from django.db.models import Exists, Q, QuerySet

from clusters.models import Cluster, ClusterMember
from corpus.errors import Forbidden, NotFound
from corpus.models import OVERSEERS, Document, Membership, Role, User
from corpus.prepared import prepared
from corpus.record import CURATED
from events.models import Annotation
from workflow.blindness import assignments_covering
from workflow.models import Assignment
from workflow.store.loading import with_clusters

_NO_DOCUMENT = "There is no such document."


def find_membership(user: User, project: str) -> Membership:
    for member in _membership(user=user.pk, project=project):
        member.user = user
        return member
    raise NotFound("There is no such project, or you are not a member of it.")


def documents_visible_to(member: Membership) -> QuerySet[Document]:
    """An annotator sees the documents assigned to them, and those that they have work in."""
    documents = Document.objects.filter(project=member.project_id)
    if member.role != Role.ANNOTATOR:
        return documents
    assigned = assignments_visible_to(member)
    in_clusters = ClusterMember.objects.filter(cluster__in=assigned.values("cluster")).values("document")
    return documents.filter(
        pk__in=in_clusters.union(assigned.values("document"), _work_of(member.user_id).values("document"))
    )


def find_document(member: Membership, pk: int) -> Document:
    """With its cluster. By the rule of `documents_visible_to`, without listing all that an annotator may see."""
    annotator = member.user_id if member.role == Role.ANNOTATOR else None
    for document in _document(project=member.project_id, pk=pk, annotator=annotator):
        document.project = member.project
        return document
    raise NotFound(_NO_DOCUMENT)


def check_documents_visible(member: Membership, pks: Collection[int]) -> None:
    """An edit would give an annotator work in a document, and with that the sight of it."""
    if member.role == Role.ANNOTATOR and pks and documents_visible_to(member).filter(pk__in=pks).count() < len(pks):
        raise NotFound(_NO_DOCUMENT)


def clusters_visible_to(member: Membership) -> QuerySet[Cluster]:
    """For an annotator, those with a document that they may see. That need not hold for all its documents."""
    clusters = Cluster.objects.filter(project=member.project_id)
    if member.role != Role.ANNOTATOR:
        return clusters
    with_visible = ClusterMember.objects.filter(document__in=documents_visible_to(member)).values("cluster")
    return clusters.filter(pk__in=with_visible.union(assignments_visible_to(member).values("cluster")))


def find_cluster(member: Membership, pk: int) -> Cluster:
    if cluster := clusters_visible_to(member).filter(pk=pk).first():
        cluster.project = member.project
        return cluster
    raise NotFound("There is no such cluster.")


def assignments_visible_to(member: Membership) -> QuerySet[Assignment]:
    assignments = Assignment.objects.filter(project=member.project_id)
    return assignments.filter(annotator=member.user_id) if member.role == Role.ANNOTATOR else assignments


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


@prepared
def _membership(*, user: int, project: str) -> QuerySet[Membership]:
    return Membership.objects.select_related("project").filter(user=user, project__name=project)


@prepared
def _document(*, project: int, pk: int, annotator: int | None) -> QuerySet[Document]:
    found = with_clusters(Document.objects.filter(project=project, pk=pk))
    if annotator is None:
        return found
    assigned = assignments_covering(document_id=pk, annotator_id=annotator)
    return found.filter(Exists(_work_of(annotator).filter(document=pk)) | Exists(assigned))


def _work_of(annotator: int) -> QuerySet[Annotation]:
    """Predictions that were imported for someone count too: they are there to be decided on."""
    return Annotation.objects.filter(Q(version__gt=0) | Q(batch__isnull=False), annotator=annotator)
