"""Who is to annotate what, and what curators answer them."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from clusters.models import Cluster
from corpus.limits import MAX_ID_LENGTH
from corpus.models import Document, Project, User
from events.models import Annotation


class Assignment(models.Model):
    """One person's task: a whole cluster, or a document that has none."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="assignments")
    annotator = models.ForeignKey(User, models.PROTECT, related_name="assignments")
    cluster = models.ForeignKey(Cluster, models.CASCADE, null=True, db_index=False, related_name="assignments")
    document = models.ForeignKey(Document, models.CASCADE, null=True, db_index=False, related_name="assignments")
    blind = models.BooleanField(default=False)
    assigned_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    passes_left = models.PositiveIntegerField(default=0, help_text="When it was finished. With more, it is open again")
    note = models.TextField(null=True, help_text="Why it was sent back")
    note_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="cluster_assigned_once_per_person", fields=["cluster", "annotator"]),
            models.UniqueConstraint(name="document_assigned_once_per_person", fields=["document", "annotator"]),
            models.CheckConstraint(
                name="assignment_has_one_subject",
                condition=Q(cluster__isnull=False, document=None) | Q(cluster=None, document__isnull=False),
            ),
        ]


class Answer(models.Model):
    """To a note in an annotation. It stands beside that annotation, which only its annotator may alter."""

    annotation = models.ForeignKey(Annotation, models.CASCADE, db_index=False, related_name="answers")
    note = models.CharField(max_length=MAX_ID_LENGTH, help_text="The note's key")
    question = models.TextField(help_text="As it read then. A rewritten note is an open question again")
    text = models.TextField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_answer_per_note", fields=["annotation", "note"])]
