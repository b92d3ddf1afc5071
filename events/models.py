"""Annotations, with their events, mentions, arguments and complex events."""

from django.db import models
from django.db.models import Q

from corpus import record
from corpus.fields import ExtraField, PackedField, choices, not_empty, one_of, one_per_owner
from corpus.limits import MAX_ID_LENGTH
from corpus.models import Document, Importable, User
from corpus.record import CURATED, SUBTYPES


class LayersField(PackedField):
    holds = tuple[record.Layer, ...]


class ReopenedField(PackedField):
    holds = tuple[record.Reopened, ...]


class StringsField(PackedField):
    holds = tuple[str, ...]


class Annotation(Importable):
    """One person's version of one document; the curated version has no annotator.

    At version 0 nobody has worked on it: the row only holds suggestions, and is not exported.
    """

    document = models.ForeignKey(Document, models.CASCADE, related_name="annotations")
    annotator = models.ForeignKey(User, models.PROTECT, null=True, related_name="annotations")
    version = models.PositiveIntegerField(default=0)
    layers = LayersField(default=tuple, help_text="The finished ones")
    reopened = ReopenedField(default=tuple)
    dismissed_hints = StringsField(default=tuple)
    approved = models.BooleanField(null=True)
    blind = models.BooleanField(null=True)
    extra = ExtraField(null=True, help_text="Null: the document's unknown keys hold")
    changed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = one_per_owner("document", name="annotation")

    def __str__(self) -> str:
        return f"{self.document} by {self.owner}"

    @property
    def owner(self) -> str:
        return self.annotator.username if self.annotator else CURATED


class Content(models.Model):
    """A row of one annotation. `workflow.store` writes these, and gives each its place in the record as its id.

    They refer to each other with DO_NOTHING: the database checks those keys at commit, and the rows of one
    annotation come and go together.
    """

    id = models.BigIntegerField(primary_key=True)
    annotation = models.ForeignKey(Annotation, models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class Labelled(Content):
    """Content that says where it came from."""

    origin = models.CharField(max_length=8, choices=choices(record.Origin))
    score = models.FloatField(null=True)
    extra = ExtraField(null=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                name="%(class)s_is_no_suggestion", condition=Q(origin__in=["manual", "accepted", "edited"])
            )
        ]


class Event(Labelled):
    key = models.CharField(max_length=MAX_ID_LENGTH)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    prominence = models.CharField(max_length=10, choices=choices(record.Prominence), null=True)
    sentiment = models.CharField(max_length=8, choices=choices(record.Sentiment), null=True)
    realis = models.CharField(max_length=8, choices=choices(record.Realis), null=True)

    class Meta:
        constraints = [
            *Labelled.Meta.constraints,
            models.UniqueConstraint(name="event_key_is_unique", fields=["annotation", "key"]),
            not_empty(name="event_is_not_empty"),
            one_of("prominence", record.Prominence, name="prominence_is_known"),
            one_of("sentiment", record.Sentiment, name="sentiment_is_known"),
            one_of("realis", record.Realis, name="realis_is_known"),
        ]


class ActionFragment(Content):
    event = models.ForeignKey(Event, models.DO_NOTHING, related_name="action")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    class Meta:
        constraints = [not_empty(name="action_fragment_is_not_empty")]


class Mention(Labelled):
    key = models.CharField(max_length=MAX_ID_LENGTH)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    role = models.CharField(max_length=8, choices=choices(record.Role), null=True)
    subtype = models.CharField(max_length=7, choices=choices(record.Subtype), null=True)
    event = models.ForeignKey(
        Event, models.DO_NOTHING, null=True, related_name="as_mentions", help_text="The event that this mention is"
    )

    class Meta:
        constraints = [
            *Labelled.Meta.constraints,
            models.UniqueConstraint(name="mention_key_is_unique", fields=["annotation", "key"]),
            not_empty(name="mention_is_not_empty"),
            one_of("role", record.Role, name="mention_role_is_known"),
            one_of("subtype", record.Subtype, name="mention_subtype_is_known"),
            models.CheckConstraint(
                name="subtype_fits_role",
                condition=Q(role=None)
                | Q(subtype=None)
                | Q(role="human", subtype__in=SUBTYPES["human"])
                | Q(role="nonhuman", subtype__in=SUBTYPES["nonhuman"]),
            ),
        ]


class Argument(Content):
    event = models.ForeignKey(Event, models.DO_NOTHING, db_index=False, related_name="arguments")
    mention = models.ForeignKey(Mention, models.DO_NOTHING, related_name="argument_of")

    class Meta:
        constraints = [models.UniqueConstraint(name="argument_listed_once", fields=["event", "mention"])]


class ComplexEvent(Labelled):
    label = models.TextField(null=True)


class ComplexEventMember(Content):
    group = models.ForeignKey(ComplexEvent, models.DO_NOTHING, related_name="members")
    member = models.OneToOneField(Event, models.DO_NOTHING, related_name="in_complex_event")


class Note(Content):
    """A question about a span or, without one, about the document."""

    key = models.CharField(max_length=MAX_ID_LENGTH)
    start = models.PositiveIntegerField(null=True)
    end = models.PositiveIntegerField(null=True)
    text = models.TextField()
    extra = ExtraField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="note_key_is_unique", fields=["annotation", "key"]),
            not_empty(name="note_span_is_not_empty"),
        ]
