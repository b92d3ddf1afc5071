"""Concepts: event coreference across the documents of a cluster."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from datetime import date
from statistics import fmean

from corpus.record import Concept, EventChain, Layer, Record
from ml.core.documents import Document
from ml.core.links.article import article_of
from ml.core.links.clustering import members_by
from ml.core.links.event_features import articles_of
from ml.core.links.fitting import Schedule
from ml.core.links.head import LinkHead
from ml.core.links.merging import Verdicts, find_merges, joined
from ml.core.links.network import Shape
from ml.core.links.occurrence import Occurrence, occurrences, without_arguments
from ml.core.links.space import Space
from ml.core.links.story_features import cluster_table
from ml.core.links.table import Table, both, distances, shared
from ml.core.links.within import link_ends

# No pair speaks for a concept of one chain: it is what was left when nothing reached the threshold.
_SCORE_ALONE = 0.5
_DAYS_APART = 90


def all_chains(record: Record) -> list[EventChain]:
    """With one for each event that stands alone."""
    alone = record.partition("event_coreference")[len(record.event_chains) :]
    return [*record.event_chains, *(EventChain(events, origin="model") for events in alone)]


def oldest_first(documents: Sequence[Document]) -> list[Document]:
    """The order in which a story was told, so that an event's antecedents come before it."""
    return sorted(documents, key=lambda document: article_of(document).published or date.max)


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
        for merge in find_merges(items, together, exclusive, judge=self.judge, block_size=self.block_size):
            members = [numbers[merge.items[part[0]].document, merge.items[part[0]].id] for part in merge.parts]
            for member in members:
                groups.merge(members[0], member)
                scores[member] = merge.score

        concepts: dict[int, Concept] = {}
        for count, members in enumerate(members_by(groups[number] for number in range(len(items))), 1):
            score = round(fmean([scores[member] for member in members if member in scores] or [_SCORE_ALONE]), 4)
            label = items[members[0]].wording
            concepts[groups[members[0]]] = Concept(f"c{count}", label, extra={"origin": "model", "score": score})
        return [
            _with_concepts(
                document.record, [(chain, concepts[groups[numbers[document, chain.events[0]]]]) for chain in own]
            )
            for document, own in chains.items()
        ]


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
