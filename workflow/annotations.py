"""Finding, starting and locking one person's annotation of a document."""

from functools import partial

from django.db import transaction

from corpus.errors import Conflict
from corpus.models import Document, Job, User
from events.models import Annotation
from workflow.blindness import assigned_blind
from workflow.suggestions import request_suggestions


def annotation_of(*, document: Document, annotator: User | None) -> Annotation:
    """The stored one, or else a blank one that is not stored. No annotator means the curated one."""
    found = Annotation.objects.filter(document=document, annotator=annotator).first()
    found = found or Annotation(blind=_starts_blind(document, annotator))
    found.document, found.annotator = document, annotator
    return found


def lock_annotation(*, document: Document, annotator: User | None) -> Annotation:
    """Stores it if new. Until the transaction ends, nobody else can change it."""
    locked = Annotation.with_hidden.select_for_update(of=["self"]).select_related("batch")
    defaults = {"blind": partial(_starts_blind, document, annotator)}
    annotation, _ = locked.get_or_create(document=document, annotator=annotator, defaults=defaults)
    if annotation.batch and not annotation.batch.published:
        raise Conflict("an import is adding this annotation; try again when it has finished")
    annotation.document, annotation.annotator = document, annotator
    return annotation


@transaction.atomic
def ask_for_suggestions(*, document: Document, annotator: User | None, by: User) -> Job:
    return request_suggestions(annotation=lock_annotation(document=document, annotator=annotator), by=by)


def _starts_blind(document: Document, annotator: User | None) -> bool | None:
    return assigned_blind(document_id=document.pk, annotator_id=annotator.pk if annotator else None)
