"""Adjudicating a cluster's concepts. Pure: the outcome is steps for the curated knowledge base.

What is grouped are the curated chains. Each annotator puts a chain in the concept that most of its events have.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from corpus.batches import batches
from corpus.errors import Conflict
from corpus.record import Concept, Record
from workflow.adjudication.article import GONE
from workflow.adjudication.digest import Digest, SettledChain, Vote, commonest
from workflow.adjudication.lineup import free_id
from workflow.adjudication.questions import KEEP, Dispute, QuestionKind, Quotation, Reading, Readings
from workflow.agreement.blocks import blocks_of
from workflow.agreement.differences import quote
from workflow.passages import passage
from workflow.steps.taxonomy import with_ancestors
from workflow.steps.types import AddConcept, InDocument, MergeConcepts, SetConcept, TaxonomyStep, UpdateConcept

Steps = list[TaxonomyStep | InDocument]

_REACH = 140
_MOST_QUOTATIONS = 4
_DOCUMENTS_IN_ONE_EDIT = 12


class _Chain(NamedTuple):
    document: int
    settled: SettledChain
    votes: tuple[Vote, ...]


@dataclass(eq=False, repr=False)
class _Node:
    """Chains that all annotators keep together, or a concept without chains. `own` has the concepts that it leads."""

    identity: str
    chains: list[_Chain]
    own: dict[int, Concept] = field(default_factory=dict)
    joins: dict[int, "_Node | None"] = field(default_factory=dict)
    concept: str | None = None

    def __repr__(self) -> str:
        return self.identity


class _Point(NamedTuple):
    kind: QuestionKind
    node: _Node
    readings: Readings


class Concepts:
    """`articles` and `texts` are by document number, and `taxonomies` by annotator. Ask for steps only once."""

    def __init__(
        self,
        articles: Mapping[int, Digest],
        texts: Mapping[int, Record],
        taxonomies: Mapping[str, Mapping[str, Concept]],
        curated: Mapping[str, Concept],
        rulings: Mapping[str, str],
    ) -> None:
        self._articles, self._taxonomies, self._curated, self._rulings = articles, taxonomies, dict(curated), rulings
        self._texts, self._shown = texts, dict[_Node, Reading]()
        holders = {holder for article in articles.values() for holder in article.holders if holder.name in taxonomies}
        self._holders = sorted(holders, key=lambda holder: (holder.earlier, holder.name))
        self.is_due = concepts_are_due(articles.values())
        self._steps: Steps = []
        self._leaders: dict[tuple[int, str], _Node] = {}
        self._nodes = self._linked_nodes()
        self._nodes += self._unlinked_nodes() if self.is_due else []

    def merged(self, *, only: Collection[int] | None = None) -> Steps:
        """Gives the settled chains the concepts that are agreed on. The taxonomy waits until all are settled.

        With `only`, it leaves all other documents, and the concepts that are there already, as they are.
        """
        taken = {(number, concept) for number, article in self._articles.items() for concept in article.linked}
        unfinished = {number for number, article in self._articles.items() if not article.has_finished_concepts}
        to_link, left_alone = (unfinished, set()) if only is None else (unfinished & {*only}, set(self._curated))
        for node in self._nodes:
            leader = next(iter(node.joins.values())) if len(set(node.joins.values())) == 1 else None
            for chain in node.chains:
                is_unlinked = chain.settled.concept is None and chain.document in to_link
                if is_unlinked and any(isinstance(vote, str) for vote in chain.votes):
                    concept = self._concept(leader or node)
                    # One concept would make one chain of two that the curator has kept apart.
                    concept = self._add(_Node("", [chain])) if (chain.document, concept) in taken else concept
                    self._steps.append(InDocument(chain.document, SetConcept(chain.settled.event, concept)))
                    taken.add((chain.document, concept))
            node.concept = node.concept or (leader.concept if leader else None)
            is_agreed = not node.chains and len(node.own) == len(self._taxonomies)
            if is_agreed and only is None and not self._is_used(node):
                self._concept(node)
        self._merge_parents(left_alone)
        return self._steps

    def disputes(self) -> list[Dispute]:
        approved = all(article.approved for article in self._articles.values())
        return [
            Dispute(
                key=readings.key,
                kind=kind,
                layer="concepts",
                subject=self._show(node),
                within=None,
                choices=readings.choices(self._show),
                others=readings.others(can_be_both=kind == "concept"),
                changed=readings.changed,
                ruling=self._rulings.get(readings.key),
                open=readings.key not in self._rulings and (readings.changed or not approved),
            )
            for kind, node, readings in self._disputed()
        ]

    def ruled(self, key: str, choice: str) -> Steps:
        point = next((point for point in self._disputed() if point.readings.key == key), None)
        if point is None:
            raise Conflict(GONE)
        if choice == KEEP:
            return []
        chosen = [self._concept(node) for node in point.readings.chosen(choice, can_be_both=point.kind == "concept")]
        own = self._concept(point.node)
        if point.kind == "concept_parent":
            return [*self._steps, UpdateConcept(own, parent=next(iter(chosen), None))]
        if own not in chosen and own in (other.concept for other in point.readings.distinct if other):
            own = self._add(point.node)
            self._steps += [
                InDocument(chain.document, SetConcept(chain.settled.event, own)) for chain in point.node.chains
            ]
        kept, *merged = dict.fromkeys([*chosen, own])
        return [*self._steps, *(MergeConcepts(source, kept) for source in merged)]

    def _linked_nodes(self) -> list[_Node]:
        chains = [chain for number, article in self._articles.items() for chain in self._chains(number, article)]
        blocks = blocks_of([chain.votes for chain in chains])
        now = sum(not holder.earlier for holder in self._holders)
        nodes = {block: _Node(repr(block.signature[:now]), [chains[at] for at in block.members]) for block in blocks}
        for block, node in nodes.items():
            node.concept = commonest(chain.settled.concept for chain in node.chains)
            for at, other in block.joins.items():
                # Two chains of one document: the curator has already said that these are not one.
                is_asked = other and _documents(node) <= _documents(nodes[other])
                node.joins[at] = nodes[other] if other and not is_asked else None
                if other is None and (concept := self._taxonomy(at).get(block.signature[at])):  # type: ignore[call-overload]
                    node.own[at] = concept
                    self._leaders[at, concept.id] = node
        return list(nodes.values())

    def _unlinked_nodes(self) -> list[_Node]:
        """Such as a concept that only holds others. Two annotators' are one if they have the same label."""
        voted = {vote for node in self._nodes for chain in node.chains for vote in enumerate(chain.votes)}
        held = {chain.settled.concept for node in self._nodes for chain in node.chains}
        nodes: dict[str, _Node] = {}
        for at in (at for at, holder in enumerate(self._holders) if not holder.earlier):
            for name, concept in _by_label([c for c in self._taxonomy(at).values() if (at, c.id) not in voted]):
                node = self._leaders[at, concept.id] = nodes.setdefault(name, _Node(name, []))
                node.own[at] = concept
        for name, concept in _by_label([each for each in self._curated.values() if each.id not in held]):
            if name in nodes:
                nodes[name].concept = concept.id
        return list(nodes.values())

    def _chains(self, number: int, article: Digest) -> Iterator[_Chain]:
        places = [article.place_of(holder) for holder in self._holders]
        for chain in article.chains:
            yield _Chain(number, chain, tuple(None if at is None else chain.votes[at] for at in places))

    def _points(self) -> Iterator[_Point]:
        """Without those on which everyone says "nothing there", which are most."""
        if not self.is_due:
            return
        for node in self._nodes:
            if any(node.joins.values()):
                yield _Point("concept", node, Readings(("concept", node), node.joins, self._holders))
        for node in self._nodes:
            said = {
                at: self._leaders.get((at, concept.parent or ""))
                for at, concept in node.own.items()
                if not self._holders[at].earlier
            }
            if any(said.values()):
                yield _Point("concept_parent", node, Readings(("parent", node), said, self._holders))

    def _disputed(self) -> list[_Point]:
        def is_moot(point: _Point) -> bool:
            others = [other.concept for other in point.readings.distinct if other]
            return point.kind == "concept_parent" and (point.node.concept is None or point.node.concept in others)

        return [point for point in self._points() if point.readings.disputed and not is_moot(point)]

    def _merge_parents(self, left_alone: Collection[str]) -> None:
        agreed = {
            node: readings.distinct[0]
            for kind, node, readings in self._points()
            if kind == "concept_parent" and not readings.disputed and node.concept not in left_alone
        }
        # A parent that is made here may have a parent of its own.
        while node := next((node for node in agreed if node.concept), None):
            child, parent = self._curated[self._concept(node)], self._concept(agreed.pop(node))
            if child.parent is None and child not in with_ancestors(self._curated, {parent}):
                self._curated[child.id] = Concept(child.id, child.label, parent=parent)
                self._steps.append(UpdateConcept(child.id, parent=parent))

    def _is_used(self, node: _Node) -> bool:
        """By chains that did not make it into the curated version."""
        return any((self._holders[at].name, concept.id) in self._used for at, concept in node.own.items())

    @cached_property
    def _used(self) -> set[tuple[str, str]]:
        return {link for article in self._articles.values() for link in article.used}

    def _concept(self, node: _Node) -> str:
        node.concept = node.concept or self._add(node)
        return node.concept

    def _add(self, node: _Node) -> str:
        model = self._model(node)
        identifier = free_id(model.id, self._curated)
        self._curated[identifier] = Concept(identifier, model.label)
        self._steps.append(AddConcept(identifier, model.label, model.description))
        return identifier

    def _model(self, node: _Node) -> Concept:
        if node.own:
            return next(iter(node.own.values()))
        chain = node.chains[0]
        return Concept("c", quote((chain.settled.span,), self._texts[chain.document].text))

    def _show(self, node: _Node | None) -> Reading:
        if node is None:
            return Reading(nothing=True)
        if node not in self._shown:
            quotations = [self._quotation(chain) for chain in node.chains[:_MOST_QUOTATIONS]]
            self._shown[node] = Reading(value=self._model(node).label, quotations=quotations)
        return self._shown[node]

    def _quotation(self, chain: _Chain) -> Quotation:
        record = self._texts[chain.document]
        place = passage(record, chain.settled.anchor, reach=_REACH)
        return Quotation(chain.document, record.source or record.title or record.id or "", place)

    def _taxonomy(self, at: int) -> Mapping[str, Concept]:
        return self._taxonomies[self._holders[at].name]


def concepts_are_due(articles: Iterable[Digest]) -> bool:
    return not any(article.open for article in articles)


def in_parts(merged: Steps) -> list[Steps]:
    """A merge as edits of a few documents each, which make the concepts that they need. The taxonomy comes last."""
    added = {step.id: step for step in merged if isinstance(step, AddConcept)}
    links: dict[int, list[InDocument]] = defaultdict(list)
    for step in merged:
        if isinstance(step, InDocument):
            links[step.document].append(step)
    parts: list[Steps] = []
    for documents in batches(sorted(links), _DOCUMENTS_IN_ONE_EDIT):
        own = [step for document in documents for step in links[document]]
        needed = {step.step.concept for step in own if isinstance(step.step, SetConcept)}
        parts.append([*(added.pop(key) for key in list(added) if key in needed), *own])
    last = parts.pop() if parts else []
    last += added.values()
    last += (step for step in merged if isinstance(step, UpdateConcept))
    return [*parts, last] if last else []


def _documents(node: _Node) -> set[int]:
    return {chain.document for chain in node.chains}


def _by_label(concepts: Sequence[Concept]) -> Iterator[tuple[str, Concept]]:
    seen: dict[str, int] = defaultdict(int)
    for concept in concepts:
        seen[label := (concept.label or "").strip().casefold()] += 1
        yield f"{label}/{seen[label]}", concept
