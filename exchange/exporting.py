"""A project's records, in a stream."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet

from coreference.models import Concept, EventChain, KnowledgeBase
from corpus.batches import batches
from corpus.models import Document, Project, User
from corpus.record import Record
from events.models import Annotation
from workflow.steps.taxonomy import is_predicted, taken_over, with_ancestors
from workflow.store.concepts import Owner, load_taxonomy
from workflow.store.loading import cluster_of, document_record, load_records, with_clusters

_DOCUMENTS_AT_ONCE = 100

Annotators = Collection[User | None] | None


def project_records(
    project: Project,
    *,
    annotators: Annotators = None,
    documents: QuerySet[Document] | None = None,
    by_cluster: bool = False,
) -> Iterator[Record]:
    """One record for each annotation, and one for each document that has none.

    `annotators` limits the annotations to theirs, with None for the curated ones; `documents` limits the documents.
    """
    of_annotators = _of(annotators)
    unused = _UnusedConcepts(KnowledgeBase.objects.filter(of_annotators, cluster__project=project))
    started = Annotation.objects.filter(of_annotators, version__gt=0).select_related("annotator")
    for part in (_by_cluster if by_cluster else in_parts)(project.documents.all() if documents is None else documents):
        by_document: dict[int, list[Annotation]] = defaultdict(list)
        for annotation in [*started.filter(document__in=[each.pk for each in part]), *unused.carriers(part)]:
            by_document[annotation.document_id].append(annotation)
        annotations = []
        for document in part:
            for annotation in sorted(by_document[document.pk], key=lambda each: each.owner):
                annotation.document = document
                annotations.append(annotation)
        records = iter(zip(annotations, load_records(annotations), strict=True))
        for document in part:
            if not by_document[document.pk]:
                yield document_record(document)
            for _ in by_document[document.pk]:
                yield _with_concepts_accepted(unused.added_to(*next(records)))


class _UnusedConcepts:
    """Concepts that no chain points at travel with the first record of their cluster and annotator.

    Not those that came with imported predictions, which are undecided until somebody links to one or edits it.
    """

    def __init__(self, knowledge_bases: QuerySet[KnowledgeBase]) -> None:
        unlinked = Concept.objects.filter(knowledge_base=OuterRef("pk"), chains=None)
        with_unused = knowledge_bases.filter(Exists(unlinked.exclude(extra__contains='"origin":"model"')))
        self._waiting: dict[Owner, int] = {
            (cluster, annotator): pk for pk, cluster, annotator in with_unused.values_list("pk", "cluster", "annotator")
        }
        self._without_records: dict[int, list[User | None]] = defaultdict(list)
        for knowledge_base in with_unused.annotate(first=Min("cluster__members__document")).select_related("annotator"):
            records = Annotation.objects.filter(
                annotator=knowledge_base.annotator,
                version__gt=0,
                document__membership__cluster=knowledge_base.cluster_id,
            )
            if not records.exists():
                self._without_records[knowledge_base.first].append(knowledge_base.annotator)

    def carriers(self, documents: Sequence[Document]) -> list[Annotation]:
        """Blank annotations, for people who have made concepts and nothing else."""
        return [
            Annotation(document=document, annotator=annotator)
            for document in documents
            for annotator in self._without_records.get(document.pk, ())
        ]

    def added_to(self, annotation: Annotation, record: Record) -> Record:
        cluster = cluster_of(annotation.document)
        if cluster is None or (pk := self._waiting.pop((cluster.pk, annotation.annotator_id), None)) is None:
            return record
        concepts = load_taxonomy(cluster_id=cluster.pk, annotator_id=annotation.annotator_id).concepts
        linked = EventChain.objects.filter(concept__knowledge_base=pk, annotation__in=Annotation.objects.all())
        used = with_ancestors(concepts, concepts.keys() & set(linked.values_list("concept__key", flat=True)))
        unused = {key for key, each in concepts.items() if not is_predicted(each)} - {concept.id for concept in used}
        listed = {concept.id: concept for concept in (*with_ancestors(concepts, unused), *record.concepts)}
        return replace(record, concepts=tuple(listed[key] for key in sorted(listed)))


def _with_concepts_accepted(record: Record) -> Record:
    """So that an import does not take a person's link to a predicted concept for a prediction."""
    if not any(map(is_predicted, record.concepts)):
        return record
    return replace(record, concepts=tuple(taken_over(each, "accepted") for each in record.concepts))


def _of(annotators: Annotators) -> Q:
    if annotators is None:
        return Q()
    people = Q(annotator__in=[annotator for annotator in annotators if annotator])
    return people | Q(annotator=None) if None in annotators else people


def _by_cluster(documents: QuerySet[Document]) -> Iterator[list[Document]]:
    in_order = documents.order_by(F("membership__cluster").asc(nulls_first=True), "pk").values_list("pk", flat=True)
    for part in batches(list(in_order), _DOCUMENTS_AT_ONCE):
        found = with_clusters(Document.objects.all()).in_bulk(part)
        yield [found[pk] for pk in part if pk in found]


def in_parts(documents: QuerySet[Document]) -> Iterator[list[Document]]:
    """By key rather than by cursor: on SQLite a long read would keep people from saving."""
    in_order = with_clusters(documents).order_by("pk")
    last = 0
    while part := list(in_order.filter(pk__gt=last)[:_DOCUMENTS_AT_ONCE]):
        yield part
        last = part[-1].pk
