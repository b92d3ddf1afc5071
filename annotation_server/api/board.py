"""What the concept board reads."""

from itertools import starmap
from typing import Annotated

from django.db.models import QuerySet
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.annotations import SuggestionOut, Whose
from annotation_server.api.base import EDITORS, MEMBERS
from annotation_server.api.documents import RowId
from annotation_server.api.jobs import JobStarted
from annotation_server.api.knowledge_bases import KnowledgeBaseCall
from annotation_server.api.schema import documented
from clusters.models import Cluster
from coreference.models import Concept, KnowledgeBase
from corpus.models import Document
from corpus.record import CURATED
from workflow.access import documents_visible_to, may_edit
from workflow.annotations import annotation_of
from workflow.board import BoardArticle, BoardEvent, board_articles, board_events
from workflow.log import stacks
from workflow.models import Change
from workflow.store.loading import load_record, with_clusters
from workflow.suggestions import concept_subject, is_refreshing, request_concept_suggestions, waiting_suggestions

_UNDO_DEPTH = 200


class BoardConcept(Struct):
    id: str
    label: str | None
    description: str | None
    parent: str | None


class KnowledgeBaseOut(Struct):
    """`undo` and `redo` name the latest changes that those steps would revert, the next one last."""

    cluster: str
    annotator: str
    editable: bool
    version: int
    concepts: list[BoardConcept]
    articles: list[BoardArticle]
    undo: list[str]
    redo: list[str]


class SomeDocuments(Whose, kw_only=True):
    documents: Annotated[str, Meta(pattern=r"^[0-9]{1,15}(,[0-9]{1,15}){0,49}$")]


class OneDocument(Whose, kw_only=True):
    document: RowId


class BoardEvents(Struct):
    results: list[BoardEvent]


class ConceptSuggestions(Struct):
    """While `refreshing`, newer suggestions are on their way."""

    results: list[SuggestionOut]
    refreshing: bool


class _BoardCall(KnowledgeBaseCall):
    def documents(self, cluster: Cluster) -> QuerySet[Document]:
        return documents_visible_to(self.member).filter(membership__cluster=cluster)


class KnowledgeBaseView(_BoardCall):
    roles = {"get": MEMBERS}

    @documented(query=Whose, answer=KnowledgeBaseOut)
    def get(self, request: Request, project: str, cluster: int) -> Response:
        """The concepts, and for each article its event chains with the concept that each points at."""
        target, annotator = self.cluster(), self.annotator()
        own = KnowledgeBase.objects.filter(cluster=target, annotator=annotator)
        while True:
            version = own.values_list("version", flat=True).first() or 0
            concepts = Concept.objects.filter(knowledge_base__in=own).order_by("pk")
            answer = KnowledgeBaseOut(
                cluster=target.name,
                annotator=annotator.username if annotator else CURATED,
                editable=may_edit(self.member, annotator),
                version=version,
                concepts=list(
                    starmap(BoardConcept, concepts.values_list("key", "label", "description", "parent__key"))
                ),
                articles=board_articles(self.documents(target), annotator),
                **_stack_names(Change.objects.filter(knowledge_base__in=own)),
            )
            # An edit that landed meanwhile would show only in part.
            if not own.filter(version__gt=version).exists():
                return Response(answer)


class BoardEventsView(_BoardCall):
    roles = {"get": MEMBERS}

    @documented(query=SomeDocuments, answer=BoardEvents)
    def get(self, request: Request, project: str, cluster: int) -> Response:
        """The events of up to 50 of the cluster's documents, by their numbers with commas, each in its sentence."""
        numbers = [int(number) for number in self.query(SomeDocuments).documents.split(",")]
        documents = self.documents(self.cluster()).filter(pk__in=numbers)
        return Response(BoardEvents(board_events(documents, self.annotator())))


class ConceptSuggestionsView(_BoardCall):
    roles = {"get": MEMBERS, "post": EDITORS}

    @documented(query=OneDocument, answer=ConceptSuggestions)
    def get(self, request: Request, project: str, cluster: int) -> Response:
        """The concepts that wait to be accepted for the chains of one document."""
        target, annotator = self.cluster(), self.annotator()
        refreshing = is_refreshing(concept_subject(target, annotator))
        waiting = []
        if document := with_clusters(self.documents(target)).filter(pk=self.query(OneDocument).document).first():
            annotation = annotation_of(document=document, annotator=annotator)
            waiting = waiting_suggestions(annotation=annotation, record=load_record(annotation))
        results = [SuggestionOut.of(row) for row in waiting if row.layer == "concepts"]
        return Response(ConceptSuggestions(results, refreshing))

    @documented(query=Whose, answer=JobStarted, status=202)
    def post(self, request: Request, project: str, cluster: int) -> Response:
        """Refresh the cluster's concept suggestions now. An edit of the knowledge base does so by itself."""
        job = request_concept_suggestions(cluster=self.cluster(), annotator=self.own_annotator(), by=self.user)
        return Response(JobStarted(job.pk), status=202)


def _stack_names(changes: QuerySet[Change]) -> dict[str, list[str]]:
    both = stacks(changes)
    latest = {"undo": both.undo[-_UNDO_DEPTH:], "redo": both.redo[-_UNDO_DEPTH:]}
    found = changes.only("key", "index").in_bulk(latest["undo"] + latest["redo"])
    return {stack: [found[pk].name for pk in pks] for stack, pks in latest.items()}
