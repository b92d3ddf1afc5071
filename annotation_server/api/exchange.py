"""Files in and out."""

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from msgspec import Struct
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import ADMINS, MEMBERS, ProjectView
from annotation_server.api.jobs import JobStarted
from annotation_server.api.schema import documented
from corpus.errors import NotFound, TooLarge, UserError
from corpus.limits import MAX_UPLOAD_BYTES
from exchange.exporting import project_records
from exchange.formats import WRITERS
from exchange.importing.files import start_upload_import
from exchange.sources import ReadOptions
from workflow.access import annotators_visible_to, documents_visible_to

# Room for the form's boundaries and other fields.
_FORM_BYTES = 64 * 1024


class ImportForm(Struct):
    annotator: str | None = None
    encoding: str | None = None
    headlines: bool = True


class ImportsView(ProjectView):
    roles = {"post": ADMINS}
    parser_classes = [MultiPartParser]

    def perform_authentication(self, request: Request) -> None:
        # Before anything else: checking a browser's CSRF token already reads the whole upload.
        if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_UPLOAD_BYTES + _FORM_BYTES:
            raise TooLarge(f"The upload is larger than the limit of {MAX_UPLOAD_BYTES // 1024**3} GB.")
        super().perform_authentication(request)

    @documented(form=ImportForm, answer=JobStarted, status=202)
    def post(self, request: Request, project: str) -> Response:
        """Import one file, whole or not at all. The job's `result` says what was added and what was left alone."""
        uploads = request.FILES.getlist("file")
        if len(uploads) != 1:
            raise UserError("Send one file, as the multipart field `file`.")
        form = self.form(ImportForm)
        options = ReadOptions(encoding=form.encoding, headlines=form.headlines)
        job = start_upload_import(
            uploads[0], project=self.project, by=self.user, annotator=form.annotator, options=options
        )
        return Response(JobStarted(job.pk), status=202)


class ExportView(ProjectView):
    roles = {"get": MEMBERS}

    @documented(download=True)
    def get(self, request: Request, project: str, name: str) -> StreamingHttpResponse:
        """Streams the project in the format `name`. An annotator gets only their own annotations."""
        if name not in WRITERS:
            raise NotFound(f"There is no such format. The formats are: {', '.join(WRITERS)}.")
        writer = WRITERS[name]
        records = project_records(
            self.project, annotators=annotators_visible_to(self.member), documents=documents_visible_to(self.member)
        )
        disposition = content_disposition_header(as_attachment=True, filename=self.project.name + writer.suffix)
        return StreamingHttpResponse(
            writer.write(records), content_type=writer.media_type, headers={"Content-Disposition": disposition}
        )
