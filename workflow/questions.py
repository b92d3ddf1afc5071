"""The notes in annotators' versions are their questions. A curator's answer stands beside the version."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from corpus.errors import Conflict, NotFound, UserError
from corpus.models import Membership, Role, User
from corpus.record import Record, Span
from events.models import Annotation, Note
from workflow.models import Answer
from workflow.passages import Passage, passage

_REACH = 100


def questions_visible_to(member: Membership) -> QuerySet[Note]:
    work = Annotation.objects.filter(pk=OuterRef("annotation"), document__project=member.project_id)
    whose = work.filter(annotator=member.user) if member.role == Role.ANNOTATOR else work.exclude(annotator=None)
    return Note.objects.filter(Exists(whose))


def is_answered(**conditions: bool) -> Exists:
    answers = Answer.objects.filter(annotation=OuterRef("annotation"), note=OuterRef("key"), question=OuterRef("text"))
    return Exists(answers.filter(**conditions))


def quote(note: Note) -> Passage | None:
    """The words that the note is about, in their sentence."""
    if note.start is None or note.end is None:
        return None
    document = note.annotation.document
    return passage(Record(document.text, sentences=document.sentences), [Span(note.start, note.end)], reach=_REACH)


def answer_question(*, member: Membership, annotation: int, note: str, question: str, text: str) -> None:
    """`question` is the note as the curator read it."""
    found = questions_visible_to(member).filter(annotation=annotation, key=note).first()
    if found is None:
        raise NotFound("There is no such question; its annotator may have removed it.")
    if found.text != question:
        raise Conflict("the question has been rewritten meanwhile")
    if not text.strip():
        raise UserError("an answer needs some text")
    fields = {"question": question, "text": text.strip(), "by": member.user, "at": timezone.now(), "read": False}
    Answer.objects.update_or_create(annotation_id=annotation, note=note, defaults=fields)


def mark_read(*, reader: User, annotation: int, note: str) -> None:
    if not Answer.objects.filter(annotation=annotation, annotation__annotator=reader, note=note).update(read=True):
        raise NotFound("You have had no such answer.")
