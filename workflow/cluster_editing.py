"""Pruning: each step is whole or not at all, is logged, and can be undone."""

from collections.abc import Collection

import msgspec
from django.db import transaction

from clusters.membership import copies_beside, decline, members_of, place, set_approved
from clusters.models import Candidate, Cluster, ClusterChange, ClusterMember, ClusterState, DocumentState, Snapshot
from clusters.naming import Namer, rename
from corpus.errors import Conflict, NotFound, UserError
from corpus.models import Document, Project, User
from corpus.projects import lock_project
from workflow import cluster_steps as steps
from workflow.assignments.handling import move_assignments
from workflow.blindness import mark_work
from workflow.cluster_links import WouldUnlink, concept_links, unlink_concepts
from workflow.cluster_undoing import cluster_states, document_states


@transaction.atomic
def edit_clusters(
    *, project: Project, by: User | None, step: steps.ClusterStep, confirm: bool = False
) -> tuple[ClusterChange, Cluster | None]:
    """Returns the change, and the cluster that received it. Without `confirm`, it unlinks no concept."""
    lock_project(project)
    edit = _Edit(project, by, step, confirm)
    cluster = edit.take()
    before = Snapshot(edit.documents, edit.clusters)
    after = Snapshot(document_states(edit.documents), cluster_states(edit.clusters))
    Cluster.objects.filter(pk__in=edit.clusters).update(generated=False)
    change = ClusterChange.objects.create(
        project=project, by=by, step=msgspec.to_builtins(step), before=before, after=after, effects=edit.effects
    )
    return change, cluster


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
                self._move(list(members_of(source).values_list("pk", flat=True)), cluster)
                move_assignments(source=source, target=cluster)
            case steps.RenameCluster():
                cluster = self._cluster(step.cluster)
                rename(cluster, step.name)
            case steps.ApproveCluster():
                cluster = self._cluster(step.cluster)
                set_approved(cluster, step.approved)
            case steps.DeclineArticles():
                cluster = self._cluster(step.cluster)
                decline((cluster.pk, document) for document in self._documents(step.documents))
            case steps.UnmarkCopies():
                Document.objects.filter(pk__in=self._documents(step.documents)).update(duplicate_of=None)
        return cluster

    def _cluster(self, pk: int) -> Cluster:
        cluster = Cluster.objects.filter(project=self._project, pk=pk).first()
        if cluster is None:
            raise NotFound(f"This project has no cluster {pk}.")
        self.clusters = cluster_states([pk]) | self.clusters
        return cluster

    def _documents(self, pks: Collection[int]) -> dict[int, DocumentState]:
        found = Document.objects.filter(project=self._project, pk__in=pks).values_list("pk", flat=True)
        if missing := set(pks) - set(found):
            raise NotFound(f"This project has no document {min(missing)}.")
        states = document_states(pks)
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
            rename(cluster, step.name)
        return cluster

    def _move(self, pks: Collection[int], target: Cluster | None) -> None:
        self._documents(pks)
        states = self._documents([*pks, *copies_beside(pks)])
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
            leaving = members_of(source).filter(pk__in=homes)
            # A model may have learnt from the annotated ones, so they keep their side.
            if source.split:
                leaving.filter(annotations__version__gt=0).update(split=source.split)
            leaving.update(pruned=True)
        decline((home, pk) for pk, home in homes.items() if home)
        place(dict.fromkeys(homes, target.pk if target else None))
        if target:
            Candidate.objects.filter(document__in=homes, cluster=target).delete()
            mark_work(target.assignments.all(), project=self._project)
