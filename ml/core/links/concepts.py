"""Concepts: event coreference across the documents of a cluster."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from statistics import fmean
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from corpus.record import Concept, EventChain, Layer, Record
from ml.core.documents import Document
from ml.core.links.article import article_of
from ml.core.links.calibration import Choice, Weights, fit_concept_chances
from ml.core.links.clustering import members_by
from ml.core.links.event_features import articles_of
from ml.core.links.fitting import Schedule
from ml.core.links.head import LinkHead
from ml.core.links.merging import Verdicts, find_merges, joined
from ml.core.links.network import Shape
from ml.core.links.occurrence import Occurrence, occurrences, without_arguments
from ml.core.links.space import Space
from ml.core.links.story_features import cluster_table
from ml.core.links.table import Table, both, distances, same, shared
from ml.core.links.within import link_ends

_DAYS_APART = 90


def all_chains(record: Record) -> list[EventChain]:
    """With one for each event that stands alone."""
    alone = record.partition("event_coreference")[len(record.event_chains) :]
    return [*record.event_chains, *(EventChain(events, origin="model") for events in alone)]


def oldest_first(documents: Sequence[Document]) -> list[Document]:
    """The order in which a story was told, so that an event's antecedents come before it."""
    return sorted(documents, key=lambda document: article_of(document).published or date.max)


def choices(chances: NDArray[np.float32], table: Table) -> Iterator[tuple[Choice, NDArray[np.bool_]]]:
    """Each chain of a labelled table among the concepts of the other articles, and which of them is its own."""
    articles, concepts = np.array(table.articles), table.truth.numpy()
    for chain in members_by(zip(table.articles, concepts.tolist(), strict=True)):
        others = articles != articles[chain[0]]
        if others.any():
            known, numbers, sizes = np.unique(concepts[others], return_inverse=True, return_counts=True)
            yield (
                Choice(np.bincount(numbers, chances[chain].mean(0)[others]) / sizes, sizes),
                known == concepts[chain[0]],
            )


class ConceptHead(LinkHead):
    layer = "concepts"
    shape = Shape(rank=32, metric=48, ranking=True)
    schedule = Schedule(least_share=0.4, most_items=128)
    block_size = 600

    @classmethod
    def items(cls, document: Document) -> list[Occurrence]:
        return occurrences(document)

    @classmethod
    def table(cls, items: Sequence[Occurrence], space: Space) -> Table:
        return cluster_table(items, space)

    @classmethod
    def truth(cls, document: Document) -> dict[str, Hashable]:
        record = document.record
        return {
            event: (record.cluster, record.annotator, chain.concept) if chain.concept else (document, chain.events[0])
            for chain in all_chains(record)
            for event in chain.events
        }

    @classmethod
    def sparser(cls, document: Document) -> Document:
        return without_arguments(document.with_record(replace(document.record, published=None)))

    @classmethod
    def units(cls, documents: Sequence[Document]) -> list[list[Document]]:
        keys = (
            each if each.record.cluster is None else (each.record.cluster, each.record.annotator) for each in documents
        )
        return [oldest_first([documents[member] for member in members]) for members in members_by(keys)]

    @classmethod
    def clear(cls, record: Record, layers: Collection[Layer]) -> Record:
        chains = tuple(replace(chain, concept=None) for chain in record.event_chains if len(chain.events) > 1)
        return replace(record, event_chains=chains, concepts=())

    @classmethod
    def decisions(cls, judged: Sequence[tuple[NDArray[np.float32], Table]], start: Weights) -> dict[str, float]:
        asked = [choice for chances, table in judged for choice in choices(chances, table)]
        return super().decisions(judged, start) | fit_concept_chances(asked, start)

    def judge(self, items: Sequence[Occurrence]) -> Verdicts:
        """Articles that are months apart and share no name tell different stories, however alike their words.

        The corpora cannot teach this, since the articles of their clusters nearly always share a name.
        """
        verdicts = super().judge(items)
        articles, rows = articles_of(items)
        days = [article.day for article in articles]
        names = [article.all_name_stems for article in articles]
        unrelated = both(days) & (distances(days) > _DAYS_APART) & (shared(names) == 0)
        verdicts.chances[unrelated[rows][:, rows].numpy()] = 0
        return verdicts

    def predict(self, document: Document) -> Record:
        return self.predict_cluster([document])[0]

    def predict_cluster(self, documents: Sequence[Document]) -> list[Record]:
        """Gives every chain a concept. Chains that a person made or finished are never joined to each other."""
        items = [item for document in oldest_first(documents) for item in self.items(document)]
        numbers = {(item.document, item.id): number for number, item in enumerate(items)}
        chains = {document: all_chains(document.record) for document in documents}
        together, exclusive = [], []
        for document, own in chains.items():
            record = document.record
            together += [[numbers[document, event] for event in chain.events] for chain in own]
            settled = [chain for chain in own if "event_coreference" in record.layers or chain.origin != "model"]
            ends = link_ends(record.event_links)
            exclusive.append([numbers[document, event] for event in (*(chain.events[0] for chain in settled), *ends)])

        groups = joined(len(items), together)
        scores: dict[int, float] = {}
        given = [groups[number] for number in range(len(items))]
        # The odds against a chain standing alone are about its best chance outside, as a multiple of the threshold.
        odds = np.zeros(len(items))

        def judge(block: Sequence[Occurrence]) -> Verdicts:
            verdicts, own = self.judge(block), [numbers[item.document, item.id] for item in block]
            outside = verdicts.chances * ~same([given[number] for number in own]).numpy()
            odds[own] = np.maximum(odds[own], outside.max(1) / verdicts.threshold)
            return verdicts

        for merge in find_merges(items, together, exclusive, judge=judge, block_size=self.block_size):
            members = [numbers[merge.items[part[0]].document, merge.items[part[0]].id] for part in merge.parts]
            for member in members:
                groups.merge(members[0], member)
                scores[member] = merge.score

        concepts: dict[int, Concept] = {}
        for count, members in enumerate(members_by(groups[number] for number in range(len(items))), 1):
            joins = [scores[member] for member in members if member in scores]
            score = round(fmean(joins or 1 / (1 + odds[members])), 4)
            first, extra = items[members[0]], {"origin": "model", "score": score}
            concepts[groups[members[0]]] = Concept(f"c{count}-{_mark(first)}", first.wording, extra=extra)
        return [
            _with_concepts(
                document.record, [(chain, concepts[groups[numbers[document, chain.events[0]]]]) for chain in own]
            )
            for document, own in chains.items()
        ]


def _mark(event: Occurrence) -> str:
    """Keeps an id apart from those that a project has already, which an import would take for the same concept."""
    return f"{crc32(f'{event.core.start} {event.article.text}'.encode()):08x}"


def _with_concepts(record: Record, assigned: Sequence[tuple[EventChain, Concept]]) -> Record:
    """Chains of one document that have the same concept become one."""
    chains, concepts = [], []
    for members in members_by(concept.id for _, concept in assigned):
        chain, concept = assigned[members[0]]
        if len(members) > 1 or (chain.origin == "model" and chain.score is None):
            events = tuple(event for member in members for event in assigned[member][0].events)
            chain = EventChain(events, origin="model", score=(concept.extra or {})["score"])
        chains.append(replace(chain, concept=concept.id))
        concepts.append(concept)
    return replace(record, event_chains=tuple(chains), concepts=tuple(concepts))
