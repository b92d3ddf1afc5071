"""The two indexes behind search. Both hold hashes, so they only narrow down where to look."""

from django.db import models

from corpus.models import Import, Project
from events.models import Annotation


class WordShard(models.Model):
    """A share of the words of up to 256 documents that were imported together. See `workflow.search.word_index`."""

    project = models.ForeignKey(Project, models.CASCADE, db_index=False, related_name="+")
    batch = models.ForeignKey(Import, models.CASCADE, related_name="+")
    shard = models.PositiveSmallIntegerField()
    first_document = models.BigIntegerField()
    entries = models.BinaryField()

    class Meta:
        indexes = [models.Index(name="word_shard_in_order", fields=["project", "shard", "first_document"])]


class EventTerm(models.Model):
    """Some event of this annotation has this action or property. See `workflow.search.event_index`."""

    annotation = models.ForeignKey(Annotation, models.CASCADE, related_name="+")
    term = models.IntegerField()

    class Meta:
        indexes = [models.Index(name="annotations_by_term", fields=["term", "annotation"])]
