"""Handing out work, and what happens to it afterwards."""

from collections import Counter
from datetime import datetime
from typing import Annotated

from django.db.models import Count, QuerySet
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from annotation_server.api.base import ADMINS, EDITORS, ProjectView
from annotation_server.api.documents import RowId
from annotation_server.api.paths import board_page, document_page
from annotation_server.api.schema import documented
from corpus.errors import NotFound
from corpus.models import OVERSEERS
from workflow.access import assignments_visible_to
from workflow.assignments import handing_out, handling
from workflow.assignments.next_up import in_working_order, place_in
from workflow.assignments.progress import Progress, State, progress_of
from workflow.models import Assignment
from workflow.practice import practised_by

Remark = Annotated[str, Meta(max_length=5000)]


class AssignmentOut(Struct):
    """Of a `cluster` or a `document`. `by_pass` counts the articles that finished each; `page` is where to go on."""

    id: int
    annotator: str
    name: str
    cluster: int | None
    document: int | None
    split: str | None
    blind: bool
    state: State
    articles: int
    by_pass: list[int]
    passes_left: int
    changed_at: datetime | None
    note: str | None
    note_by: str | None
    page: str | None

    @classmethod
    def of(cls, progress: Progress) -> "AssignmentOut":
        row, place = progress.assignment, place_in(progress)
        subject = row.cluster or row.document
        assert subject is not None
        page = None
        if place:
            page = document_page(row.project, place.document)
            page = board_page(row.project, place.cluster, place.document) if place.cluster else page
        return cls(
            id=row.pk,
            annotator=row.annotator.username,
            name=str(subject),
            cluster=row.cluster_id,
            document=row.document_id,
            split=subject.split,
            blind=row.blind,
            state=progress.state,
            articles=len(progress.articles),
            by_pass=progress.by_pass,
            passes_left=progress.passes_left,
            changed_at=progress.changed_at,
            note=row.note,
            note_by=row.note_by.username if row.note_by else None,
            page=page,
        )


class AssignmentQuery(Struct):
    after: RowId = 0
    limit: Annotated[int, Meta(ge=1, le=500)] = 100
    annotator: str | None = None
    cluster: RowId | None = None


class AssignmentList(Struct):
    results: list[AssignmentOut]
    next: str | None


class MyWork(Struct):
    """The most pressing first. `continue_at` is the page to go on at, if there is work to do."""

    results: list[AssignmentOut]
    continue_at: str | None


class HandOut(Struct):
    """`loose_documents` takes that many of those that wait. Name no work at all, and everything that waits goes."""

    annotators: Annotated[list[str], Meta(max_length=200)]
    clusters: list[RowId] | None = None
    documents: list[RowId] | None = None
    loose_documents: Annotated[int, Meta(ge=0, le=handing_out.MAX_AT_ONCE)] | None = None
    double_share: Annotated[float, Meta(ge=0, le=1)] = 0
    blind: bool | None = None


class HandOutResult(Struct):
    """`assigned` counts the new assignments of each person, and `skipped` what all of them had already."""

    assigned: dict[str, int]
    blind: int
    skipped: int


class WaitingCluster(Struct):
    """Those in `practised_by` may have seen gold of this cluster."""

    number: int
    name: str
    approved: bool
    documents: int
    practised_by: list[str]


class WaitingWork(Struct):
    """What nobody has and is not gold yet, up to what can be handed out at once."""

    clusters: list[WaitingCluster]
    loose_documents: int


class Finishing(Struct):
    anyway: bool = False


class SendingBack(Struct):
    note: Remark


class HandingOver(Struct):
    to: str


class Blindness(Struct):
    blind: bool


class _AssignmentCall(ProjectView):
    def assignments(self) -> QuerySet[Assignment]:
        related = assignments_visible_to(self.member).select_related(
            "project", "annotator", "note_by", "cluster", "document"
        )
        return related.defer("document__text", "document__sentences", "document__names").order_by("pk")

    def assignment(self) -> Assignment:
        if found := self.assignments().filter(pk=self.kwargs["assignment"]).first():
            return found
        raise NotFound("There is no such assignment.")

    def shown(self, assignment: Assignment) -> Response:
        return Response(AssignmentOut.of(next(progress_of([assignment], project=self.project))))


class AssignmentsView(_AssignmentCall):
    roles = {"get": OVERSEERS, "post": ADMINS}

    @documented(query=AssignmentQuery, answer=AssignmentList, name="assignments_list")
    def get(self, request: Request, project: str) -> Response:
        """In the order in which they were handed out."""
        query = self.query(AssignmentQuery)
        wanted = {"annotator__username": query.annotator, "cluster": query.cluster, "pk__gt": query.after}
        chosen = self.assignments().filter(**{name: value for name, value in wanted.items() if value is not None})
        rows = list(chosen[: query.limit + 1])
        results = [AssignmentOut.of(each) for each in progress_of(rows[: query.limit], project=self.project)]
        is_last = len(rows) <= query.limit
        following = None if is_last else replace_query_param(request.build_absolute_uri(), "after", results[-1].id)
        return Response(AssignmentList(results, following))

    @documented(body=HandOut, answer=HandOutResult, status=201)
    def post(self, request: Request, project: str) -> Response:
        """Spread work over people. What somebody has gets one more. By default test and double work is blind."""
        order = self.body(HandOut)
        people = handing_out.find_annotators(self.project, order.annotators)
        if (order.clusters, order.documents, order.loose_documents) == (None, None, None):
            order.clusters, order.documents = handing_out.all_waiting(self.project)
        loose = handing_out.waiting_documents(self.project).values_list("pk", flat=True)[: order.loose_documents or 0]
        result = handing_out.hand_out(
            project=self.project,
            annotators=people,
            clusters=order.clusters or (),
            documents={*(order.documents or ()), *loose},
            double_share=order.double_share,
            blind=order.blind,
        )
        counts = Counter(each.annotator_id for each in result.assignments)
        assigned = {person.username: counts[person.pk] for person in people}
        return Response(HandOutResult(assigned, sum(each.blind for each in result.assignments), result.skipped), 201)


class WaitingWorkView(ProjectView):
    roles = {"get": ADMINS}

    @documented(answer=WaitingWork)
    def get(self, request: Request, project: str) -> Response:
        most = handing_out.MAX_AT_ONCE
        clusters = handing_out.waiting_clusters(self.project).annotate(size=Count("members"))
        practised = practised_by(self.project)
        listed = [
            WaitingCluster(number, name, approved, size, practised.get(number, []))
            for number, name, approved, size in clusters.values_list("pk", "name", "approved", "size")[:most]
        ]
        return Response(WaitingWork(listed, handing_out.waiting_documents(self.project)[:most].count()))


class MyWorkView(_AssignmentCall):
    roles = {"get": EDITORS}

    @documented(answer=MyWork)
    def get(self, request: Request, project: str) -> Response:
        """Your own assignments."""
        own = list(progress_of(list(self.assignments().filter(annotator=self.user)), project=self.project))
        results = [AssignmentOut.of(each) for each in in_working_order(own)]
        to_do = (
            each.page
            for each in results
            if each.state == "sent_back" or (each.passes_left and each.state != "finished")
        )
        return Response(MyWork(results, next(to_do, None)))


class AssignmentView(_AssignmentCall):
    roles = {"patch": ADMINS, "delete": ADMINS}

    @documented(body=Blindness, answer=AssignmentOut)
    def patch(self, request: Request, project: str, assignment: int) -> Response:
        """Withhold suggestions from now on, or stop doing so. Work that has had suggestions never counts as blind."""
        handling.set_blind(assignment=(found := self.assignment()), blind=self.body(Blindness).blind)
        return self.shown(found)

    @documented(status=204)
    def delete(self, request: Request, project: str, assignment: int) -> Response:
        """Withdraw it. The work done on it stays."""
        self.assignment().delete()
        return Response(status=204)


class FinishView(_AssignmentCall):
    roles = {"post": EDITORS}

    @documented(body=Finishing, answer=AssignmentOut)
    def post(self, request: Request, project: str, assignment: int) -> Response:
        """Hand it in. With passes still open: 409, unless `anyway`."""
        anyway = bool(request.body) and self.body(Finishing).anyway
        handling.finish(assignment=(found := self.assignment()), anyway=anyway)
        return self.shown(found)


class ReopenView(_AssignmentCall):
    roles = {"post": EDITORS}

    @documented(answer=AssignmentOut)
    def post(self, request: Request, project: str, assignment: int) -> Response:
        handling.reopen(assignment=(found := self.assignment()))
        return self.shown(found)


class SendBackView(_AssignmentCall):
    roles = {"post": OVERSEERS}

    @documented(body=SendingBack, answer=AssignmentOut)
    def post(self, request: Request, project: str, assignment: int) -> Response:
        """Reopen it with a note, and put it first in its annotator's work."""
        handling.send_back(assignment=(found := self.assignment()), note=self.body(SendingBack).note, by=self.user)
        return self.shown(found)


class HandOverView(_AssignmentCall):
    roles = {"post": ADMINS}

    @documented(body=HandingOver, answer=AssignmentOut)
    def post(self, request: Request, project: str, assignment: int) -> Response:
        """Give it to someone else, who starts a version of their own. The work done so far stays its maker's."""
        found = self.assignment()
        (person,) = handing_out.find_annotators(self.project, [self.body(HandingOver).to])
        handling.hand_over(assignment=found, to=person)
        return self.shown(found)
