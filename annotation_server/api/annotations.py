"""One annotation: reading it, editing it, and the help that comes with it."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import EDITORS, MEMBERS, ProjectView
from annotation_server.api.history import History, history_of
from annotation_server.api.jobs import JobStarted
from annotation_server.api.paths import document_href, document_page
from annotation_server.api.schema import documented
from corpus.errors import NotFound
from corpus.models import Document, User
from corpus.proposals import Reason
from corpus.record import Layer, Record
from corpus.record_json import record_to_json
from events.models import Annotation
from workflow.access import annotator_asked_for, check_may_edit, find_document, may_edit
from workflow.annotations import annotation_of, ask_for_suggestions
from workflow.edits import edit_annotation
from workflow.hints import Hint, find_hints
from workflow.models import Suggestion
from workflow.practice import find_copy
from workflow.steps.types import AnnotationStep, RecordStep
from workflow.store.loading import cluster_of, load_record
from workflow.suggestions import is_refreshing, suggestion_subject, waiting_suggestions

EditKey = Annotated[str, Meta(min_length=1, max_length=200)]


class Whose(Struct):
    annotator: str | None = None


class SuggestionOut(Struct):
    """Accepting it takes `steps`. `events` and `mentions` are the existing ones that it is about."""

    id: int
    layer: Layer
    score: float | None
    model: str
    events: tuple[str, ...]
    mentions: tuple[str, ...]
    reasons: tuple[Reason, ...]
    steps: tuple[RecordStep, ...]

    @classmethod
    def of(cls, row: Suggestion) -> "SuggestionOut":
        return cls(row.pk, row.layer, row.score, row.model, row.events, row.mentions, row.reasons, row.steps)  # type: ignore[arg-type]


@dataclass(frozen=True, kw_only=True)
class OpenAnnotation(Record):
    """A record, with what it takes to edit it."""

    version: int
    suggestions: list[SuggestionOut]
    editable: bool
    practice: bool
    number: int
    cluster_number: int | None
    href: str
    page: str


class Edit(Struct):
    version: int
    key: EditKey
    steps: Annotated[list[AnnotationStep], Meta(min_length=1, max_length=20_000)]


class Saved(Struct):
    version: int


class Assistance(Struct):
    """For the annotation at `version`. While `refreshing`, newer suggestions are on their way."""

    version: int
    suggestions: list[SuggestionOut]
    hints: list[Hint]
    refreshing: bool


class OwnWorkView(ProjectView):
    """For calls about the caller's own version, or the one that `?annotator=` names."""

    def annotator(self) -> User | None:
        return annotator_asked_for(self.member, self.query(Whose).annotator)

    def own_annotator(self) -> User | None:
        check_may_edit(self.member, annotator := self.annotator())
        return annotator


class DocumentView(OwnWorkView):
    def document(self) -> Document:
        try:
            return find_document(self.member, self.kwargs["document"])
        except NotFound:
            if copy := find_copy(self.member, self.kwargs["document"]):
                return copy
            raise

    def annotation(self) -> Annotation:
        return annotation_of(document=self.document(), annotator=self.annotator())


class AnnotationView(DocumentView):
    roles = {"get": MEMBERS}

    @documented(query=Whose, answer=OpenAnnotation)
    def get(self, request: Request, project: str, document: int) -> Response:
        """Your own annotation. For an admin, curator or reader that is the curated one."""
        annotation = self.annotation()
        record = load_record(annotation)
        cluster = cluster_of(annotation.document)
        return Response(
            record_to_json(record)
            | {
                "version": annotation.version,
                "suggestions": _suggestions(annotation, record),
                "editable": may_edit(self.member, annotation.annotator),
                "practice": annotation.document.project_id != self.project.pk,
                "number": document,
                "cluster_number": cluster.pk if cluster else None,
                "href": document_href(self.project, document),
                "page": document_page(self.project, document),
            }
        )


class EditsView(DocumentView):
    roles = {"post": EDITORS}

    @documented(query=Whose, body=Edit, answer=Saved)
    def post(self, request: Request, project: str, document: int) -> Response:
        """Takes all steps or none. The same `key` again changes nothing. A stale `version` gives 409."""
        target, annotator, edit = self.document(), self.own_annotator(), self.body(Edit)
        version = edit_annotation(
            document=target, annotator=annotator, by=self.user, version=edit.version, key=edit.key, steps=edit.steps
        )
        return Response(Saved(version))


class SuggestView(DocumentView):
    roles = {"post": EDITORS}

    @documented(query=Whose, answer=JobStarted, status=202)
    def post(self, request: Request, project: str, document: int) -> Response:
        """Refresh this annotation's suggestions now. An edit does so by itself."""
        job = ask_for_suggestions(document=self.document(), annotator=self.own_annotator(), by=self.user)
        return Response(JobStarted(job.pk), status=202)


class AssistanceView(DocumentView):
    roles = {"get": MEMBERS}

    @documented(query=Whose, answer=Assistance)
    def get(self, request: Request, project: str, document: int) -> Response:
        """The waiting suggestions, and the hints from the guidelines."""
        annotation = self.annotation()
        # Asked first: a job that ends just after this line then costs one more call, not its suggestions.
        refreshing = is_refreshing(suggestion_subject(annotation))
        record = load_record(annotation)
        return Response(
            Assistance(annotation.version, _suggestions(annotation, record), find_hints(record), refreshing)
        )


class AnnotationHistoryView(DocumentView):
    roles = {"get": MEMBERS}

    @documented(query=Whose, answer=History)
    def get(self, request: Request, project: str, document: int) -> Response:
        """Who changed what and when, oldest first."""
        return Response(history_of(self.annotation()))


def _suggestions(annotation: Annotation, record: Record) -> list[SuggestionOut]:
    return [SuggestionOut.of(row) for row in waiting_suggestions(annotation=annotation, record=record)]
