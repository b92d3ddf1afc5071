"""Chains, typed links, and the concepts that link events across the documents of a cluster."""

from django.db import models
from django.db.models import F, Q

from clusters.models import Cluster
from corpus.fields import ExtraField, choices, one_of, one_per_owner
from corpus.limits import MAX_ID_LENGTH
from corpus.models import Importable, User
from corpus.record import LinkType
from events.models import Content, Event, Labelled, Mention


class KnowledgeBase(models.Model):
    """One annotator's concepts for one cluster; the curated one has no annotator."""

    cluster = models.ForeignKey(Cluster, models.CASCADE, related_name="knowledge_bases")
    annotator = models.ForeignKey(User, models.PROTECT, null=True, related_name="knowledge_bases")
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = one_per_owner("cluster", name="knowledge_base")


class Concept(Importable):
    knowledge_base = models.ForeignKey(KnowledgeBase, models.CASCADE, db_index=False, related_name="concepts")
    key = models.CharField(max_length=MAX_ID_LENGTH)
    label = models.TextField(null=True)
    description = models.TextField(null=True)
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="parts")
    extra = ExtraField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="concept_key_is_unique", fields=["knowledge_base", "key"]),
            models.CheckConstraint(name="concept_is_not_its_own_parent", condition=~Q(parent=F("id"))),
        ]

    def __str__(self) -> str:
        return self.label or self.key


class EntityChain(Labelled):
    pass


class EntityChainMember(Content):
    group = models.ForeignKey(EntityChain, models.DO_NOTHING, related_name="members")
    member = models.OneToOneField(Mention, models.DO_NOTHING, related_name="in_chain")


class EventChain(Labelled):
    concept = models.ForeignKey(Concept, models.DO_NOTHING, null=True, related_name="chains")

    class Meta:
        constraints = [
            *Labelled.Meta.constraints,
            models.UniqueConstraint(name="one_chain_per_concept", fields=["annotation", "concept"]),
        ]


class EventChainMember(Content):
    group = models.ForeignKey(EventChain, models.DO_NOTHING, related_name="members")
    member = models.OneToOneField(Event, models.DO_NOTHING, related_name="in_chain")


class EntityLink(Labelled):
    """Directed; the ends stand for their chains. In a part/whole link the source is the part."""

    source = models.ForeignKey(Mention, models.DO_NOTHING, related_name="+")
    target = models.ForeignKey(Mention, models.DO_NOTHING, related_name="+")
    type = models.CharField(max_length=10, choices=choices(LinkType))

    class Meta:
        constraints = [
            *Labelled.Meta.constraints,
            models.CheckConstraint(name="entity_link_has_two_ends", condition=~Q(source=F("target"))),
            one_of("type", LinkType, name="entity_link_type_is_known"),
        ]


class EventLink(Labelled):
    source = models.ForeignKey(Event, models.DO_NOTHING, related_name="+")
    target = models.ForeignKey(Event, models.DO_NOTHING, related_name="+")
    type = models.CharField(max_length=10, choices=choices(LinkType))

    class Meta:
        constraints = [
            *Labelled.Meta.constraints,
            models.CheckConstraint(name="event_link_has_two_ends", condition=~Q(source=F("target"))),
            models.CheckConstraint(name="event_link_is_part_whole", condition=Q(type="part_whole")),
        ]
