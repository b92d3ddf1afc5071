"""What a step of pruning changed, and taking that back."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction

from clusters.membership import place, set_approved
from clusters.models import Candidate, Cluster, ClusterChange, ClusterState, DocumentState
from clusters.naming import rename
from corpus.errors import Conflict, NotFound, UserError
from corpus.models import Document, JobState, Project, User
from corpus.projects import lock_project
from workflow.cluster_links import concept_links, relink_concepts
from workflow.edits import explaining

_MARKS = ("duplicate_of", "pruned", "split")


@transaction.atomic
def undo_cluster_change(*, project: Project, by: User | None, number: int) -> ClusterChange:
    """Refused if a later step changed the same things. A split that was given stays."""
    lock_project(project)
    change = ClusterChange.objects.filter(project=project, pk=number).first()
    if change is None:
        raise NotFound("There is no such step.")
    if change.undone:
        raise Conflict("This step has been undone already.")
    before, after = change.before, change.after
    with explaining("This step cannot be undone"):
        _restore_clusters(project, before.clusters, after.clusters)
        _restore_documents(project, before.documents, after.documents, since=change.at)
        relink_concepts(change.effects, by=by)
    change.undone = True
    change.save(update_fields=["undone"])
    return change


def last_change(*, project: Project, by: User) -> ClusterChange | None:
    return ClusterChange.objects.filter(project=project, by=by, undone=False).order_by("-pk").first()


def document_states(pks: Collection[int]) -> dict[int, DocumentState]:
    rows = Document.objects.filter(pk__in=pks).values_list("pk", "membership__cluster", *_MARKS)
    states = {pk: DocumentState(cluster, original, pruned, split, {}) for pk, cluster, original, pruned, split in rows}
    for candidate in Candidate.objects.filter(document__in=pks):
        states[candidate.document_id].candidacies[candidate.cluster_id] = candidate.declined
    return states


def cluster_states(pks: Collection[int]) -> dict[int, ClusterState]:
    return {
        each.pk: ClusterState(each.name, each.approved, tuple(each.assignments.values_list("pk", flat=True)))
        for each in Cluster.objects.filter(pk__in=pks)
    }


def _restore_clusters(project: Project, before: dict[int, ClusterState], after: dict[int, ClusterState]) -> None:
    for cluster in Cluster.objects.filter(project=project, pk__in=before):
        old, new = before[cluster.pk], after[cluster.pk]
        if old.name != new.name:
            if cluster.name != new.name:
                raise UserError("the cluster has been renamed again since")
            rename(cluster, old.name)
        if old.approved != new.approved:
            set_approved(cluster, old.approved)
        moved = project.assignments.filter(pk__in=set(old.assignments) - set(new.assignments))
        moved.exclude(annotator__in=cluster.assignments.values("annotator")).update(cluster=cluster)


def _restore_documents(
    project: Project, before: dict[int, DocumentState], after: dict[int, DocumentState], *, since: datetime
) -> None:
    now = document_states(before)
    homes = {pk: old.cluster for pk, old in before.items() if old.cluster != after[pk].cluster}
    needed = {home for home in homes.values() if home}
    left = project.documents.filter(pk__in=before).count() + project.clusters.filter(pk__in=needed).count()
    if left < len(before) + len(needed):
        raise UserError("one of its articles or clusters has been deleted since")
    if any(now[pk].cluster != after[pk].cluster for pk in homes):
        raise UserError("one of its articles has been moved again since")
    if links := concept_links(homes):
        raise UserError(f"{links[0].annotator} has linked concepts in {links[0].document} since")
    sides = _sides_to_keep(project, homes, since=since)
    for pk, old in before.items():
        marks = {name: getattr(old, name) for name in _MARKS if getattr(old, name) != getattr(after[pk], name)}
        if side := sides.get(pk):
            marks["split"] = side
        Document.objects.filter(pk=pk).update(**marks)
        _restore_candidacies(pk, old.candidacies, after[pk].candidacies)
    place(homes)


def _sides_to_keep(project: Project, pks: Collection[int], *, since: datetime) -> dict[int, str | None]:
    """Of the documents that a model may have learnt from where they are now."""
    trainings = project.jobs.filter(kind="train", state__in=(JobState.RUNNING, JobState.DONE), heartbeat_at__gt=since)
    annotated = {"annotations__version__gt": 0} if trainings.exists() else {"annotations__changed_at__gt": since}
    return dict(Document.objects.filter(pk__in=pks, **annotated).values_list("pk", "membership__cluster__split"))


def _restore_candidacies(document: int, before: dict[int, bool], after: dict[int, bool]) -> None:
    changed = {cluster for cluster, _ in before.items() ^ after.items()}
    Candidate.objects.filter(document=document, cluster__in=changed).delete()
    existing = Cluster.objects.filter(pk__in=changed & before.keys()).values_list("pk", flat=True)
    Candidate.objects.bulk_create(
        Candidate(cluster_id=cluster, document_id=document, declined=before[cluster]) for cluster in existing
    )
