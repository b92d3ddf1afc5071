"""Storing an import's annotations, concepts and suggestions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from coreference import models as coreference
from corpus.errors import UserError
from corpus.models import Document, Import, User
from corpus.people import ensure_user
from corpus.record import CURATED, Concept, Record
from corpus.validation import validate_annotation, validate_concepts
from events.models import Annotation
from exchange.importing.predictions import part_predictions, unlinked
from exchange.importing.report import Report
from exchange.importing.rules import Owners, is_annotated, is_blank
from exchange.reading import at_place
from exchange.sources import Found
from workflow.models import Suggestion
from workflow.search.event_index import index_new_annotations
from workflow.steps import finishing
from workflow.steps.groups import join
from workflow.steps.taxonomy import is_predicted
from workflow.store.concepts import Owner, Taxonomy, load_taxonomies, put_concepts
from workflow.store.loading import cluster_of, load_record
from workflow.store.saving import insert_content
from workflow.store.tables import rows_of
from workflow.suggestions import Proposal

IMPORTED = "imported"


@dataclass
class _KnowledgeBase:
    pk: int
    taxonomy: Taxonomy
    # The concepts that this import made. Only their labels may still be filled in.
    ours: set[str]


class AnnotationImport:
    def __init__(self, batch: Import, report: Report, *, annotator: str | None) -> None:
        self._batch = batch
        self._report = report
        self._owners = Owners(annotator)
        self._users: dict[str, User | None] = {CURATED: None}
        self._knowledge_bases: dict[Owner, _KnowledgeBase] = {}

    def store(self, found: Sequence[Found], documents: Sequence[Document], in_cluster: Sequence[bool]) -> None:
        """`in_cluster` says for each record whether its document is in the cluster that its concepts belong to."""
        stored = Annotation.with_hidden.select_for_update().filter(document__in={each.pk for each in documents})
        known = {(annotation.document_id, annotation.annotator_id): annotation for annotation in stored}
        new: list[tuple[Annotation, Record, dict[str, int]]] = []
        suggested: list[tuple[Annotation, list[Proposal]]] = []
        for each, document, has_cluster in zip(found, documents, in_cluster, strict=True):
            if not is_annotated(each.record):
                continue
            with at_place(each.place):
                user = self._user_for(each)
                owner = (document.pk, user.pk if user else None)
                annotation = known.setdefault(owner, Annotation(batch=self._batch))
                annotation.document, annotation.annotator = document, user
                keeps_concepts = has_cluster and not _has_loose_predictions(each.record)
                whole = each.record if keeps_concepts else self._without_concepts(each.record)
                record, proposals = part_predictions(whole)
                if annotation.version:
                    self._report.leave("annotations that were already there", f"{document.key} by {annotation.owner}")
                    proposals = self._fitting(proposals, whole, annotation)
                elif is_annotated(record) and not (proposals and is_blank(record)):
                    record = _one_chain_per_concept(record)
                    self._fill(annotation, record)
                    new.append((annotation, record, self._store_concepts(annotation, whole)))
                if proposals:
                    self._store_concepts(annotation, whole)
                    suggested.append((annotation, proposals))
        Annotation.with_hidden.bulk_create([annotation for annotation in known.values() if annotation.pk is None])
        insert_content(rows_of(annotation.pk, record, concept_ids) for annotation, record, concept_ids in new)
        index_new_annotations((annotation, record) for annotation, record, _ in new)
        self._report.annotations += len(new)
        self._store_suggestions(suggested)

    def _user_for(self, found: Found) -> User | None:
        name = self._owners.name_for(found)
        if name not in self._users:
            self._users[name] = ensure_user(name)
        return self._users[name]

    def _fill(self, annotation: Annotation, record: Record) -> None:
        annotation.batch = self._batch
        annotation.version = 1
        annotation.layers = record.layers
        annotation.reopened = record.reopened
        annotation.dismissed_hints = record.dismissed_hints
        annotation.blind = record.blind
        annotation.approved = record.approved is not False if annotation.annotator is None else record.approved
        annotation.extra = None if record.extra == annotation.document.extra else record.extra or {}
        if annotation.pk:
            annotation.save()

    def _without_concepts(self, record: Record) -> Record:
        if not (concepts := set(_concept_ids(record))):
            return record
        if _has_loose_predictions(record):
            self._report.leave("predicted concepts of records without a cluster", record.id or "")
        elif record.cluster is None:
            raise UserError("the record has concepts but no cluster; a concept belongs to one cluster")
        else:
            self._report.leave("concept links of documents that are no longer in that cluster", record.id or "")
        return finishing.reopen(replace(unlinked(record, concepts), concepts=()), ["concepts"])

    def _store_concepts(self, annotation: Annotation, record: Record) -> dict[str, int]:
        if not (used := _concept_ids(record)):
            return {}
        knowledge_base = self._knowledge_base(annotation)
        known = knowledge_base.taxonomy.concepts
        listed = {concept.id: concept for concept in record.concepts}
        changed = []
        for key in used:
            concept = listed.get(key) or Concept(key)
            if key not in known or (key in knowledge_base.ours and known[key] == Concept(key)):
                changed.append(concept)
            elif key in listed and concept != known[key]:
                self._report.leave("concepts that are stored with another label or parent", key)
        if any(concept.parent and concept.id in known for concept in changed):
            validate_concepts(list((known | {concept.id: concept for concept in changed}).values()))
        put_concepts(knowledge_base.pk, knowledge_base.taxonomy, changed, batch=self._batch)
        knowledge_base.ours.update(concept.id for concept in changed)
        return knowledge_base.taxonomy.row_ids

    def _knowledge_base(self, annotation: Annotation) -> _KnowledgeBase:
        cluster = cluster_of(annotation.document)
        assert cluster is not None
        owner = (cluster.pk, annotation.annotator_id)
        if owner not in self._knowledge_bases:
            row, _ = coreference.KnowledgeBase.objects.get_or_create(cluster=cluster, annotator=annotation.annotator)
            taxonomy = load_taxonomies(coreference.Concept.with_hidden.filter(knowledge_base=row))[owner]
            self._knowledge_bases[owner] = _KnowledgeBase(row.pk, taxonomy, set())
        return self._knowledge_bases[owner]

    def _fitting(self, proposals: list[Proposal], record: Record, annotation: Annotation) -> list[Proposal]:
        """Ids are local to a record, so an id may mean another span in the stored annotation."""
        if not proposals or annotation.pk is None:
            return proposals
        stored = load_record(annotation)
        events = {event.id: event.span for event in stored.events}
        mentions = {mention.id: mention.span for mention in stored.mentions}
        other_events = {event.id for event in record.events if events.get(event.id, event.span) != event.span}
        other_mentions = {each.id for each in record.mentions if mentions.get(each.id, each.span) != each.span}
        fitting = [
            proposal
            for proposal in proposals
            if other_events.isdisjoint(proposal.events) and other_mentions.isdisjoint(proposal.mentions)
        ]
        if len(fitting) < len(proposals):
            self._report.leave("documents with predictions about spans that have since been edited", record.id or "")
        return fitting

    def _store_suggestions(self, suggested: Sequence[tuple[Annotation, list[Proposal]]]) -> None:
        if not suggested:
            return
        stored = Suggestion.with_hidden.filter(annotation__in=[annotation for annotation, _ in suggested])
        seen = set(stored.values_list("annotation_id", "fingerprint"))
        rows = (each.as_row(to.pk, model=IMPORTED, batch=self._batch) for to, some in suggested for each in some)
        new = {key: row for row in rows if (key := (row.annotation_id, row.fingerprint)) not in seen}
        Suggestion.with_hidden.bulk_create(new.values())
        self._report.suggestions += len(new)


def _has_loose_predictions(record: Record) -> bool:
    """`predict` links a record without a cluster by itself, so its concepts mean nothing beside another record's."""
    return record.cluster is None and bool(record.concepts) and all(map(is_predicted, record.concepts))


def _concept_ids(record: Record) -> list[str]:
    used = (chain.concept for chain in record.event_chains if chain.concept is not None)
    return list(dict.fromkeys([*(concept.id for concept in record.concepts), *used]))


def _one_chain_per_concept(record: Record) -> Record:
    first_events: dict[str, str] = {}
    merged = record
    for chain in record.event_chains:
        if chain.concept is not None:
            first = first_events.setdefault(chain.concept, chain.events[0])
            if first != chain.events[0]:
                merged = join(merged, "event_coreference", [first, chain.events[0]], chain.origin)
    if merged is not record:
        validate_annotation(merged)
    return merged
