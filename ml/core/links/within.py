"""The heads that group items within one document."""

from abc import abstractmethod
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from scipy.cluster.hierarchy import DisjointSet

from corpus.proposals import LinkProposal
from corpus.record import GROUP_PARTS, Group, GroupLayer, Layer, Link, Record
from ml.core.documents import Document
from ml.core.links.head import LinkHead
from ml.core.links.merging import Merge, Verdicts, find_merges
from ml.core.links.recent import Recent

_VERDICTS: Recent[Verdicts] = Recent(24)


def link_ends(links: Sequence[Link]) -> list[str]:
    """To be kept apart as one set, since joining the ends of two links could close a cycle of parts."""
    return [end for link in links for end in (link.source, link.target)]


class GroupHead(LinkHead):
    layer: ClassVar[GroupLayer]
    group_type: ClassVar[type[Group]]
    # The threshold that scores best lets through links that are mostly wrong, and each costs an annotator a key.
    least_suggested: ClassVar[float] = 0.3

    @classmethod
    def truth(cls, document: Document) -> dict[str, Hashable]:
        return {member: group[0] for group in document.record.partition(cls.layer) for member in group}

    @classmethod
    def clear(cls, record: Record, layers: Collection[Layer]) -> Record:
        return cls.with_groups(record, ())

    @classmethod
    def with_groups(cls, record: Record, groups: Sequence[Group]) -> Record:
        return replace(record, **{GROUP_PARTS[cls.layer]: tuple(groups)})  # type: ignore[arg-type]

    @classmethod
    def kept_apart(cls, record: Record) -> list[Sequence[str]]:
        """Sets of items that the annotation itself holds to be different."""
        return []

    @classmethod
    def bundles(cls, record: Record) -> list[Sequence[str]]:
        """Sets of items that are suggested together or not at all."""
        return []

    @classmethod
    @abstractmethod
    def evidence(cls, record: Record) -> object:
        """All of the annotation that the head's table depends on."""

    def judge(self, items: Sequence[Any]) -> Verdicts:
        key = (self, items[0].article, tuple(item.id for item in items))
        return _VERDICTS.get(key, self.evidence(items[0].document.record), partial(super().judge, items))

    def predict(self, document: Document) -> Record:
        items = self.items(document)
        groups = DisjointSet(item.id for item in items)
        scores: list[tuple[str, float]] = []
        for merge in self._merges(document, ()):
            first, *others = (merge.items[part[0]].id for part in merge.parts)
            for other in others:
                groups.merge(first, other)
            scores.append((first, merge.score))
        weakest = {groups[member]: score for member, score in sorted(scores, key=lambda entry: -entry[1])}
        members: dict[str, list[str]] = {}
        for item in items:
            if groups[item.id] in weakest:
                members.setdefault(groups[item.id], []).append(item.id)
        return self.with_groups(
            document.record,
            [
                self.group_type(tuple(own), origin="model", score=round(weakest[root], 4))
                for root, own in members.items()
            ],
        )

    def suggest(self, document: Document, rejected: Sequence[LinkProposal]) -> list[LinkProposal]:
        refused = [proposal.members for proposal in rejected if proposal.layer == self.layer]
        merges = self._merges(document, refused, self.bundles(document.record))
        proposals = (proposal for merge in merges for proposal in self.proposals(merge))
        return [proposal for proposal in proposals if proposal.score >= self.least_suggested]

    def proposals(self, merge: Merge) -> Iterator[LinkProposal]:
        """Each part with its best antecedent, so that every link can be accepted or rejected by itself."""
        for pair in merge.links():
            antecedent, item = (merge.items[member] for member in sorted(pair))
            score = float(merge.verdicts.chances[pair])
            yield LinkProposal(self.layer, (antecedent.id, item.id), round(score, 4), antecedent.reasons(item))

    def _merges(
        self, document: Document, refused: Sequence[Sequence[str]], bundles: Sequence[Sequence[str]] = ()
    ) -> Iterator[Merge]:
        items, record = self.items(document), document.record
        numbers = {item.id: number for number, item in enumerate(items)}
        groups = (group.members for group in record.groups(self.layer))
        together = [[numbers[member] for member in own] for own in (*groups, *bundles)]
        # A rejection outlives the items that it names.
        exclusive = [[numbers[each] for each in own if each in numbers] for own in (*refused, *self.kept_apart(record))]
        return find_merges(items, together, exclusive, judge=self.judge, block_size=self.block_size)
