"""Annotators' questions, and curators' answers."""

from datetime import datetime
from typing import Annotated, Literal

from django.db.models import F
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.assignments import Remark
from annotation_server.api.base import EDITORS, MEMBERS, ProjectView
from annotation_server.api.documents import RowId
from annotation_server.api.paths import document_page
from annotation_server.api.schema import documented
from corpus.models import OVERSEERS
from events.models import Note
from workflow.models import Answer
from workflow.passages import Passage
from workflow.questions import answer_question, is_answered, mark_read, questions_visible_to, quote


class QuestionQuery(Struct):
    """`unread` are your own questions with an answer that you have not marked as read."""

    state: Literal["open", "answered", "unread"] | None = None
    document: RowId | None = None
    limit: Annotated[int, Meta(ge=1, le=500)] = 100


class QuestionAnswer(Struct):
    text: str
    by: str
    at: datetime


class Question(Struct):
    """A note in `annotation`."""

    annotation: int
    note: str
    text: str
    annotator: str
    document: int
    title: str
    span: list[int] | None
    quote: Passage | None
    page: str
    answer: QuestionAnswer | None


class QuestionList(Struct):
    results: list[Question]
    count: int


class QuestionName(Struct):
    annotation: RowId
    note: str


class NewAnswer(QuestionName):
    """`question` is the note's text as you read it."""

    question: str
    text: Remark


class QuestionsView(ProjectView):
    roles = {"get": MEMBERS}

    @documented(query=QuestionQuery, answer=QuestionList, name="questions_list")
    def get(self, request: Request, project: str) -> Response:
        """The notes in annotators' versions, the most recently edited first. An annotator gets their own."""
        query, notes = self.query(QuestionQuery), questions_visible_to(self.member)
        if query.document is not None:
            notes = notes.filter(annotation__document=query.document)
        if query.state == "unread":
            notes = notes.filter(is_answered(read=False), annotation__annotator=self.user)
        elif query.state:
            notes = notes.filter(is_answered() if query.state == "answered" else ~is_answered())
        latest = notes.select_related("annotation__annotator")
        latest = latest.order_by(F("annotation__changed_at").desc(nulls_last=True), "pk")
        rows = list(latest.prefetch_related("annotation__document")[: query.limit])
        given = Answer.objects.filter(annotation__in={row.annotation_id for row in rows}).select_related("by")
        answers = {(each.annotation_id, each.note, each.question): each for each in given}
        results = [self._question(row, answers.get((row.annotation_id, row.key, row.text))) for row in rows]
        return Response(QuestionList(results, notes.count()))

    def _question(self, note: Note, answer: Answer | None) -> Question:
        document = note.annotation.document
        return Question(
            annotation=note.annotation_id,
            note=note.key,
            text=note.text,
            annotator=note.annotation.owner,
            document=document.pk,
            title=str(document),
            span=None if note.start is None or note.end is None else [note.start, note.end],
            quote=quote(note),
            page=document_page(self.project, document.pk),
            answer=QuestionAnswer(answer.text, answer.by.username, answer.at) if answer else None,
        )


class AnswerView(ProjectView):
    roles = {"post": OVERSEERS}

    @documented(body=NewAnswer, status=204)
    def post(self, request: Request, project: str) -> Response:
        """Answer a question, or replace its answer. The annotator's version stays as it is."""
        new = self.body(NewAnswer)
        answer_question(
            member=self.member, annotation=new.annotation, note=new.note, question=new.question, text=new.text
        )
        return Response(status=204)


class AnswerReadView(ProjectView):
    roles = {"post": EDITORS}

    @documented(body=QuestionName, status=204)
    def post(self, request: Request, project: str) -> Response:
        """Say that you have read the answer to a question of yours."""
        name = self.body(QuestionName)
        mark_read(reader=self.user, annotation=name.annotation, note=name.note)
        return Response(status=204)
