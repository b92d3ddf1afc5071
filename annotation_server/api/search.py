"""Search over a project."""

from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import MEMBERS, ProjectView
from annotation_server.api.schema import documented
from corpus.record import Prominence, Realis, Sentiment
from events.models import Annotation
from workflow.access import annotator_asked_for, annotators_visible_to
from workflow.search.concordance import Criteria, Hit, Position, search

Typed = Annotated[str, Meta(max_length=200)]


class SearchQuery(Struct):
    words: Typed | None = None
    action: Typed | None = None
    prominence: Prominence | None = None
    sentiment: Sentiment | None = None
    realis: Realis | None = None
    concept: Typed | None = None
    annotator: str | None = None
    start: Annotated[str, Meta(pattern=r"^[0-9]{1,15}-[0-9]{1,9}$")] = "0-0"
    limit: Annotated[int, Meta(ge=1, le=200)] = 40


class Concordance(Struct):
    """`next` is the `start` of what follows. While it is not null there may be more, even after a short page."""

    results: list[Hit]
    next: str | None


class SearchView(ProjectView):
    roles = {"get": MEMBERS}

    @documented(query=SearchQuery, answer=Concordance)
    def get(self, request: Request, project: str) -> Response:
        """By words in a row, an action's lemma, properties or part of a concept's label, in the work you may see."""
        query = self.query(SearchQuery)
        annotations = Annotation.objects.filter(version__gt=0)
        if query.annotator or annotators_visible_to(self.member) is not None:
            annotations = annotations.filter(annotator=annotator_asked_for(self.member, query.annotator))
        hits, following = search(
            Criteria(query.words, query.action, query.prominence, query.sentiment, query.realis, query.concept),
            member=self.member,
            annotations=annotations,
            start=Position(*map(int, query.start.split("-"))),
            limit=query.limit,
        )
        return Response(Concordance(hits, following and f"{following.row}-{following.skip}"))
