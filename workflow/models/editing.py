"""The edit log, and the suggestions that wait for a person."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from msgspec import Struct

from coreference.models import KnowledgeBase
from corpus.fields import PackedField, choices
from corpus.models import Importable, User
from corpus.proposals import Reason
from corpus.record import Layer
from events.models import Annotation, StringsField
from workflow.steps.patches import Patch
from workflow.steps.types import RecordStep


class SuggestionState(models.TextChoices):
    PENDING = "pending"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    # No longer proposed. The row stays, because a browser may have accepted it and not yet have said so.
    WITHDRAWN = "withdrawn"


class Decision(Struct, frozen=True):
    suggestion: int
    before: str
    after: str


class StepsField(PackedField):
    holds = tuple[RecordStep, ...]


class ReasonsField(PackedField):
    holds = tuple[Reason, ...]


class PatchField(PackedField):
    holds = Patch


class DecisionsField(PackedField):
    holds = tuple[Decision, ...]


class Suggestion(Importable):
    """Never annotation until a person accepts it, which takes its `steps`."""

    annotation = models.ForeignKey(Annotation, models.CASCADE, db_index=False, related_name="suggestions")
    layer = models.CharField(max_length=20, choices=choices(Layer))
    steps = StepsField()
    fingerprint = models.CharField(max_length=32, help_text="Of the steps: one proposal is one row, however often made")
    events = StringsField(default=tuple, help_text="The events that it is about, which must exist")
    mentions = StringsField(default=tuple, help_text="The mentions that it is about, which must exist")
    reasons = ReasonsField(default=tuple)
    score = models.FloatField(null=True)
    model = models.CharField(max_length=100, help_text="The version of the model that proposed it")
    state = models.CharField(max_length=10, choices=SuggestionState, default=SuggestionState.PENDING)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="suggested_once", fields=["annotation", "fingerprint"])]


class ChangeKind(models.TextChoices):
    STEP = "step"
    UNDO = "undo"
    REDO = "redo"
    # Done to an annotation from elsewhere, such as its knowledge base, and undone there.
    OUTSIDE = "outside"


class Change(models.Model):
    """Append-only: one step in an annotation or in a knowledge base, and how to take it back."""

    annotation = models.ForeignKey(Annotation, models.CASCADE, null=True, db_index=False, related_name="changes")
    knowledge_base = models.ForeignKey(KnowledgeBase, models.CASCADE, null=True, db_index=False, related_name="changes")
    version = models.PositiveIntegerField(help_text="The version that its edit led to")
    key = models.CharField(max_length=200, help_text="Its edit's, chosen by the client")
    index = models.PositiveIntegerField(help_text="Its place in that edit")
    kind = models.CharField(max_length=7, choices=ChangeKind)
    step = models.JSONField()
    patch = PatchField()
    decisions = DecisionsField(default=tuple)
    reverts = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    cause = models.ForeignKey("self", models.SET_NULL, null=True, related_name="effects")
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="annotation_change_made_once", fields=["annotation", "key", "index"]),
            models.UniqueConstraint(name="knowledge_change_made_once", fields=["knowledge_base", "key", "index"]),
            models.CheckConstraint(
                name="change_has_one_subject",
                condition=Q(annotation__isnull=False, knowledge_base=None)
                | Q(annotation=None, knowledge_base__isnull=False),
            ),
        ]

    @property
    def name(self) -> str:
        """What a client calls it. The client knows this before the server has answered."""
        return f"{self.key}:{self.index}"
