"""Finding, starting and locking one person's annotation of a document."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from corpus.errors import Conflict
from corpus.models import Document, Job, User
from corpus.prepared import prepared
from events.models import Annotation
from workflow.blindness import assigned_blind
from workflow.suggestions import request_suggestions


def annotation_of(*, document: Document, annotator: User | None) -> Annotation:
    """The stored one, or else a blank one that is not stored. No annotator means the curated one."""
    stored = _stored(document=document.pk, annotator=annotator.pk if annotator else None)
    found = stored[0] if stored else Annotation(blind=_starts_blind(document, annotator))
    found.document, found.annotator = document, annotator
    return found


def lock_annotation(*, document: Document, annotator: User | None) -> Annotation:
    """Stores it if new. Until the transaction ends, nobody else can change it."""
    lock = partial(_locked, document=document.pk, annotator=annotator.pk if annotator else None)
    if not (locked := lock()):
        new = Annotation(document=document, annotator=annotator, blind=_starts_blind(document, annotator))
        # Another request may be storing it too.
        Annotation.with_hidden.bulk_create([new], ignore_conflicts=True)
        locked = lock()
    (annotation,) = locked
    if annotation.batch and not annotation.batch.published:
        raise Conflict("an import is adding this annotation; try again when it has finished")
    annotation.document, annotation.annotator = document, annotator
    return annotation


@transaction.atomic
def ask_for_suggestions(*, document: Document, annotator: User | None, by: User) -> Job:
    return request_suggestions(annotation=lock_annotation(document=document, annotator=annotator), by=by)


@prepared
def _stored(*, document: int, annotator: int | None) -> QuerySet[Annotation]:
    return Annotation.objects.filter(document=document, annotator=annotator)


@prepared
def _locked(*, document: int, annotator: int | None) -> QuerySet[Annotation]:
    annotations = Annotation.with_hidden.select_for_update(of=["self"]).select_related("batch")
    return annotations.filter(document=document, annotator=annotator)


def _starts_blind(document: Document, annotator: User | None) -> bool | None:
    return assigned_blind(document_id=document.pk, annotator_id=annotator.pk if annotator else None)
