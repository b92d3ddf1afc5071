"""What a curator has seen and decided. The curated version itself is an annotation like any other."""

from django.db import models
from django.db.models import Q

from coreference.models import KnowledgeBase
from corpus.models import Document
from events.models import Annotation
from workflow.models.editing import Change


class Adjudication(models.Model):
    """A document that has been merged or approved."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="adjudication")
    by_hand = models.PositiveIntegerField(default=0, help_text="The curated version's number before the first merge")
    open = models.PositiveIntegerField(default=0, help_text="Questions, as last counted")


class StoredSummary(models.Model):
    """See `workflow.adjudication.summaries`. It can be made again at any time."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="+")
    stamp = models.CharField(max_length=32, help_text="Of the versions that it was made from")
    content = models.BinaryField()


class Basis(models.Model):
    """An annotator's work as the curator knows it. A higher version than `seen` is a change to tell of."""

    annotation = models.OneToOneField(Annotation, models.CASCADE, null=True, related_name="basis")
    knowledge_base = models.OneToOneField(KnowledgeBase, models.CASCADE, null=True, related_name="basis")
    seen = models.PositiveIntegerField()
    merged = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="basis_has_one_subject",
                condition=Q(annotation__isnull=False, knowledge_base=None)
                | Q(annotation=None, knowledge_base__isnull=False),
            )
        ]


class Ruling(models.Model):
    """An answer to a question. It holds for as long as its change does, so undoing that opens the question again."""

    change = models.OneToOneField(Change, models.CASCADE, primary_key=True, related_name="ruling")
    key = models.CharField(max_length=32)
    choice = models.CharField(max_length=8)
