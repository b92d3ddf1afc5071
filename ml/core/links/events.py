"""Event coreference within a document."""

from collections.abc import Sequence

from corpus.record import EventChain, Record
from ml.core.documents import Document
from ml.core.links.event_features import coreference_features
from ml.core.links.fitting import Schedule
from ml.core.links.network import Shape
from ml.core.links.occurrence import Occurrence, occurrences, without_arguments
from ml.core.links.space import Space
from ml.core.links.table import Table
from ml.core.links.within import GroupHead, link_ends


class EventHead(GroupHead):
    layer = "event_coreference"
    group_type = EventChain
    shape = Shape(metric=48)
    schedule = Schedule(least_share=0.6)
    block_size = 256

    @classmethod
    def items(cls, document: Document) -> list[Occurrence]:
        return occurrences(document)

    @classmethod
    def table(cls, items: Sequence[Occurrence], space: Space) -> Table:
        return Table.of(*coreference_features(items, space))

    @classmethod
    def sparser(cls, document: Document) -> Document:
        return without_arguments(document)

    @classmethod
    def evidence(cls, record: Record) -> object:
        return record.events, record.mentions

    @classmethod
    def kept_apart(cls, record: Record) -> list[Sequence[str]]:
        return [link_ends(record.event_links), [chain.events[0] for chain in record.event_chains if chain.concept]]
