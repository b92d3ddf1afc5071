"""A project's saved mapping, and its releases."""

from django.db import models

from corpus.fields import PackedField, choices, one_of
from corpus.limits import MAX_ID_LENGTH
from corpus.models import Project, User
from corpus.record import Split
from exchange.layers.mapping import LayerMapping


class MappingField(PackedField):
    holds = LayerMapping


class SavedMapping(models.Model):
    """Every import into the project uses it, unless it is given another."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    mapping = MappingField()


class Release(models.Model):
    """Never changed once it is made."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="releases")
    name = models.CharField(max_length=80)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    card = models.JSONField()
    archive = models.FileField(upload_to="releases", max_length=200)
    sha256 = models.CharField(max_length=64)
    size = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="release_name_is_unique", fields=["project", "name"])]


class ReleasedSplit(models.Model):
    """The side on which a document was first released. By key, so that it outlasts deleting and importing again."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    key = models.CharField(max_length=MAX_ID_LENGTH)
    split = models.CharField(max_length=5, choices=choices(Split))

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_released_split_per_document", fields=["project", "key"]),
            one_of("split", Split, name="released_split_is_known"),
        ]
