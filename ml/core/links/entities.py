"""Entity coreference."""

from collections.abc import Sequence
from dataclasses import replace

from corpus.record import EntityChain, Record
from corpus.tokens import fold
from ml.core.documents import Document
from ml.core.links.clustering import members_by
from ml.core.links.fitting import Schedule
from ml.core.links.mention_features import Phrase, mention_table, phrases
from ml.core.links.network import Shape
from ml.core.links.space import Space
from ml.core.links.table import Table
from ml.core.links.within import GroupHead, link_ends


class EntityHead(GroupHead):
    layer = "entity_coreference"
    group_type = EntityChain
    shape = Shape(rank=24, ordered=True, ranking=True)
    schedule = Schedule(epochs=6, least_share=0.7)
    block_size = 256
    least_suggested = 0.5

    @classmethod
    def items(cls, document: Document) -> list[Phrase]:
        return phrases(document)

    @classmethod
    def table(cls, items: Sequence[Phrase], space: Space) -> Table:
        return mention_table(items, space)

    @classmethod
    def sparser(cls, document: Document) -> Document:
        mentions = tuple(replace(mention, role=None, subtype=None) for mention in document.record.mentions)
        return document.with_record(replace(document.record, mentions=mentions))

    @classmethod
    def evidence(cls, record: Record) -> object:
        return record.mentions

    @classmethod
    def kept_apart(cls, record: Record) -> list[Sequence[str]]:
        return [link_ends(record.entity_links)]

    @classmethod
    def baseline(cls, records: Sequence[Record]) -> list[Record]:
        """Mentions with the same words."""

        def chains(record: Record) -> list[EntityChain]:
            groups = members_by(fold(mention.span.of(record.text)) for mention in record.mentions)
            return [EntityChain(tuple(record.mentions[member].id for member in group)) for group in groups]

        return [cls.with_groups(record, chains(record)) for record in records]
