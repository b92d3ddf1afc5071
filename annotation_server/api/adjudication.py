"""Settling the annotators' versions into one curated version, and approving it."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import ProjectView
from annotation_server.api.schema import documented
from corpus.models import OVERSEERS
from corpus.record import Event, Span
from workflow.access import find_document
from workflow.adjudication import deciding, service
from workflow.adjudication.listing import CurationList, CurationOverview, curation_list, curation_overview
from workflow.adjudication.questions import Dispute
from workflow.adjudication.reading import Case, Scope, find_scope, load_cases
from workflow.adjudication.summaries import load_concepts, load_summaries

RowNumber = Annotated[int, Meta(ge=0, lt=10**15)]


class CurationPage(Struct):
    offset: RowNumber = 0
    limit: Annotated[int, Meta(ge=0, le=200)] = 50


class CurationScope(Struct):
    """A cluster, or a document. A document in a cluster stands for that cluster."""

    cluster: RowNumber | None = None
    document: RowNumber | None = None


class RulingIn(Struct):
    key: str
    choice: str


class CurationStarted(Struct):
    """A small cluster is done at once, and has no job."""

    job: int | None


class RulingUndone(Struct):
    """`document` is null for a question about concepts."""

    document: int | None
    key: str


@dataclass(frozen=True)
class DocumentDisputes:
    """`events` are the curated version's, as it stands."""

    number: int
    title: str | None
    text: str
    language: str | None
    sentences: tuple[Span, ...]
    events: tuple[Event, ...]
    disputes: list[Dispute]

    @classmethod
    def of(cls, case: Case) -> "DocumentDisputes":
        document, article = case.document, case.article
        shown = (document.title, document.text, document.language, document.sentences)
        return cls(document.pk, *shown, article.curated.events, article.disputes())


class ConceptDisputes(Struct):
    """Concepts are `due` when no article has an open question."""

    due: bool
    disputes: list[Dispute]


class CurationListView(ProjectView):
    roles = {"get": OVERSEERS}

    @documented(query=CurationPage, answer=CurationList)
    def get(self, request: Request, project: str) -> Response:
        """The clusters and loose documents that someone has worked on. Those changed after a merge come first."""
        page = self.query(CurationPage)
        return Response(curation_list(self.project, offset=page.offset, limit=page.limit))


class _ScopeView(ProjectView):
    roles = {"post": OVERSEERS}

    def scope(self, asked: CurationScope | None = None) -> Scope:
        asked = asked or self.body(CurationScope)
        return find_scope(self.project, cluster=asked.cluster, document=asked.document)

    def start(self, task: service.Task) -> Response:
        job = service.start(task, scope=self.scope(), by=self.user)
        return Response(CurationStarted(job.pk if job else None))


class CurationOverviewView(_ScopeView):
    roles = {"get": OVERSEERS}

    @documented(query=CurationScope, answer=CurationOverview)
    def get(self, request: Request, project: str) -> Response:
        """A cluster's articles, each with its open questions."""
        return Response(curation_overview(self.scope(self.query(CurationScope))))


class MergeView(_ScopeView):
    @documented(body=CurationScope, answer=CurationStarted)
    def post(self, request: Request, project: str) -> Response:
        """Puts what the annotators agree on into the curated version. Calling it again adds only what is new."""
        return self.start("merge")


class ApproveView(_ScopeView):
    @documented(body=CurationScope, answer=CurationStarted)
    def post(self, request: Request, project: str) -> Response:
        """Merges, and makes the curated version gold. 409, or a failed job, while a question is open."""
        return self.start("approve")


class WithdrawView(_ScopeView):
    @documented(body=CurationScope, status=204)
    def post(self, request: Request, project: str) -> Response:
        """The curated version stays as it is, but is no longer gold."""
        deciding.withdraw(scope=self.scope())
        return Response(status=204)


class UndoRulingView(_ScopeView):
    @documented(body=CurationScope, answer=RulingUndone)
    def post(self, request: Request, project: str) -> Response:
        """Takes back the latest answer, which opens its question again."""
        return Response(RulingUndone(*deciding.undo(scope=self.scope(), by=self.user)))


class DocumentDisputesView(ProjectView):
    roles = {"get": OVERSEERS, "post": OVERSEERS}

    @documented(answer=DocumentDisputes)
    def get(self, request: Request, project: str, document: int) -> Response:
        """Where the annotators differ. Merge first: a question about an item shows once that item is there."""
        return Response(DocumentDisputes.of(*load_cases([find_document(self.member, document)])))

    @documented(body=RulingIn, answer=DocumentDisputes)
    def post(self, request: Request, project: str, document: int) -> Response:
        """Answers one question, or answers it anew. 409 if it is no longer there."""
        target, ruling = find_document(self.member, document), self.body(RulingIn)
        case = deciding.rule(document=target, key=ruling.key, choice=ruling.choice, by=self.user)
        return Response(DocumentDisputes.of(case))


class ConceptDisputesView(ProjectView):
    roles = {"get": OVERSEERS, "post": OVERSEERS}

    @documented(answer=ConceptDisputes)
    def get(self, request: Request, project: str, cluster: int) -> Response:
        """Where the annotators' concepts differ. Merge again once the articles are settled."""
        scope = find_scope(self.project, cluster=cluster, document=None)
        assert scope.cluster is not None
        concepts = load_concepts(scope.cluster, load_summaries(scope))
        return Response(ConceptDisputes(concepts.is_due, concepts.disputes()))

    @documented(body=RulingIn, answer=ConceptDisputes)
    def post(self, request: Request, project: str, cluster: int) -> Response:
        """Answers one question, or answers it anew. 409 if it is no longer there."""
        scope, ruling = find_scope(self.project, cluster=cluster, document=None), self.body(RulingIn)
        deciding.rule_on_concept(scope=scope, key=ruling.key, choice=ruling.choice, by=self.user)
        return self.get(request, project, cluster)
