"""The list of a project's documents."""

from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from annotation_server.api.base import MEMBERS, ProjectView
from annotation_server.api.paths import document_href, document_page
from annotation_server.api.schema import documented
from corpus.record import Layer
from workflow.access import annotator_asked_for
from workflow.listing import documents_page
from workflow.passes import passes_done

RowId = Annotated[int, Meta(ge=0, le=2**53)]


class DocumentQuery(Struct):
    after: RowId = 0
    limit: Annotated[int, Meta(ge=1, le=500)] = 50
    cluster: RowId | None = None
    title: str | None = None
    annotator: str | None = None


class DocumentSummary(Struct):
    """`id` is the record's, and `number` the one in `href`. `version`, `layers` and `passes` are your own.

    With the curated version, `annotators` gives the passes of each person who has begun the document.
    """

    id: str
    number: int
    title: str | None
    source: str | None
    published: str | None
    cluster: str | None
    cluster_number: int | None
    duplicate_of: str | None
    version: int
    layers: tuple[Layer, ...]
    passes: tuple[bool, ...]
    annotators: dict[str, tuple[bool, ...]]
    href: str
    page: str


class DocumentList(Struct):
    results: list[DocumentSummary]
    next: str | None


class DocumentsView(ProjectView):
    roles = {"get": MEMBERS}

    @documented(query=DocumentQuery, answer=DocumentList, name="documents_list")
    def get(self, request: Request, project: str) -> Response:
        """In the order of import. `title` looks for words in titles and ids; `next` is the following page's URL."""
        query = self.query(DocumentQuery)
        rows = documents_page(
            member=self.member,
            annotator=annotator_asked_for(self.member, query.annotator),
            after=query.after,
            limit=query.limit + 1,
            cluster=query.cluster,
            title=query.title,
        )
        results = [self._summary(row) for row in rows[: query.limit]]
        is_last = len(rows) <= query.limit
        following = None if is_last else replace_query_param(request.build_absolute_uri(), "after", results[-1].number)
        return Response(DocumentList(results, following))

    def _summary(self, row: dict[str, Any]) -> DocumentSummary:
        done = partial(passes_done, in_cluster=bool(row["cluster"]), complex_events=self.project.complex_events)
        annotators = {name: done(layers) for name, layers in sorted(row.pop("annotators").items())}
        return DocumentSummary(
            **row,
            passes=done(row["layers"]),
            annotators=annotators,
            href=document_href(self.project, row["number"]),
            page=document_page(self.project, row["number"]),
        )
