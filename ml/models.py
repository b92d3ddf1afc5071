"""The models that a project has trained, and which of them makes its suggestions."""

from django.db import models

from corpus.models import Project
from events.models import LayersField

STARTER_NAME = "starter"


class ModelVersion(models.Model):
    """A model folder, zipped. It holds the new heads that beat the live model's, and that model's other heads."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="model_versions")
    number = models.PositiveIntegerField()
    encoder = models.TextField()
    archive = models.FileField(upload_to="models", null=True, help_text="Null if no head beat the live model's")
    scores = models.JSONField(help_text="For each layer that was trained, a LayerResult")
    skipped = models.JSONField(help_text="For each other layer, what it lacked")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="model_number_is_unique", fields=["project", "number"])]

    @property
    def name(self) -> str:
        return f"v{self.number}"


class ModelChoice(models.Model):
    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="model_choice")
    live = models.ForeignKey(ModelVersion, models.SET_NULL, null=True, related_name="+", help_text="Null: the starter")
    silenced = LayersField(default=tuple, help_text="The layers that get no suggestions")
    train_after = models.PositiveIntegerField(default=20, help_text="Newly finished documents; 0 for never")
    finished_when_trained = models.JSONField(default=dict, help_text="Documents for each layer, at the last training")

    @property
    def live_name(self) -> str:
        return self.live.name if self.live else STARTER_NAME
