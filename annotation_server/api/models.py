"""A project's models: their versions and scores, training, and pre-annotating in bulk."""

from datetime import datetime
from typing import Annotated

import msgspec
from django.db import transaction
from django.http import FileResponse
from msgspec import UNSET, Meta, Struct, UnsetType
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import ADMINS, ALL_BUT_ANNOTATORS, ProjectView
from annotation_server.api.documents import RowId
from annotation_server.api.jobs import JobOut, JobStarted
from annotation_server.api.schema import documented
from corpus.jobs import enqueue, latest_job
from corpus.record import Layer
from ml.learning import versions
from ml.learning.material import finished_counts
from ml.learning.versions import Acceptance, LayerResult
from workflow.access import find_cluster


class ModelVersionOut(Struct):
    """One that is not `kept` beat the live model in no layer. `skipped` says what each other layer lacked."""

    number: int
    created_at: datetime
    encoder: str
    kept: bool
    scores: dict[str, LayerResult]
    skipped: dict[str, str]


class Models(Struct):
    """`live` is a version's number, or null for the starter. `train` and `dev` count documents per finished layer."""

    live: int | None
    silenced: tuple[Layer, ...]
    train_after: int
    versions: list[ModelVersionOut]
    acceptance: list[Acceptance]
    train: dict[str, int]
    dev: dict[str, int]
    training: JobOut | None


class ModelSettings(Struct, forbid_unknown_fields=True):
    """`train_after` is the number of newly finished documents that starts a training; 0 is never."""

    live: Annotated[int, Meta(ge=1, le=2**31 - 1)] | UnsetType | None = UNSET
    silenced: list[Layer] | UnsetType = UNSET
    train_after: Annotated[int, Meta(ge=0, le=100_000)] | UnsetType = UNSET


class PreannotationScope(Struct):
    cluster: RowId | None = None


class ModelsView(ProjectView):
    roles = {"get": ALL_BUT_ANNOTATORS, "patch": ADMINS}

    @documented(answer=Models)
    def get(self, request: Request, project: str) -> Response:
        """The versions, oldest first, with their scores on the dev clusters and how often suggestions were accepted."""
        choice, training = versions.choice_of(self.project), latest_job(versions.training_subject(self.project))
        listed = [
            ModelVersionOut(
                number=version.number,
                created_at=version.created_at,
                encoder=version.encoder,
                kept=bool(version.archive),
                scores=msgspec.convert(version.scores, dict[str, LayerResult]),
                skipped=version.skipped,
            )
            for version in self.project.model_versions.order_by("number")
        ]
        return Response(
            Models(
                live=choice.live.number if choice.live else None,
                silenced=choice.silenced,
                train_after=choice.train_after,
                versions=listed,
                acceptance=versions.acceptance(self.project),
                train=finished_counts(self.project, "train"),
                dev=finished_counts(self.project, "dev"),
                training=JobOut.of(training) if training else None,
            )
        )

    @documented(body=ModelSettings, status=204)
    @transaction.atomic
    def patch(self, request: Request, project: str) -> Response:
        """Roll back or forward, switch layers off, or say when to train."""
        settings = self.body(ModelSettings)
        if settings.live is not UNSET:
            versions.make_live(self.project, settings.live)
        if settings.silenced is not UNSET:
            versions.silence(self.project, settings.silenced)
        if settings.train_after is not UNSET:
            versions.change_choice(self.project, train_after=settings.train_after)
        return Response(status=204)


class TrainView(ProjectView):
    roles = {"post": ADMINS}

    @documented(answer=JobStarted, status=202)
    def post(self, request: Request, project: str) -> Response:
        """Train now. The new version goes live only in the layers where it beats the current one."""
        return Response(JobStarted(versions.request_training(project=self.project, by=self.user).pk), status=202)


class ModelDownloadView(ProjectView):
    roles = {"get": ALL_BUT_ANNOTATORS}

    @documented(download=True)
    def get(self, request: Request, project: str, number: int) -> FileResponse:
        """A ZIP of the model folder, for `samenloop predict --model`."""
        version = versions.usable_version(self.project, number)
        return FileResponse(version.archive.open(), as_attachment=True, filename=f"{project}-{version.name}.zip")


class PreannotateView(ProjectView):
    roles = {"post": ADMINS}

    @documented(query=PreannotationScope, answer=JobStarted, status=202)
    def post(self, request: Request, project: str) -> Response:
        """Make suggestions for the whole project, or for one cluster."""
        cluster = self.query(PreannotationScope).cluster
        if cluster is not None:
            find_cluster(self.member, cluster)
        subject = f"preannotate:{self.project.pk}:{cluster}"
        job = enqueue("preannotate", {"cluster": cluster}, project=self.project, by=self.user, subject=subject)
        return Response(JobStarted(job.pk), status=202)
