"""All that adjudicating a cluster needs to know of one article. It is small, so that hundreds load at once."""

from collections.abc import Hashable, Iterable, Mapping
from statistics import mode
from typing import TypeVar

from msgspec import Struct, structs

from corpus.record import Span
from workflow.adjudication.article import Article
from workflow.adjudication.lineup import Curated
from workflow.adjudication.questions import Holder
from workflow.agreement.alignment import Words

Value = TypeVar("Value", bound=Hashable)
Vote = str | tuple[int, str] | None
"""A concept's id or, in finished work, a name for a chain that stands alone."""


class SettledChain(Struct, frozen=True, array_like=True):
    """A curated chain, by its first event. `votes` has for each version the concept of most of its events."""

    event: str
    span: Span
    anchor: Words
    concept: str | None
    votes: tuple[Vote, ...]


class Digest(Struct, frozen=True):
    """`holders` are the versions, and `used` has each one's name with each concept that it links to.

    `linked` has the concepts that the curated version links to.
    """

    holders: list[Holder]
    chains: list[SettledChain]
    used: set[tuple[str, str]]
    linked: set[str]
    open: int
    approved: bool
    has_finished_concepts: bool

    @classmethod
    def of(cls, number: int, article: Article) -> "Digest":
        versions = article.lineup.versions
        links = ((version.name, chain.concept) for version in versions for chain in version.record.event_chains)
        return cls(
            holders=article.lineup.holders,
            chains=_settled_chains(number, article),
            used={(name, concept) for name, concept in links if concept},
            linked={chain.concept for chain in article.curated.event_chains if chain.concept},
            open=len(article.open_points()),
            approved=article.approved,
            has_finished_concepts="concepts" in article.curated.layers,
        )

    def with_links(self, concepts: Mapping[str, str]) -> "Digest":
        """After chains, by their first events, have been given concepts that no other chain has."""
        chains = [structs.replace(chain, concept=concepts.get(chain.event, chain.concept)) for chain in self.chains]
        return structs.replace(self, chains=chains, linked=self.linked | {*concepts.values()})

    def place_of(self, holder: Holder) -> int | None:
        """Where an article has not changed, its earlier version is the present one."""
        theirs = [at for at, each in enumerate(self.holders) if each.name == holder.name]
        return theirs[-1 if holder.earlier else 0] if theirs else None


def commonest(values: Iterable[Value | None]) -> Value | None:
    known = [value for value in values if value is not None]
    return mode(known) if len(set(known)) > 1 else next(iter(known), None)


def _settled_chains(number: int, article: Article) -> list[SettledChain]:
    record, curated = article.curated, Curated(article.lineup, article.curated)
    slots = curated.slots_by_id(article.lineup.events)
    events, unsettled = {event.id: event for event in record.events}, article.unsettled_events()
    concepts = {chain.events[0]: chain.concept for chain in record.event_chains}
    votes = [_votes(number, article, at) for at in range(len(article.lineup.versions))]
    chains = []
    for members in sorted(record.partition("event_coreference"), key=lambda each: events[each[0]].anchor):
        if unsettled.isdisjoint(members):
            first = events[members[0]]
            said = tuple(commonest(own.get(slots.get(member)) for member in members) for own in votes)
            chains.append(SettledChain(first.id, first.span, first.anchor, concepts.get(first.id), said))
    return chains


def _votes(number: int, article: Article, at: int) -> dict[Hashable, Vote]:
    """By event slot."""
    version = article.lineup.versions[at]
    record, votes = version.record, dict[str, Vote]()
    if "concepts" in version.finished:
        votes = {event: (number, chain[0]) for chain in record.partition("event_coreference") for event in chain}
    votes |= {event: chain.concept for chain in record.event_chains if chain.concept for event in chain.events}
    return {article.lineup.event(at, event): vote for event, vote in votes.items()}
