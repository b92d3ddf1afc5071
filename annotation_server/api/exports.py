"""Files out."""

from collections.abc import Iterable, Iterator

import msgspec
from django.http import FileResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import MEMBERS, ProjectView
from annotation_server.api.jobs import JobStarted
from annotation_server.api.schema import documented
from corpus.errors import NotFound, UserError
from corpus.models import JobState
from corpus.record import Layer
from corpus.record_json import contains_nul
from exchange import scratch
from exchange.formats import WRITERS
from exchange.selection import Chains, Export, ExportRequest, annotators_to_export, start_export
from workflow.access import clusters_visible_to
from workflow.cluster_reading import filled

_CHUNK_BYTES = 256 * 1024


class ExportFilters(msgspec.Struct):
    """A parameter can be given several times."""

    cluster: list[str] = []
    annotator: list[str] = []
    finished: list[Layer] = []
    chains: Chains = "all"


class ExportView(ProjectView):
    roles = {"get": MEMBERS}

    @documented(query=ExportFilters, download=True)
    def get(self, request: Request, project: str, name: str) -> StreamingHttpResponse:
        """Streams the project in the format `name`. An annotator gets only their own annotations."""
        if name not in WRITERS:
            raise NotFound(f"There is no such format. The formats are: {', '.join(WRITERS)}.")
        export = Export(self.project, self._asked(name), self.member)
        disposition = content_disposition_header(as_attachment=True, filename=export.file_name)
        return StreamingHttpResponse(
            _gathered(export.chunks()),
            content_type=export.writer.media_type,
            headers={"Content-Disposition": disposition},
        )

    def _asked(self, name: str) -> ExportRequest:
        query = self.request.query_params
        names = {"clusters": "cluster", "annotators": "annotator", "finished": "finished"}
        asked = {field: list(filter(None, query.getlist(parameter))) for field, parameter in names.items()}
        asked["finished"] = [layer for layers in asked["finished"] for layer in layers.split(",")]
        if contains_nul(asked):
            raise UserError("A parameter contains a NUL character.")
        try:
            return msgspec.convert({"format": name, "chains": query.get("chains") or "all", **asked}, ExportRequest)
        except msgspec.ValidationError as error:
            raise UserError(f"A parameter is not valid: {error}") from None


class ExportChoices(msgspec.Struct):
    clusters: list[str]
    annotators: list[str]


class ExportsView(ProjectView):
    roles = {"get": MEMBERS, "post": MEMBERS}

    @documented(answer=ExportChoices, name="export_choices")
    def get(self, request: Request, project: str) -> Response:
        """The names that the caller can filter an export by."""
        clusters = filled(clusters_visible_to(self.member)).order_by("name").values_list("name", flat=True)
        return Response(ExportChoices(list(clusters), annotators_to_export(self.member)))

    @documented(body=ExportRequest, answer=JobStarted, status=202)
    def post(self, request: Request, project: str) -> Response:
        """Prepare an export. The job's `result` has `records`, and `losses`: what the format could not hold."""
        return Response(JobStarted(start_export(member=self.member, request=self.body(ExportRequest)).pk), status=202)


class PreparedExportView(ProjectView):
    roles = {"get": MEMBERS}

    @documented(download=True)
    def get(self, request: Request, project: str, job: int) -> FileResponse:
        """The file of an export that you had prepared, for a day."""
        done = self.project.jobs.filter(pk=job, kind="export", created_by=self.user, state=JobState.DONE).first()
        if done is None or done.result is None:
            raise NotFound("You have no such finished export.")
        return FileResponse(
            scratch.open_kept(done.result["stored"]),
            as_attachment=True,
            filename=done.result["name"],
            content_type=WRITERS[done.arguments["request"]["format"]].media_type,
        )


def _gathered(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Each chunk of an answer is a write to the socket, and most formats make one for each record."""
    waiting = bytearray()
    for chunk in chunks:
        waiting += chunk
        if len(waiting) >= _CHUNK_BYTES:
            yield bytes(waiting)
            waiting.clear()
    yield bytes(waiting)
