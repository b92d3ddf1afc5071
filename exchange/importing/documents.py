"""Storing an import's documents and putting them in their clusters."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q

from clusters.models import Cluster, ClusterMember
from corpus.errors import UserError
from corpus.models import Document, Import
from corpus.names import find_names
from corpus.record import Record
from corpus.sentences import split_sentences
from corpus.validation import validate_document
from exchange.importing.report import Report
from exchange.importing.rules import another_text, check_cluster_size, is_annotated
from exchange.reading import at_place
from exchange.sources import Found
from workflow.search.word_index import index_documents
from workflow.store.loading import cluster_of, with_clusters

_DETAILS = ("title", "source", "url", "published", "language")


class DocumentImport:
    def __init__(self, batch: Import, report: Report) -> None:
        self._batch = batch
        self._report = report
        self._clusters: dict[str, Cluster] = {}
        self._sizes: dict[int, int] = {}
        # A stored document is counted once, however many versions of it the file has.
        self._met: set[int] = set()

    def prepare(self, found: Sequence[Found]) -> list[Document]:
        """Each record's document, stored or new. The slow part, so it runs outside the transaction."""
        stored = Document.with_hidden.filter(project=self._batch.project, key__in={each.record.id for each in found})
        known = {document.key: document for document in with_clusters(stored)}
        documents = []
        for each in found:
            record = each.record
            with at_place(each.place):
                if (document := known.get(record.id or "")) is None:
                    document = self._new_document(record)
                    known[document.key] = document
                else:
                    self._compare(document, record)
            documents.append(document)
        return documents

    def store(self, found: Sequence[Found], documents: Sequence[Document]) -> None:
        new = list({id(document): document for document in documents if document.pk is None}.values())
        Document.with_hidden.bulk_create(new)
        index_documents(new, self._batch)
        self._report.documents += len(new)
        for document in new:
            # Spares `cluster_of` a query for each document.
            Document.membership.related.set_cached_value(document, None)
        members = []
        for each, document in zip(found, documents, strict=True):
            with at_place(each.place):
                if member := self._place(document, each.record):
                    members.append(member)
        ClusterMember.with_hidden.bulk_create(members)

    def is_in_its_cluster(self, document: Document, record: Record) -> bool:
        cluster = cluster_of(document)
        return cluster is not None and record.cluster in (None, cluster.name, cluster.imported_as)

    def _new_document(self, record: Record) -> Document:
        validate_document(record)
        return Document(
            project=self._batch.project,
            batch=self._batch,
            key=record.id or "",
            text=record.text,
            published_on=datetime.fromisoformat(record.published).date() if record.published else None,
            split=record.split,
            duplicate_of=record.duplicate_of,
            sentences=tuple(split_sentences(record.text)) if record.sentences is None else record.sentences,
            names=tuple(find_names(record.text)) if record.names is None else record.names,
            names_given=record.names is not None,
            extra=record.extra,
            **{detail: getattr(record, detail) for detail in _DETAILS},
        )

    def _compare(self, document: Document, record: Record) -> None:
        if document.text != record.text:
            raise another_text(record, document.text)
        if document.batch_id == self._batch.pk:
            if not is_annotated(record):
                self._report.leave("articles that repeat an earlier one", document.key)
        elif document.pk not in self._met:
            self._met.add(document.pk)
            self._report.leave("documents that were already there", document.key)
        for detail in (*_DETAILS, "sentences", "names"):
            if getattr(record, detail) not in (None, getattr(document, detail)):
                self._report.leave(f"documents whose stored {detail} differs from the file's", document.key)

    def _place(self, document: Document, record: Record) -> ClusterMember | None:
        if record.cluster is None:
            return None
        if document.pruned or cluster_of(document):
            if not self.is_in_its_cluster(document, record):
                self._report.leave("documents that are in another cluster, or were taken out of theirs", document.key)
            return None
        cluster = self._cluster(record.cluster, record)
        if record.split and cluster.split and record.split != cluster.split:
            raise UserError(f"the split is {record.split}, but cluster {cluster.name!r} is in {cluster.split}")
        if record.split and not cluster.split and cluster.batch_id == self._batch.pk:
            cluster.split = record.split
            cluster.save(update_fields=["split"])
        self._sizes[cluster.pk] += 1
        check_cluster_size(cluster.name, self._sizes[cluster.pk])
        document.membership = ClusterMember(document=document, cluster=cluster, batch=self._batch)
        return document.membership

    def _cluster(self, name: str, record: Record) -> Cluster:
        if name not in self._clusters:
            project = self._batch.project
            matches = Cluster.with_hidden.filter(Q(name=name) | Q(imported_as=name), project=project)
            if cluster := min(matches, key=lambda match: match.name != name, default=None):
                self._sizes.setdefault(cluster.pk, ClusterMember.with_hidden.filter(cluster=cluster).count())
            else:
                cluster = Cluster.with_hidden.create(
                    project=project, name=name, imported_as=name, split=record.split, batch=self._batch
                )
                self._sizes[cluster.pk] = 0
            self._clusters[name] = cluster
        return self._clusters[name]
