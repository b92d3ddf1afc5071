"""Building clusters, reading them, and pruning them."""

from dataclasses import asdict
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import ADMINS, MEMBERS, ProjectView
from annotation_server.api.documents import RowId
from annotation_server.api.jobs import JobStarted
from annotation_server.api.schema import documented
from clusters.settings import Settings
from corpus.jobs import enqueue
from corpus.models import OVERSEERS, Job
from workflow import cluster_reading
from workflow.access import clusters_visible_to, find_cluster
from workflow.cluster_editing import edit_clusters
from workflow.cluster_links import WouldUnlink
from workflow.cluster_reading import ClusterArticle, ClusterFilter, ClusterOverview, ClusterSummary
from workflow.cluster_reports import BuildReport, OfferReport
from workflow.cluster_steps import ClusterStep
from workflow.cluster_undoing import last_change, undo_cluster_change

Words = Annotated[str, Meta(max_length=200)]
_JOB_KINDS = ("cluster", "cluster_trial", "cluster_offers")


class ClusterQuery(Struct):
    offset: RowId = 0
    limit: Annotated[int, Meta(ge=1, le=500)] = 50
    show: ClusterFilter = "all"
    name: Words | None = None


class ClusterList(Struct):
    count: int
    results: list[ClusterSummary]


class ClusterJob(Struct):
    """Once it is done, it has `report` or `offered`. One that a command ran has no `settings`."""

    id: int
    kind: Literal["cluster", "cluster_trial", "cluster_offers"]
    settings: Settings | None
    report: BuildReport | None
    offered: OfferReport | None

    @classmethod
    def of(cls, job: Job) -> "ClusterJob":
        result: dict[str, Any] = {"report": None, "offered": None}
        result["offered" if job.kind == "cluster_offers" else "report"] = job.result
        return msgspec.convert(
            {"id": job.pk, "kind": job.kind, "settings": job.arguments.get("settings"), **result}, cls
        )


class ClusterStatus(Struct):
    """`replaceable` clusters are untouched, and `job` is the project's latest."""

    overview: ClusterOverview
    replaceable: int
    job: ClusterJob | None


class BuildRequest(Struct, forbid_unknown_fields=True):
    """`replace` also rebuilds the untouched clusters. A `trial` stores none, and its result has a sample."""

    settings: Settings = Settings()
    replace: bool = False
    trial: bool = False


class OutsiderQuery(Struct):
    search: Words | None = None


class ClusterDetail(Struct):
    """`previous` and `next` are the numbers of its neighbours in the list; `next_draft` awaits approval."""

    summary: ClusterSummary
    members: list[ClusterArticle]
    outsiders: list[ClusterArticle]
    previous: int | None
    next: int | None
    next_draft: int | None


class ClusterEdit(Struct, forbid_unknown_fields=True):
    step: ClusterStep
    confirm: bool = False


class ClusterEdited(Struct):
    """`change` is what to undo. `cluster` is the one that received the articles, or was changed."""

    change: int
    cluster: int | None


class LastClusterChange(Struct):
    change: int | None


class ClustersView(ProjectView):
    roles = {"get": MEMBERS}

    @documented(query=ClusterQuery, answer=ClusterList, name="clusters_list")
    def get(self, request: Request, project: str) -> Response:
        """In the order in which they were made."""
        query = self.query(ClusterQuery)
        clusters = cluster_reading.matching(clusters_visible_to(self.member), show=query.show, name=query.name)
        page = list(clusters[query.offset : query.offset + query.limit])
        return Response(ClusterList(clusters.count(), cluster_reading.summaries(page)))


class ClusterStatusView(ProjectView):
    roles = {"get": OVERSEERS}

    @documented(answer=ClusterStatus)
    def get(self, request: Request, project: str) -> Response:
        """Counts, the histogram of sizes, and the latest job."""
        job = self.project.jobs.filter(kind__in=_JOB_KINDS).order_by("-pk").first()
        replaceable = cluster_reading.replaceable_clusters(self.project).count()
        return Response(
            ClusterStatus(cluster_reading.overview(self.project), replaceable, ClusterJob.of(job) if job else None)
        )


class BuildsView(ProjectView):
    roles = {"post": ADMINS}

    @documented(body=BuildRequest, answer=JobStarted, status=202)
    def post(self, request: Request, project: str) -> Response:
        """Clusters the documents that have no cluster. The job's result says what was left out, and why."""
        body = self.body(BuildRequest)
        arguments = {"settings": asdict(body.settings), "replace": body.replace, "trial": body.trial}
        job = enqueue("cluster_trial" if body.trial else "cluster", arguments, project=self.project, by=self.user)
        return Response(JobStarted(job.pk), status=202)


class OffersView(ProjectView):
    roles = {"post": ADMINS}

    @documented(answer=JobStarted, status=202)
    def post(self, request: Request, project: str) -> Response:
        """Offers each document that has no cluster to the one that it fits, if any. Nothing joins by itself."""
        job = enqueue("cluster_offers", {}, project=self.project, by=self.user, subject=f"offers:{self.project.pk}")
        return Response(JobStarted(job.pk), status=202)


class ClusterDetailView(ProjectView):
    roles = {"get": OVERSEERS}

    @documented(query=OutsiderQuery, answer=ClusterDetail)
    def get(self, request: Request, project: str, cluster: int) -> Response:
        """The members, weakest first. The outsiders are the offers and near misses, or what `search` finds."""
        # Here, since numpy and scipy would slow the start of every web process.
        from workflow.cluster_contents import contents

        found = find_cluster(self.member, cluster)
        members, outsiders = contents(found, search=(self.query(OutsiderQuery).search or "").strip())
        numbers = cluster_reading.filled(clusters_visible_to(self.member)).order_by("pk").values_list("pk", flat=True)
        drafts = numbers.filter(approved=False).exclude(pk=cluster)
        return Response(
            ClusterDetail(
                cluster_reading.summaries([found])[0],
                members,
                outsiders,
                previous=numbers.filter(pk__lt=cluster).last(),
                next=numbers.filter(pk__gt=cluster).first(),
                next_draft=drafts.filter(pk__gt=cluster).first() or drafts.first(),
            )
        )


class ClusterEditsView(ProjectView):
    roles = {"get": ADMINS, "post": ADMINS}

    @documented(answer=LastClusterChange)
    def get(self, request: Request, project: str) -> Response:
        """Your latest step that has not been undone."""
        change = last_change(project=self.project, by=self.user)
        return Response(LastClusterChange(change.pk if change else None))

    @documented(body=ClusterEdit, answer=ClusterEdited)
    def post(self, request: Request, project: str) -> Response:
        """A step that would unlink concepts answers 409 and lists them under `unlinks`, unless `confirm` is true."""
        body = self.body(ClusterEdit)
        try:
            change, cluster = edit_clusters(project=self.project, by=self.user, step=body.step, confirm=body.confirm)
        except WouldUnlink as refusal:
            return Response({"detail": str(refusal), "unlinks": refusal.unlinks}, status=409)
        return Response(ClusterEdited(change.pk, cluster.pk if cluster else None))


class UndoClusterEditView(ProjectView):
    roles = {"post": ADMINS}

    @documented(answer=ClusterEdited)
    def post(self, request: Request, project: str, change: int) -> Response:
        """Brings back the concept links too. `cluster` is where the step began."""
        before = undo_cluster_change(project=self.project, by=self.user, number=change).before
        homes = [state.cluster for state in before.documents.values() if state.cluster]
        return Response(ClusterEdited(change, next(iter([*homes, *before.clusters]), None)))
