"""Practising on gold documents."""

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import EDITORS, ProjectView
from annotation_server.api.schema import documented
from corpus.models import OVERSEERS
from workflow import practice
from workflow.access import find_document

_LISTED = 50


class Exercises(Struct):
    results: list[practice.ExerciseOut]


class GoldSearch(Struct):
    title: str = ""


class GoldDocument(Struct):
    number: int
    title: str
    cluster: str | None


class GoldDocuments(Struct):
    results: list[GoldDocument]


class AttemptStarted(Struct):
    """Annotate this document as any other, with `?annotator=` your own name."""

    copy: int


class ExercisesView(ProjectView):
    roles = {"get": EDITORS}

    @documented(answer=Exercises)
    def get(self, request: Request, project: str) -> Response:
        """What you may practise on. An annotator gets nothing from a cluster that they have work in."""
        return Response(Exercises(practice.list_exercises(self.member)))


class GoldDocumentsView(ProjectView):
    roles = {"get": OVERSEERS}

    @documented(query=GoldSearch, answer=GoldDocuments)
    def get(self, request: Request, project: str) -> Response:
        """The first 50 gold documents with this in their title that are not offered for practice yet."""
        found = practice.offerable(self.project)
        if title := self.query(GoldSearch).title:
            found = found.filter(title__icontains=title)
        rows = found.values_list("pk", "title", "key", "membership__cluster__name")[:_LISTED]
        return Response(GoldDocuments([GoldDocument(pk, title or key, cluster) for pk, title, key, cluster in rows]))


class ExerciseView(ProjectView):
    roles = {"put": OVERSEERS, "delete": OVERSEERS}

    @documented(status=204)
    def put(self, request: Request, project: str, document: int) -> Response:
        """Offers a gold document for practice."""
        practice.offer(document=find_document(self.member, document))
        return Response(status=204)

    @documented(status=204)
    def delete(self, request: Request, project: str, document: int) -> Response:
        """Stops offering it. The attempts are kept."""
        practice.stop_offering(document=find_document(self.member, document))
        return Response(status=204)


class AttemptView(ProjectView):
    roles = {"post": EDITORS}

    @documented(answer=AttemptStarted)
    def post(self, request: Request, project: str, document: int) -> Response:
        """Makes your private copy of a document that is offered, unless you have one."""
        return Response(AttemptStarted(practice.start(member=self.member, document=document).pk))


class PracticeResultView(ProjectView):
    roles = {"post": EDITORS}

    @documented(answer=practice.PracticeResult)
    def post(self, request: Request, project: str, document: int) -> Response:
        """Compares the layers that you have finished in your copy with gold. Each layer's first score is kept."""
        return Response(practice.compare_with_gold(member=self.member, copy=document))
