"""Complex events: ContextRL on one encoding of the document, with every other event as a candidate context."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from corpus.proposals import LinkProposal, Reason
from corpus.record import ComplexEvent, Record
from ml.core.documents import Document
from ml.core.links.event_features import event_features
from ml.core.links.fitting import Schedule
from ml.core.links.merging import Merge
from ml.core.links.network import Shape
from ml.core.links.occurrence import Occurrence, occurrences
from ml.core.links.space import Space
from ml.core.links.table import Table, column, same
from ml.core.links.within import GroupHead


class ComplexEventHead(GroupHead):
    layer = "complex_events"
    group_type = ComplexEvent
    shape = Shape(members=6, hidden=32, vector_dropout=0.75, item_loss=2, context=True)
    schedule = Schedule(decay=0.3)
    block_size = 96

    @classmethod
    def items(cls, document: Document) -> list[Occurrence]:
        return occurrences(document)

    @classmethod
    def table(cls, items: Sequence[Occurrence], space: Space) -> Table:
        actions, own, pairs = event_features(items, space)
        record = items[0].document.record
        # A predicted chain says nothing that the other features do not.
        chains = [chain.events for chain in record.event_chains if chain.origin != "model" and len(chain.events) > 1]
        chain_of = {event: chain for chain in chains for event in chain}
        own["in a chain"] = column([item.id in chain_of for item in items])
        pairs["same chain"] = same([chain_of.get(item.id) for item in items])
        return Table.of(actions, own, pairs)

    @classmethod
    def sparser(cls, document: Document) -> Document:
        return document.with_record(replace(document.record, event_chains=()))

    @classmethod
    def evidence(cls, record: Record) -> object:
        return record.events, record.mentions, record.event_chains

    @classmethod
    def kept_apart(cls, record: Record) -> list[Sequence[str]]:
        return [[group.events[0] for group in record.complex_events]]

    def proposals(self, merge: Merge) -> Iterator[LinkProposal]:
        """A new complex event as a whole, or each addition to an existing one by itself."""
        record = merge.items[0].document.record
        grouped = {event for group in record.complex_events for event in group.events}
        existing = next((part for part in merge.parts if merge.items[part[0]].id in grouped), None)
        if existing is None:
            yield self._proposal(merge, sorted(member for part in merge.parts for member in part), merge.score)
            return
        for part in merge.parts:
            if part is not existing:
                yield self._proposal(merge, merge.best_pair(existing, part), merge.chance(existing, part))

    def _proposal(self, merge: Merge, members: Sequence[int], score: float) -> LinkProposal:
        votes = Counter(int(merge.verdicts.contexts[pair]) for pair in combinations(members, 2))
        del votes[-1]
        context = [merge.items[chosen] for chosen, _ in votes.most_common(1)]
        reasons = tuple(Reason("context", event.wording, event.id) for event in context)
        first, second = (merge.items[member] for member in members[:2])
        ids = tuple(merge.items[member].id for member in members)
        return LinkProposal(self.layer, ids, round(score, 4), reasons or first.reasons(second))
