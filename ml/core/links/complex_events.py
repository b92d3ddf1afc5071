"""Complex events: ContextRL on one encoding of the document, with every other event as a candidate context."""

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
    shape = Shape(members=6, hidden=32, vector_dropout=0.75, item_loss=2, context=True, membership=True)
    schedule = Schedule(decay=0.3)
    block_size = 96

    @classmethod
    def items(cls, document: Document) -> list[Occurrence]:
        return occurrences(document)

    @classmethod
    def table(cls, items: Sequence[Occurrence], space: Space) -> Table:
        actions, own, pairs = event_features(items, space)
        chain_of = {event: chain for chain in _chains(items[0].document.record) for event in chain}
        own["in a chain"] = column([item.id in chain_of for item in items])
        pairs["same chain"] = same([chain_of.get(item.id) for item in items])
        return Table.of(actions, own, pairs)

    @classmethod
    def sparser(cls, document: Document) -> Document:
        return document.with_record(replace(document.record, event_chains=()))

    @classmethod
    def evidence(cls, record: Record) -> object:
        times = {mention.id: mention.span for mention in record.mentions if mention.role == "time"}
        # An event without arguments takes its time from its sentence.
        events = [(each.anchor, bool(each.arguments), times.keys() & each.arguments) for each in record.events]
        return events, times, _chains(record)

    @classmethod
    def kept_apart(cls, record: Record) -> list[Sequence[str]]:
        return [[group.events[0] for group in record.complex_events]]

    @classmethod
    def bundles(cls, record: Record) -> list[Sequence[str]]:
        grouped = _grouped(record)
        return [loose for chain in _chains(record) if (loose := [event for event in chain if event not in grouped])]

    def proposals(self, merge: Merge) -> Iterator[LinkProposal]:
        """A new complex event as a whole, or all that an existing one lacks, with one of its members."""
        grouped = _grouped(merge.items[0].document.record)
        members = sorted(member for part in merge.parts for member in part)
        existing = [member for member in members if merge.items[member].id in grouped]
        missing = [member for member in members if member not in existing]
        if existing:
            nearest, _ = merge.best_pair(existing, missing)
            yield self._proposal(merge, [nearest, *missing], merge.chance(existing, missing))
        # One word said twice is a matter for the event chains.
        elif len({merge.items[member].lemma for member in members}) > 1:
            yield self._proposal(merge, members, merge.score)

    def _proposal(self, merge: Merge, members: Sequence[int], score: float) -> LinkProposal:
        """Of the context events that its pairs chose, the reason is the one that fits the group best."""
        chosen = sorted({int(merge.verdicts.contexts[pair]) for pair in combinations(members, 2)} - {-1})
        if chosen:
            best = max(chosen, key=lambda event: merge.chance([event], [each for each in members if each != event]))
            reasons: tuple[Reason, ...] = (Reason("context", merge.items[best].wording, merge.items[best].id),)
        else:
            reasons = merge.items[members[0]].reasons(merge.items[members[1]])
        return LinkProposal(self.layer, tuple(merge.items[member].id for member in members), round(score, 4), reasons)


def _chains(record: Record) -> list[Sequence[str]]:
    """Those that people made: a predicted chain says nothing that the other features do not."""
    return [chain.events for chain in record.event_chains if chain.origin != "model" and len(chain.events) > 1]


def _grouped(record: Record) -> set[str]:
    return {event for group in record.complex_events for event in group.events}
