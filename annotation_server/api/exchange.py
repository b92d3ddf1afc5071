"""Files in."""

from msgspec import Struct
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import ADMINS, ProjectView
from annotation_server.api.jobs import JobStarted
from annotation_server.api.schema import documented
from corpus.errors import NotFound, TooLarge, UserError
from corpus.limits import MAX_UPLOAD_BYTES
from corpus.models import Job, JobState
from exchange.importing.files import save_mapping, saved_mapping
from exchange.importing.preview import ImportPreview
from exchange.importing.uploads import Uploaded, keep_uploads, start_import
from exchange.layers.mapping import LayerMapping, parse_mapping
from exchange.sources import ReadOptions

# Room for the form's boundaries and other fields.
_FORM_BYTES = 64 * 1024


class _ImportSettings(Struct, forbid_unknown_fields=True):
    annotator: str | None = None
    encoding: str | None = None
    headlines: bool = True
    cluster: str | None = None
    dry_run: bool = False


class ImportForm(_ImportSettings):
    """`mapping` is JSON text."""

    mapping: str | None = None


class ImportAgain(_ImportSettings):
    mapping: LayerMapping | None = None


class _StartsImports(ProjectView):
    def start(self, files: Uploaded, settings: _ImportSettings, mapping: LayerMapping | None) -> Response:
        options = ReadOptions(settings.encoding, settings.headlines, settings.cluster, mapping)
        job = start_import(
            files,
            project=self.project,
            by=self.user,
            annotator=settings.annotator,
            options=options,
            dry_run=settings.dry_run,
            previewed=isinstance(settings, ImportAgain),
        )
        return Response(JobStarted(job.pk), status=202)


class ImportsView(_StartsImports):
    roles = {"post": ADMINS}
    parser_classes = [MultiPartParser]

    def perform_authentication(self, request: Request) -> None:
        # Before anything else: checking a browser's CSRF token already reads the whole upload.
        if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_UPLOAD_BYTES + _FORM_BYTES:
            raise TooLarge(f"The upload is larger than the limit of {MAX_UPLOAD_BYTES // 1024**3} GB.")
        super().perform_authentication(request)

    @documented(form=ImportForm, answer=JobStarted, status=202)
    def post(self, request: Request, project: str) -> Response:
        """Import a file, whole or not at all. The job's `result` says what was added and what was left alone.

        Several `file` fields are read as one folder. With `dry_run` nothing is stored, and the result is a preview.
        """
        if not (uploads := request.FILES.getlist("file")):
            raise UserError("Send a file, as the multipart field `file`, in a request with a Content-Length.")
        # Passing over an `annotator` or a `dry_run` would store what an import can never take back.
        as_files = {*request.FILES} - {"file"}
        in_address = {*request.query_params} & {*ImportForm.__struct_fields__}
        if misplaced := sorted(as_files | in_address):
            raise UserError(f"Send `{misplaced[0]}` as a text field of the form; only `file` holds a file.")
        form = self.form(ImportForm)
        mapping = parse_mapping(form.mapping) if form.mapping else None
        return self.start(keep_uploads(uploads), form, mapping)


class PreviewView(_StartsImports):
    roles = {"get": ADMINS, "post": ADMINS}

    @documented(answer=ImportPreview)
    def get(self, request: Request, project: str, job: int) -> Response:
        """What the dry run with this job's number found."""
        if (found := self._job(job)).state != JobState.DONE:
            raise UserError(f"The preview is {found.state}.")
        return Response(found.result)

    @documented(body=ImportAgain, answer=JobStarted, status=202, name="import_again")
    def post(self, request: Request, project: str, job: int) -> Response:
        """Import the files of a dry run, or try them with other settings, without sending them again."""
        files, settings = self._job(job).arguments["files"], self.body(ImportAgain)
        return self.start(files, settings, settings.mapping)

    def _job(self, pk: int) -> Job:
        if job := self.project.jobs.filter(pk=pk, kind="import_preview").first():
            return job
        raise NotFound("There is no such preview.")


class MappingView(ProjectView):
    roles = {"get": ADMINS, "put": ADMINS}

    @documented(answer=LayerMapping)
    def get(self, request: Request, project: str) -> Response:
        """The mapping that an import uses when it is given none."""
        return Response(saved_mapping(self.project))

    @documented(body=LayerMapping, answer=LayerMapping)
    def put(self, request: Request, project: str) -> Response:
        save_mapping(project=self.project, mapping=(mapping := self.body(LayerMapping)))
        return Response(mapping)
