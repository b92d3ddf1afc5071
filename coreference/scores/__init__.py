"""Coreference scores as counts that add up. Imports without Django."""

from coreference.scores.metrics import Counts, Ratio, Scores, compare
from coreference.scores.records import compare_concepts, compare_groups, concept_partition, layer_scores, score_layer

__all__ = [
    "Counts",
    "Ratio",
    "Scores",
    "compare",
    "compare_concepts",
    "compare_groups",
    "concept_partition",
    "layer_scores",
    "score_layer",
]
