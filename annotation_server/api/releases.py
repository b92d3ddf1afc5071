"""Releases: making, listing and downloading them."""

import msgspec
from django.http import FileResponse
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import ALL_BUT_ANNOTATORS, ProjectView
from annotation_server.api.jobs import JobStarted
from annotation_server.api.schema import documented
from corpus.jobs import enqueue
from corpus.models import OVERSEERS
from exchange.models import Release
from exchange.releases.card import DataCard
from exchange.releases.requests import ReleaseRequest, check_request, find_release


class ReleaseOut(msgspec.Struct):
    """`sha256` and `size` are those of the ZIP."""

    name: str
    sha256: str
    size: int
    card: DataCard

    @classmethod
    def of(cls, release: Release) -> "ReleaseOut":
        return cls(release.name, release.sha256, release.size, release.card)


class ReleaseList(msgspec.Struct):
    results: list[ReleaseOut]


class ReleasesView(ProjectView):
    roles = {"get": ALL_BUT_ANNOTATORS, "post": OVERSEERS}

    @documented(answer=ReleaseList, name="projects_releases_list")
    def get(self, request: Request, project: str) -> Response:
        """The newest first."""
        return Response(ReleaseList([ReleaseOut.of(each) for each in self.project.releases.order_by("-pk")]))

    @documented(body=ReleaseRequest, answer=JobStarted, status=202)
    def post(self, request: Request, project: str) -> Response:
        """Make a release of the project as it is now."""
        check_request(self.project, asked := self.body(ReleaseRequest))
        job = enqueue("release", {"request": msgspec.to_builtins(asked)}, project=self.project, by=self.user)
        return Response(JobStarted(job.pk), status=202)


class ReleaseView(ProjectView):
    roles = {"get": ALL_BUT_ANNOTATORS}

    @documented(answer=ReleaseOut)
    def get(self, request: Request, project: str, name: str) -> Response:
        """One release, with its data card."""
        return Response(ReleaseOut.of(find_release(self.project, name)))


class ReleaseDownloadView(ProjectView):
    roles = {"get": ALL_BUT_ANNOTATORS}

    @documented(download=True)
    def get(self, request: Request, project: str, name: str) -> FileResponse:
        """The ZIP: the same bytes every time."""
        archive = find_release(self.project, name).archive.open()
        return FileResponse(archive, as_attachment=True, filename=f"{self.project.name}-{name}.zip")
