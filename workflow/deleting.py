"""Deleting a project, a cluster with its articles, or one document. Each can be undone for 30 days."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from django.db.models import FileField, Q, QuerySet
from django.utils import timezone

from clusters.membership import check_size
from clusters.models import Candidate, Cluster, ClusterMember
from coreference.models import Concept
from corpus.errors import Conflict, UserError
from corpus.job_running import Run
from corpus.jobs import cancel, enqueue, latest_job
from corpus.models import UNFINISHED, Document, Project, User
from corpus.projects import lock_project
from corpus.record import CURATED
from events.models import Annotation
from workflow.cluster_links import relink_concepts, unlink_concepts
from workflow.models import Assignment, Deletion
from workflow.people.members import projects_run_by
from workflow.practice import remove_orphaned_copies

KEPT_FOR = timedelta(days=30)

Deletable = Project | Cluster | Document

_PURGE_EVERY = timedelta(hours=1)
_PURGE_AT_ONCE = 50


@dataclass(frozen=True)
class AtStake:
    documents: int
    annotations: int
    concepts: int
    annotators: list[str]


def at_stake(subject: Deletable) -> AtStake:
    documents = _documents_of(subject)
    work = Annotation.objects.filter(document__in=documents, version__gt=0)
    owner = "knowledge_base__cluster" if isinstance(subject, Cluster) else "knowledge_base__cluster__project"
    concepts = 0 if isinstance(subject, Document) else Concept.objects.filter(**{owner: subject}).count()
    names = work.values_list("annotator__username", flat=True).distinct()
    return AtStake(documents.count(), work.count(), concepts, sorted(name or CURATED for name in names))


def delete(*, subject: Deletable, by: User, confirm: bool = False) -> Deletion:
    """What holds work goes only with `confirm`."""
    if not confirm and ((stake := at_stake(subject)).annotations or stake.concepts):
        raise Conflict(
            f"{str(subject)!r} holds work (annotations: {stake.annotations}, concepts: {stake.concepts}). "
            f"Send this again with confirm to delete it; that can be undone for {KEPT_FOR.days} days."
        )
    project = subject if isinstance(subject, Project) else subject.project
    deletion = Deletion(project=project, kind=type(subject).__name__.lower(), name=str(subject), by=by)
    # No address can hold this name, and the project's own is free again.
    hidden = {"name": f"deleted/{uuid4().hex}", "deleted": True}
    with transaction.atomic():
        _lock(project)
        if not _is_there(subject):
            raise Conflict("this has been deleted already")
        if isinstance(subject, Project):
            deletion.bin = project
            Project.objects.filter(pk=project.pk).update(**hidden)
            for job in project.jobs.filter(state__in=UNFINISHED):
                cancel(job)
        else:
            deletion.bin = Project.objects.create(**hidden)
            _put_in_bin(subject, deletion)
        deletion.save()
    return deletion


def deletions_visible_to(user: User) -> QuerySet[Deletion]:
    """What was deleted from a deleted project shows when that is back."""
    recent = Deletion.objects.filter(project__in=projects_run_by(user), at__gt=timezone.now() - KEPT_FOR)
    return recent.filter(Q(project__deleted=False) | Q(kind="project")).select_related("project", "by").order_by("-pk")


@transaction.atomic
def restore(*, deletion: Deletion, by: User) -> str:
    """Returns the project's name, which gets a number if another project has taken it."""
    project = deletion.project
    if not Deletion.objects.filter(pk=deletion.pk).delete()[0]:
        raise Conflict("this has been restored already")
    if deletion.kind == "project":
        taken = Project.objects.filter(name=deletion.name).exists()
        project.name, project.deleted = f"{deletion.name[:80]}-{project.pk}" if taken else deletion.name, False
        project.save(update_fields=["name", "deleted"])
        return project.name
    _lock(project)
    first = deletion.bin.documents.first()
    _check_room(project, deletion)
    for model in (Document, Cluster, Assignment):
        model._base_manager.filter(project=deletion.bin).update(project=project)
    if first and (cluster := Cluster.objects.filter(project=project, pk=deletion.cluster or 0).first()):
        _rejoin(first, cluster, deletion.unlinked, by)
    deletion.bin.delete()
    return project.name


def request_purge() -> None:
    last = latest_job("purge")
    if _expired().exists() and (last is None or timezone.now() - last.heartbeat_at > _PURGE_EVERY):
        enqueue("purge", {}, project=None, by=None, subject="purge")


def purge(run: Run) -> None:
    """Oldest first: what was deleted from a project still refers to that project's imports."""
    for deletion in list(_expired().select_related("bin").order_by("pk")):
        for rows in (
            Document.with_hidden.filter(project=deletion.bin),
            Cluster.with_hidden.filter(project=deletion.bin),
        ):
            while part := list(rows.values_list("pk", flat=True)[:_PURGE_AT_ONCE]):
                run.report(0)
                rows.filter(pk__in=part).only("pk").delete()
        _remove_files(deletion.bin)
        deletion.bin.delete()
    remove_orphaned_copies()


def _documents_of(subject: Deletable) -> QuerySet[Document]:
    if isinstance(subject, Document):
        return Document.objects.filter(pk=subject.pk)
    return Document.objects.filter(
        Q(project=subject) if isinstance(subject, Project) else Q(membership__cluster=subject)
    )


def _is_there(subject: Deletable) -> bool:
    if isinstance(subject, Project):
        return Project.objects.filter(pk=subject.pk).exists()
    return type(subject).objects.filter(pk=subject.pk, project__deleted=False).exists()


def _lock(project: Project) -> None:
    lock_project(project)
    if project.imports.filter(published=False, job__state__in=UNFINISHED).exists():
        raise Conflict("an import is running in this project; try again when it has finished")


def _put_in_bin(subject: Cluster | Document, deletion: Deletion) -> None:
    documents = list(_documents_of(subject).values_list("pk", flat=True))
    if isinstance(subject, Cluster):
        Cluster.objects.filter(pk=subject.pk).update(project=deletion.bin)
        subject.assignments.update(project=deletion.bin)
    elif member := ClusterMember.objects.filter(document=subject).first():
        deletion.cluster = member.cluster_id
        deletion.unlinked = unlink_concepts(documents, step={"type": "delete_document"}, by=deletion.by)
        member.delete()
    Candidate.objects.filter(document__in=documents).delete()
    Assignment.objects.filter(document__in=documents).update(project=deletion.bin)
    Document.objects.filter(pk__in=documents).update(project=deletion.bin)


def _rejoin(document: Document, cluster: Cluster, unlinked: list[int], by: User) -> None:
    if document.split and cluster.split and document.split != cluster.split:
        return
    ClusterMember.objects.create(document=document, cluster=cluster)
    check_size(cluster)
    # A concept may have gone meanwhile. The annotation's concepts then stay open, to be linked again.
    for change in unlinked:
        with suppress(UserError), transaction.atomic():
            relink_concepts([change], by=by)


def _check_room(project: Project, deletion: Deletion) -> None:
    if Cluster.objects.filter(pk=deletion.cluster or 0, project__bin_of__project=project).exists():
        raise Conflict("its cluster has been deleted too: restore that first")
    if twin := project.documents.filter(key__in=deletion.bin.documents.values("key")).first():
        raise Conflict(f"the document {twin.key!r} has been imported again; delete that one first")
    if namesake := project.clusters.filter(name__in=deletion.bin.clusters.values("name")).first():
        raise Conflict(f"there is a new cluster named {namesake.name!r}; rename that one first")


def _expired() -> QuerySet[Deletion]:
    return Deletion.objects.filter(at__lte=timezone.now() - KEPT_FOR)


def _remove_files(project: Project) -> None:
    """Django leaves a deleted row's file, such as a trained model, on disk."""
    for relation in Project._meta.related_objects:
        model = relation.related_model
        for field in (field for field in model._meta.fields if isinstance(field, FileField)):
            for row in model._base_manager.filter(**{relation.field.name: project}):
                getattr(row, field.name).delete(save=False)
