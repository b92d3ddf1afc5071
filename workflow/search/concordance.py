"""Searching a project: each hit in its sentence, with what was annotated there."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from coreference.models import Concept, EventChain
from corpus.errors import UserError
from corpus.lemmas import action_lemma
from corpus.models import Document, Membership
from corpus.record import Event, Prominence, Realis, Record, Role, Sentiment, Span, Subtype
from events.models import Annotation
from workflow.access import documents_visible_to
from workflow.models import EventTerm
from workflow.passages import Passage, passage
from workflow.search.event_index import PROPERTIES, lemma_of, term
from workflow.search.word_index import documents_with
from workflow.search.words import Phrase, plain
from workflow.store.loading import document_record, load_records, with_clusters, with_documents

_REACH = 110
_READ_AT_ONCE = 25
_CONSIDERED_AT_ONCE = 500
_FEW = 3000
# The indexes cannot tell whether common words stand side by side. Such a search is answered in instalments.
_SECONDS = 0.1


@dataclass(frozen=True)
class Criteria:
    """All that are given must hold. With any but `words`, the hits are events, and the words lie in their extents."""

    words: str | None = None
    action: str | None = None
    prominence: Prominence | None = None
    sentiment: Sentiment | None = None
    realis: Realis | None = None
    concept: str | None = None

    @property
    def properties(self) -> dict[str, str]:
        return {field: value for field in PROPERTIES if (value := getattr(self, field))}


@dataclass(frozen=True)
class FoundEvent:
    id: str
    annotator: str | None
    prominence: Prominence | None
    sentiment: Sentiment | None
    realis: Realis | None
    concept: str | None


@dataclass(frozen=True)
class FoundMention:
    annotator: str | None
    words: str
    role: Role | None
    subtype: Subtype | None


@dataclass(frozen=True)
class Hit:
    """In a search for words alone, `events` are those whose action the words are part of.

    `mentions` then has the shortest mention at those words, of each version in which they are no action.
    """

    document: int
    title: str | None
    source: str | None
    published: str | None
    span: Span
    passage: Passage
    events: list[FoundEvent]
    mentions: list[FoundMention]


class Position(NamedTuple):
    """Where a search goes on: at this document or annotation, past the hits in it that were already given."""

    row: int = 0
    skip: int = 0


# A row's id, and its hits. A row without hits only says how far the search has come.
_Rows = Iterator[tuple[int, Iterator[Hit]]]


def search(
    criteria: Criteria, *, member: Membership, annotations: QuerySet[Annotation], start: Position, limit: int
) -> tuple[list[Hit], Position | None]:
    """Looks in the project's share of `annotations`, and in the text of the documents that the member may see.

    Returns the hits, and where to go on unless the whole project has been searched.
    """
    deadline = time.monotonic() + _SECONDS
    phrase = Phrase.parse(criteria.words) if criteria.words else None
    if criteria.action or criteria.concept or criteria.properties:
        rows = _EventSearch(criteria, phrase, member.project_id).rows(annotations, start.row)
    elif phrase:
        rows = _rows_with_words(phrase, member, annotations, start.row)
    else:
        raise UserError("Give words, an action, a property or a concept to search for.")
    hits: list[Hit] = []
    for row, found in rows:
        skip = start.skip if row == start.row else 0
        for index, hit in enumerate(islice(found, skip, None), skip):
            if len(hits) == limit:
                return hits, Position(row, index)
            hits.append(hit)
        if time.monotonic() > deadline:
            return hits, Position(row + 1)
    return hits, None


def _rows_with_words(phrase: Phrase, member: Membership, annotations: QuerySet[Annotation], start: int) -> _Rows:
    candidates = documents_with(phrase, project_id=member.project_id, start=start)
    visible = documents_visible_to(member).order_by("pk")
    if (few := _ids_if_few(documents_visible_to(member))) is not None:
        candidates = filter(few.__contains__, candidates)
    while considered := list(islice(candidates, _CONSIDERED_AT_ONCE)):
        ids = iter(visible.filter(pk__in=considered).values_list("pk", flat=True))
        while some := list(islice(ids, _READ_AT_ONCE)):
            texts = Document.with_hidden.filter(pk__in=some).values_list("pk", "text")
            spans = {pk: found for pk, text in texts if (found := phrase.find(text))}
            documents = with_clusters(Document.with_hidden.filter(pk__in=list(spans))).order_by("pk")
            annotated = list(with_documents(annotations.filter(document__in=list(spans))).order_by("pk"))
            versions = defaultdict(list)
            for annotation, record in zip(annotated, load_records(annotated), strict=True):
                versions[annotation.document_id].append(record)
            for document in documents:
                pk = document.pk
                yield pk, _word_hits(pk, document_record(document), spans[pk], versions[pk])
            yield some[-1], iter(())
        yield considered[-1], iter(())


def _ids_if_few(rows: QuerySet[Any]) -> set[int] | None:
    """An annotator's share of a large project is found sooner by listing it than by sifting the project."""
    ids = set(rows.values_list("pk", flat=True)[: _FEW + 1])
    return ids if len(ids) <= _FEW else None


def _word_hits(document: int, record: Record, spans: list[Span], versions: list[Record]) -> Iterator[Hit]:
    for span in spans:
        events, mentions = [], []
        for version in versions:
            if acting := [event for event in version.events if any(map(span.overlaps, event.action))]:
                events += [_found(version, event) for event in acting]
            elif here := [mention for mention in version.mentions if span.overlaps(mention.span)]:
                mention = min(here, key=lambda each: each.span.end - each.span.start)
                words = mention.span.of(record.text)[:_REACH]
                mentions.append(FoundMention(version.annotator, words, mention.role, mention.subtype))
        yield _hit(document, record, (span,), events, mentions)


class _EventSearch:
    def __init__(self, criteria: Criteria, phrase: Phrase | None, project_id: int) -> None:
        self._criteria = criteria
        self._phrase = phrase
        self._project_id = project_id
        self._lemmas: set[str] = set()
        if typed := criteria.action:
            whole = [Span(0, len(typed))]
            self._lemmas = {plain(typed.strip()), *(plain(action_lemma(typed, whole, each)) for each in ("nl", "en"))}

    def rows(self, annotations: QuerySet[Annotation], start: int) -> _Rows:
        with_words = set(documents_with(self._phrase, project_id=self._project_id)) if self._phrase else None
        if with_words is not None and len(with_words) <= _FEW:
            annotations = annotations.filter(document__in=with_words)
        candidates = self._candidates(_ids_if_few(annotations.filter(document__project=self._project_id)))
        # As a join, SQLite would go through all of the project's documents for each batch.
        in_project = Exists(Document.with_hidden.filter(pk=OuterRef("document"), project=self._project_id))
        while considered := list(candidates.filter(annotation__gte=start)[:_CONSIDERED_AT_ONCE]):
            visible = annotations.filter(in_project, pk__in=considered).order_by("pk").values_list("pk", "document_id")
            ids = (pk for pk, document in visible if with_words is None or document in with_words)
            while some := list(islice(ids, _READ_AT_ONCE)):
                read = list(with_documents(Annotation.objects.filter(pk__in=some)).order_by("pk"))
                for annotation, record in zip(read, load_records(read), strict=True):
                    yield annotation.pk, self._hits(annotation.document_id, record)
            yield considered[-1], iter(())
            start = considered[-1] + 1

    def _candidates(self, among: set[int] | None) -> QuerySet[EventTerm | EventChain, int]:
        """Annotations' ids, in order. The criterion that is likely to be the rarest leads."""
        wanted = [[term(self._project_id, field, value)] for field, value in self._criteria.properties.items()]
        if self._lemmas:
            wanted.insert(0, [term(self._project_id, "action", lemma) for lemma in self._lemmas])
        rows: QuerySet[EventTerm | EventChain]
        label = self._criteria.concept
        if label and among is not None:
            rows = EventChain.objects.filter(concept__label__icontains=label)
        elif label:
            concepts = Concept.with_hidden.filter(knowledge_base__cluster__project=self._project_id)
            rows = EventChain.objects.filter(concept__in=concepts.filter(label__icontains=label))
        else:
            rows = EventTerm.objects.filter(term__in=wanted.pop(0))
        if among is not None:
            rows = rows.filter(annotation__in=among)
        for terms in wanted:
            rows = rows.filter(Exists(EventTerm.objects.filter(annotation=OuterRef("annotation"), term__in=terms)))
        return rows.order_by("annotation_id").values_list("annotation_id", flat=True)

    def _hits(self, document: int, record: Record) -> Iterator[Hit]:
        spans = self._phrase.find(record.text) if self._phrase else None
        properties, label = self._criteria.properties.items(), self._criteria.concept
        for event in sorted(record.events, key=lambda each: each.anchor):
            if (
                all(getattr(event, field) == value for field, value in properties)
                and (not self._lemmas or (event.action and lemma_of(record, event) in self._lemmas))
                and (spans is None or any(map(event.span.contains, spans)))
                and (not label or label.lower() in (_concept_label(record, event) or "").lower())
            ):
                yield _hit(document, record, event.anchor, [_found(record, event)], [])


def _hit(
    document: int, record: Record, marked: tuple[Span, ...], events: list[FoundEvent], mentions: list[FoundMention]
) -> Hit:
    span = Span(min(marked).start, max(marked).end)
    shown = passage(record, marked, reach=_REACH)
    return Hit(document, record.title or record.id, record.source, record.published, span, shown, events, mentions)


def _found(record: Record, event: Event) -> FoundEvent:
    label = _concept_label(record, event)
    return FoundEvent(event.id, record.annotator, event.prominence, event.sentiment, event.realis, label)


def _concept_label(record: Record, event: Event) -> str | None:
    key = next((chain.concept for chain in record.event_chains if event.id in chain.events), None)
    return next((concept.label or concept.id for concept in record.concepts if concept.id == key), None)
