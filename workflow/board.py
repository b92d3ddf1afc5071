"""What the concept board reads. Its outline comes at once; the words come a few articles at a time."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from msgspec import Struct

from corpus.lemmas import action_lemma
from corpus.models import Document, User
from corpus.record import Event, Mention, Prominence, Record, Role
from events import models
from workflow.passages import Passage, passage, sentence_before, shortened
from workflow.store.loading import load_records, with_documents

_REACH = 300
_ARGUMENT_LENGTH = 120
_MOST_KNOWN = 5_000


class BoardChain(Struct, gc=False):
    """An event that is in no chain is a chain of one."""

    events: list[str]
    concept: str | None


@dataclass(frozen=True)
class BoardArticle:
    """`finished` is about the layer `concepts`, and `reopened` lists the events that keep it from being finished."""

    number: int
    title: str
    source: str | None
    published: str | None
    version: int
    finished: bool
    reopened: list[str]
    chains: list[BoardChain]


@dataclass(frozen=True)
class BoardArgument:
    role: Role | None
    text: str


@dataclass(frozen=True)
class BoardEvent:
    """`passage` marks the action, after the sentence `previous`. Long texts are shortened."""

    document: int
    id: str
    passage: Passage
    previous: str
    extent: str
    lemma: str
    prominence: Prominence | None
    arguments: list[BoardArgument]


class _Stamp(NamedTuple):
    """One state of an annotation. After a backup is restored, only `at` tells it from an earlier one."""

    annotation: int
    version: int
    at: datetime | None


_known_chains: dict[_Stamp, list[BoardChain]] = {}


def board_articles(documents: QuerySet[Document], annotator: User | None) -> list[BoardArticle]:
    """The oldest first, each with its chains in the order of the text. A reprint that was left alone is left out."""
    in_order = documents.order_by(F("published_on").asc(nulls_last=True), "pk")
    rows = list(in_order.values_list("pk", "key", "title", "source", "published", "duplicate_of"))
    annotations = _annotations(documents, annotator).annotate(at=Coalesce("changed_at", "batch__created_at"))
    fields = annotations.values_list("document", "pk", "version", "at", "layers", "reopened")
    states = {
        document: (_Stamp(pk, version, at), layers, reopened) for document, pk, version, at, layers, reopened in fields
    }
    chains = _chains([stamp for stamp, _, _ in states.values()])
    keys = {row[1] for row in rows}
    articles = []
    for pk, key, title, source, published, original in rows:
        stamp, layers, entries = states.get(pk, (_Stamp(0, 0, None), (), ()))
        if original in keys and not stamp.version:
            continue
        finished = "concepts" in layers
        reopened = [entry.item for entry in entries if entry.layer == "concepts"]
        own_chains = chains.get(stamp, [])
        articles.append(
            BoardArticle(pk, title or key, source, published, stamp.version, finished, reopened, own_chains)
        )
    return articles


def board_events(documents: QuerySet[Document], annotator: User | None) -> list[BoardEvent]:
    annotations = list(with_documents(_annotations(documents, annotator)))
    events = []
    for annotation, record in zip(annotations, load_records(annotations), strict=True):
        mentions = {mention.id: mention for mention in record.mentions}
        events += [_event(annotation.document_id, record, event, mentions) for event in record.events]
    return events


def _annotations(documents: QuerySet[Document], annotator: User | None) -> QuerySet[models.Annotation]:
    return models.Annotation.objects.filter(document__in=documents, annotator=annotator)


def _chains(stamps: list[_Stamp]) -> dict[_Stamp, list[BoardChain]]:
    """Between two openings of a board few of its articles change, so only those are read again."""
    if len(_known_chains) > _MOST_KNOWN:
        _known_chains.clear()
    known = {stamp: chains for stamp in stamps if (chains := _known_chains.get(stamp)) is not None}
    unknown = [stamp for stamp in stamps if stamp not in known]
    read = _read_chains([stamp.annotation for stamp in unknown])
    fresh = {stamp: list(read[stamp.annotation].values()) for stamp in unknown}
    _known_chains.update(fresh)
    return known | fresh


def _read_chains(annotations: list[int]) -> dict[int, dict[int | str, BoardChain]]:
    events = models.Event.objects.filter(annotation__in=annotations).order_by("annotation_id", "start", "-end")
    rows = events.values_list("annotation_id", "key", "in_chain__group_id", "in_chain__group__concept__key")
    chains: dict[int, dict[int | str, BoardChain]] = defaultdict(dict)
    for annotation, event, group, concept in rows:
        if chain := chains[annotation].get(group):
            chain.events.append(event)
        else:
            chains[annotation][group or event] = BoardChain([event], concept)
    return chains


def _event(document: int, record: Record, event: Event, mentions: dict[str, Mention]) -> BoardEvent:
    arguments = sorted((mentions[key] for key in event.arguments), key=lambda mention: mention.span)
    return BoardEvent(
        document=document,
        id=event.id,
        passage=passage(record, event.anchor, reach=_REACH),
        previous=shortened(sentence_before(record, min(event.anchor).start), _REACH),
        extent=shortened(event.span.of(record.text), _REACH),
        lemma=action_lemma(record.text, event.action, record.language),
        prominence=event.prominence,
        arguments=[BoardArgument(m.role, shortened(m.span.of(record.text), _ARGUMENT_LENGTH)) for m in arguments],
    )
