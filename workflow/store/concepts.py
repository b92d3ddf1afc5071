"""A knowledge base's concepts, in and out of the database."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import QuerySet

from coreference import models
from corpus.fields import unpack
from corpus.models import Import
from corpus.record import Concept
from corpus.rows import Row, Table

# A knowledge base is known by its cluster's id and its annotator's id, which is None for the curated one.
Owner = tuple[int, int | None]

_TABLE = Table(models.Concept, ("id", "knowledge_base_id", "key", "label", "description", "extra", "parent_id"))


@dataclass
class Taxonomy:
    concepts: dict[str, Concept] = field(default_factory=dict)
    row_ids: dict[str, int] = field(default_factory=dict)

    @cached_property
    def keys_by_row(self) -> dict[int, str]:
        """As loaded: later changes do not show here."""
        return {row: key for key, row in self.row_ids.items()}


def load_taxonomies(rows: QuerySet[models.Concept]) -> defaultdict[Owner, Taxonomy]:
    taxonomies: defaultdict[Owner, Taxonomy] = defaultdict(Taxonomy)
    owner = ("knowledge_base__cluster_id", "knowledge_base__annotator_id")
    fields = rows.order_by("pk").values_list(*owner, "pk", "key", "label", "description", "parent__key", "extra")
    for cluster, annotator, pk, key, label, description, parent, extra in fields:
        taxonomy = taxonomies[cluster, annotator]
        taxonomy.concepts[key] = Concept(key, label, description, parent, extra)
        taxonomy.row_ids[key] = pk
    return taxonomies


def load_taxonomy(*, cluster_id: int, annotator_id: int | None) -> Taxonomy:
    rows = models.Concept.objects.filter(knowledge_base__cluster=cluster_id, knowledge_base__annotator=annotator_id)
    return load_taxonomies(rows)[cluster_id, annotator_id]


def load_lineages(row_ids: Iterable[int]) -> defaultdict[int, Taxonomy]:
    """Only these concepts and their ancestors, by the id of their knowledge base."""
    rows: dict[int, Row] = {}
    wanted = set(row_ids)
    while wanted:
        found = list(_TABLE.select("id", list(wanted)))
        rows.update((row[0], row) for row in found)
        wanted = {parent for *_, parent in found if parent and parent not in rows}
    taxonomies: defaultdict[int, Taxonomy] = defaultdict(Taxonomy)
    for pk, knowledge_base, key, label, description, extra, parent in rows.values():
        # A parent can have been deleted since its part was read.
        parent_key = rows[parent][2] if parent in rows else None
        taxonomies[knowledge_base].concepts[key] = Concept(key, label, description, parent_key, unpack(extra))
        taxonomies[knowledge_base].row_ids[key] = pk
    return taxonomies


def put_concepts(
    knowledge_base_id: int, taxonomy: Taxonomy, concepts: Iterable[Concept], *, batch: Import | None = None
) -> None:
    """Adds or rewrites these concepts, in the database and in `taxonomy`."""
    changed = [concept for concept in concepts if taxonomy.concepts.get(concept.id) != concept]
    new = [
        _row(concept, knowledge_base_id, taxonomy.row_ids, batch)
        for concept in changed
        if concept.id not in taxonomy.row_ids
    ]
    models.Concept.with_hidden.bulk_create(new)
    complete = {row.key for row in new if row.parent_id}
    complete.update(concept.id for concept in changed if concept.parent is None and concept.id not in taxonomy.row_ids)
    taxonomy.row_ids.update((row.key, row.pk) for row in new)
    taxonomy.concepts.update((concept.id, concept) for concept in changed)
    # A new parent has an id only now.
    rest = [_row(each, knowledge_base_id, taxonomy.row_ids, batch) for each in changed if each.id not in complete]
    models.Concept.with_hidden.bulk_update(rest, ["label", "description", "parent", "extra"], batch_size=200)


def drop_concepts(taxonomy: Taxonomy, keys: Iterable[str]) -> None:
    dropped = []
    for key in list(keys):
        del taxonomy.concepts[key]
        dropped.append(taxonomy.row_ids.pop(key))
    models.Concept.with_hidden.filter(pk__in=dropped).delete()


def _row(concept: Concept, knowledge_base_id: int, ids: Mapping[str, int], batch: Import | None) -> models.Concept:
    return models.Concept(
        pk=ids.get(concept.id),
        knowledge_base_id=knowledge_base_id,
        key=concept.id,
        label=concept.label,
        description=concept.description,
        parent_id=ids.get(concept.parent) if concept.parent else None,
        extra=concept.extra,
        batch=batch,
    )
