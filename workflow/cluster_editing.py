"""Pruning: each step is whole or not at all, is logged, and can be undone."""

from collections.abc import Collection, Iterable
from datetime import datetime

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet

from clusters.models import Candidate, Cluster, ClusterChange, ClusterMember, ClusterState, DocumentState, Snapshot
from clusters.naming import Namer
from clusters.splits import bound_split, give_split
from corpus.errors import Conflict, NotFound, UserError
from corpus.limits import MAX_CLUSTER_DOCUMENTS
from corpus.models import Document, Project, User
from corpus.projects import lock_project
from workflow import cluster_steps as steps
from workflow.assignments.handling import move_assignments
from workflow.blindness import mark_work
from workflow.cluster_links import WouldUnlink, concept_links, relink_concepts, unlink_concepts
from workflow.edits import explaining


@transaction.atomic
def edit_clusters(
    *, project: Project, by: User | None, step: steps.ClusterStep, confirm: bool = False
) -> tuple[ClusterChange, Cluster | None]:
    """Returns the change, and the cluster that received it. Without `confirm`, it unlinks no concept."""
    lock_project(project)
    edit = _Edit(project, by, step, confirm)
    cluster = edit.take()
    before = Snapshot(edit.documents, edit.clusters)
    after = Snapshot(_document_states(edit.documents), _cluster_states(edit.clusters))
    Cluster.objects.filter(pk__in=edit.clusters).update(generated=False)
    change = ClusterChange.objects.create(
        project=project, by=by, step=msgspec.to_builtins(step), before=before, after=after, effects=edit.effects
    )
    return change, cluster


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


class _Edit:
    """Notes the state of each document and cluster before it first touches it."""

    def __init__(self, project: Project, by: User | None, step: steps.ClusterStep, confirm: bool) -> None:
        self._project, self._by, self._step, self._confirm = project, by, step, confirm
        self.documents: dict[int, DocumentState] = {}
        self.clusters: dict[int, ClusterState] = {}
        self.effects: list[int] = []

    def take(self) -> Cluster | None:
        cluster = None
        match step := self._step:
            case steps.MoveArticles():
                cluster = None if step.to is None else self._cluster(step.to)
                self._move(step.documents, cluster)
            case steps.NewCluster():
                cluster = self._new_cluster(step)
                self._move(step.documents, cluster)
            case steps.MergeClusters():
                if step.cluster == step.into:
                    raise UserError("A cluster cannot be merged with itself.")
                source, cluster = self._cluster(step.cluster), self._cluster(step.into)
                move_assignments(source=source, target=cluster)
                self._move(list(_members(source).values_list("pk", flat=True)), cluster)
            case steps.RenameCluster():
                cluster = self._cluster(step.cluster)
                _rename(cluster, step.name)
            case steps.ApproveCluster():
                cluster = self._cluster(step.cluster)
                _approve(cluster, step.approved)
            case steps.DeclineArticles():
                cluster = self._cluster(step.cluster)
                _decline((cluster.pk, document) for document in self._documents(step.documents))
            case steps.UnmarkCopies():
                Document.objects.filter(pk__in=self._documents(step.documents)).update(duplicate_of=None)
        return cluster

    def _cluster(self, pk: int) -> Cluster:
        cluster = Cluster.objects.filter(project=self._project, pk=pk).first()
        if cluster is None:
            raise NotFound(f"This project has no cluster {pk}.")
        self.clusters = _cluster_states([pk]) | self.clusters
        return cluster

    def _documents(self, pks: Collection[int]) -> dict[int, DocumentState]:
        found = Document.objects.filter(project=self._project, pk__in=pks).values_list("pk", flat=True)
        if missing := set(pks) - set(found):
            raise NotFound(f"This project has no document {min(missing)}.")
        states = _document_states(pks)
        self.documents = states | self.documents
        return states

    def _new_cluster(self, step: steps.NewCluster) -> Cluster:
        self._documents(step.documents)
        first = Document.objects.get(pk=step.documents[0])
        name = Namer(self._project).name(first.title or first.text.strip().partition("\n")[0])
        # Both halves of a cluster are on one story, so they stay on one side.
        split = Cluster.objects.filter(members__document=first).values_list("split", flat=True).first()
        cluster = Cluster.objects.create(project=self._project, name=name, split=split)
        if step.name is not None:
            _rename(cluster, step.name)
        return cluster

    def _move(self, pks: Collection[int], target: Cluster | None) -> None:
        self._documents(pks)
        states = self._documents([*pks, *_copies_beside(pks)])
        homes = {pk: state.cluster for pk, state in states.items() if state.cluster != (target.pk if target else None)}
        if not homes:
            raise UserError("Nothing moves: the articles are there already.")
        if ClusterMember.with_hidden.filter(document__in=homes, batch__published=False).exists():
            raise Conflict("An import is placing these articles; try again when it has finished.")
        if not self._confirm and (unlinks := concept_links(homes)):
            raise WouldUnlink(unlinks)
        self.effects = unlink_concepts(homes, step=msgspec.to_builtins(self._step), by=self._by)
        for home in {home for home in homes.values() if home}:
            source = self._cluster(home)
            leaving = _members(source).filter(pk__in=homes)
            # A model may have learnt from the annotated ones, so they keep their side.
            if source.split:
                leaving.filter(annotations__version__gt=0).update(split=source.split)
            leaving.update(pruned=True)
        _decline((home, pk) for pk, home in homes.items() if home)
        _place(dict.fromkeys(homes, target.pk if target else None))
        if target:
            Candidate.objects.filter(document__in=homes, cluster=target).delete()
            mark_work(target.assignments.all(), project=self._project)


def _members(cluster: Cluster) -> QuerySet[Document]:
    return Document.objects.filter(membership__cluster=cluster)


def _copies_beside(pks: Collection[int]) -> list[int]:
    """The copies of these documents that are in the same cluster as their original."""
    originals = ClusterMember.objects.filter(
        document__in=pks, cluster__members__document__duplicate_of=F("document__key")
    )
    return list(originals.values_list("cluster__members__document", flat=True))


def _place(homes: dict[int, int | None]) -> None:
    ClusterMember.objects.filter(document__in=homes).delete()
    ClusterMember.objects.bulk_create(
        ClusterMember(document_id=pk, cluster_id=home) for pk, home in homes.items() if home
    )
    for cluster in Cluster.objects.filter(pk__in={home for home in homes.values() if home}):
        members = _members(cluster)
        if members.count() > MAX_CLUSTER_DOCUMENTS:
            raise UserError(f"The cluster {cluster.name!r} would pass the limit of {MAX_CLUSTER_DOCUMENTS} documents.")
        if cluster.split:
            bound_split(cluster, members.filter(pk__in=homes))


def _decline(pairs: Iterable[tuple[int, int]]) -> None:
    rows = [Candidate(cluster_id=cluster, document_id=document, declined=True) for cluster, document in pairs]
    Candidate.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["cluster", "document"], update_fields=["declined"]
    )


def _rename(cluster: Cluster, name: str) -> None:
    name = " ".join(name.split())
    if not name:
        raise UserError("A cluster needs a name.")
    if other := Cluster.with_hidden.filter(project=cluster.project_id, name=name).exclude(pk=cluster.pk).first():
        if ClusterMember.with_hidden.filter(cluster=other).exists():
            raise UserError(f"There is a cluster named {name!r} already.")
        other.name = Namer(cluster.project).name(name)
        other.save(update_fields=["name"])
    cluster.name = name
    cluster.save(update_fields=["name"])


def _approve(cluster: Cluster, approved: bool) -> None:
    if approved:
        if not _members(cluster).exists():
            raise UserError("An empty cluster cannot be approved.")
        give_split(cluster)
    cluster.approved = approved
    cluster.save(update_fields=["approved"])


def _document_states(pks: Collection[int]) -> dict[int, DocumentState]:
    rows = Document.objects.filter(pk__in=pks).values_list(
        "pk", "membership__cluster", "duplicate_of", "pruned", "split"
    )
    states = {pk: DocumentState(cluster, original, pruned, split, {}) for pk, cluster, original, pruned, split in rows}
    for candidate in Candidate.objects.filter(document__in=pks):
        states[candidate.document_id].candidacies[candidate.cluster_id] = candidate.declined
    return states


def _cluster_states(pks: Collection[int]) -> dict[int, ClusterState]:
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
            _rename(cluster, old.name)
        if old.approved != new.approved:
            _approve(cluster, old.approved)
        project.assignments.filter(pk__in=set(old.assignments) - set(new.assignments)).update(cluster=cluster)


def _restore_documents(
    project: Project, before: dict[int, DocumentState], after: dict[int, DocumentState], *, since: datetime
) -> None:
    now = _document_states(before)
    homes = {pk: old.cluster for pk, old in before.items() if old.cluster != after[pk].cluster}
    needed = {home for home in homes.values() if home}
    left = project.documents.filter(pk__in=before).count() + project.clusters.filter(pk__in=needed).count()
    if left < len(before) + len(needed):
        raise UserError("one of its articles or clusters has been deleted since")
    if any(now[pk].cluster != after[pk].cluster for pk in homes):
        raise UserError("one of its articles has been moved again since")
    if links := concept_links(homes):
        raise UserError(f"{links[0].annotator} has linked concepts in {links[0].document} since")
    # A model may have learnt from those that were annotated where they are now, so they keep that side.
    annotated = Document.objects.filter(pk__in=homes, annotations__changed_at__gt=since)
    sides = dict(annotated.values_list("pk", "membership__cluster__split"))
    Candidate.objects.filter(document__in=now).delete()
    for pk, old in before.items():
        split = sides.get(pk) or old.split
        Document.objects.filter(pk=pk).update(duplicate_of=old.duplicate_of, pruned=old.pruned, split=split)
        existing = Cluster.objects.filter(pk__in=old.candidacies).values_list("pk", flat=True)
        Candidate.objects.bulk_create(
            Candidate(cluster_id=cluster, document_id=pk, declined=old.candidacies[cluster]) for cluster in existing
        )
    _place(homes)
