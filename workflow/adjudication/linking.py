"""The points about chains, complex events and typed links."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, get_args

from corpus.record import ComplexEvent, Group, GroupLayer, Link, LinkType, Origin
from corpus.validation import InvalidRecord, validate_annotation
from workflow.adjudication.lineup import Curated, Lineup, Slot
from workflow.adjudication.points import Point
from workflow.adjudication.questions import Reading
from workflow.agreement.blocks import blocks_of
from workflow.agreement.comparison import groups_of, links_of
from workflow.agreement.differences import words_of
from workflow.steps import groups


@dataclass(frozen=True, repr=False)
class Company:
    """Items that all versions keep together."""

    slots: tuple[Slot, ...]

    def __repr__(self) -> str:
        return repr(self.slots[0])


class Joining(Point):
    """A reading is the company that this one belongs with."""

    kind = "group"
    can_be_both = True
    layer: GroupLayer

    def __init__(self, lineup: Lineup, layer: GroupLayer, own: Company, said: dict[int, Company | None]) -> None:
        others = dict.fromkeys(slot for company in said.values() if company for slot in company.slots)
        super().__init__(lineup, layer, [*own.slots, *others], said)
        self.own, self._others = own, list(others)

    @property
    def subject(self) -> Reading:
        first, *rest = _in_text_order(self.own.slots)
        return Reading(words_of(first.first), related=[words_of(slot.first) for slot in rest])

    def is_possible(self, curated: Curated) -> bool:
        return bool(curated.ids(self.own.slots)) and bool(curated.ids(self._others))

    def merge(self, curated: Curated, *, only_added: bool) -> None:
        due = curated.added.intersection(self.own.slots)
        if not only_added:
            due.update(slot for slot in self.own.slots if self._is_new(slot, curated))
        settled = curated.ids(slot for slot in self.own.slots if slot not in due)
        self._join(curated, curated.ids(due), settled[:1])
        super().merge(curated, only_added=only_added)
        if due and self.layer == "complex_events":
            self._label(curated)

    def apply(self, curated: Curated, chosen: list[Company]) -> None:
        own, chains = curated.ids(self.own.slots), groups_of(curated.record, self.layer)
        wanted = [found for company in chosen for found in curated.ids(company.slots)[:1]]
        unwanted = {chains[other] for other in curated.ids(self._others)}
        # It moves with what has been joined to it, unless it is leaving a group that it was put in before.
        if chains[own[0]] in unwanted - {chains[other] for other in wanted}:
            curated.record = groups.split_off(curated.record, self.layer, own, "manual")
        self._join(curated, own, wanted)

    def show(self, reading: Company) -> Reading:
        return Reading(related=[words_of(slot.first) for slot in _in_text_order(reading.slots)])

    def _is_new(self, slot: Slot, curated: Curated) -> bool:
        return not any(self.layer in self.lineup.versions[at].finished for at in curated.known if at in slot.items)

    def _join(self, curated: Curated, moving: list[str], staying: list[str]) -> None:
        if not moving or len(members := [*staying, *moving]) < 2:
            return
        if self.layer == "event_coreference":
            # Two concepts cannot share a chain. That of the chain which is joined holds.
            concepts = {event: chain.concept for chain in curated.record.event_chains for event in chain.events}
            kept = next(filter(None, map(concepts.get, members)), None)
            for event in (event for event in members if concepts.get(event) not in (None, kept)):
                curated.record = groups.set_concept(curated.record, event, None, "manual")
        origin: Origin = next((group.origin for group in self._theirs()), "manual")
        curated.record = groups.join(curated.record, self.layer, members, origin)

    def _label(self, curated: Curated) -> None:
        """A complex event takes the first label that an annotator gave it."""
        own = curated.ids(self.own.slots)
        labelled = [group for group in self._theirs() if isinstance(group, ComplexEvent) and group.label is not None]
        if not own or not labelled:
            return
        record = curated.record
        ours = next((group for group in record.complex_events if own[0] in group.events), None)
        if ours and ours.label is None:
            curated.record = groups.label_complex_event(record, own[0], labelled[0].label)
        elif not ours and not self._others:
            alone = replace(labelled[0], events=(own[0],))
            curated.record = replace(record, complex_events=(*record.complex_events, alone))

    def _theirs(self) -> Iterator[Group]:
        for at, item in self.own.slots[0].items.items():
            yield from (g for g in self.lineup.versions[at].record.groups(self.layer) if item.id in g.members)


@dataclass
class _Ends:
    """One typed link in the versions that have it. Each end lists the items of the chain that they share."""

    source: list[Slot]
    target: list[Slot]
    links: dict[int, tuple[Link, bool]]


class TypedLink(Point):
    """A reading is a type, and whether the link runs from the subject."""

    kind = "link"
    layer: GroupLayer

    def __init__(self, lineup: Lineup, layer: GroupLayer, ends: _Ends) -> None:
        self._ends = ends
        lacking = [
            at
            for at in lineup.having_finished(layer)
            if all(any(at in slot.items for slot in end) for end in (ends.source, ends.target))
        ]
        said = {at: (link.type, forward) for at, (link, forward) in ends.links.items()}
        super().__init__(lineup, layer, [*ends.source, *ends.target], dict.fromkeys(lacking) | said)

    @property
    def place(self) -> tuple[Slot, ...]:
        return self._ends.source[0], self._ends.target[0]

    def is_possible(self, curated: Curated) -> bool:
        sources, targets = curated.ids(self._ends.source), curated.ids(self._ends.target)
        chains = groups_of(curated.record, self.layer)
        return bool(sources and targets) and chains[sources[0]] != chains[targets[0]]

    def merge(self, curated: Curated, *, only_added: bool) -> None:
        ends = (self._ends.source, self._ends.target)
        has_new_end = any(curated.added.issuperset(slot for slot in end if curated.item(slot)) for end in ends)
        if (has_new_end or (not only_added and self.is_new(curated))) and self.agreed() and self.is_possible(curated):
            before = curated.record
            self._add(curated, self.agreed()[0])
            after, curated.record = curated.record, before
            # Links that no version has together can form a cycle.
            with suppress(InvalidRecord):
                validate_annotation(after)
                curated.record = after

    def apply(self, curated: Curated, chosen: list[tuple[LinkType, bool]]) -> None:
        curated.record = groups.remove_link(curated.record, self.layer, *self._ids(curated))
        for reading in chosen:
            self._add(curated, reading)

    def show(self, reading: tuple[LinkType, bool]) -> Reading:
        source, target = (words_of(slot.first) for slot in self.place[:: 1 if reading[1] else -1])
        return Reading(source, reading[0], [target])

    def _ids(self, curated: Curated) -> tuple[str, str]:
        return curated.ids(self._ends.source)[0], curated.ids(self._ends.target)[0]

    def _add(self, curated: Curated, reading: tuple[LinkType, bool]) -> None:
        theirs = next(link for link, forward in self._ends.links.values() if (link.type, forward) == reading)
        source, target = self._ids(curated)[:: 1 if reading[1] else -1]
        part = "entity_links" if self.layer == "entity_coreference" else "event_links"
        links, link = getattr(curated.record, part), replace(theirs, source=source, target=target)
        changed: dict[str, Any] = {part: links if link in links else (*links, link)}
        curated.record = replace(curated.record, **changed)


def linking_points(lineup: Lineup) -> Iterator[Point]:
    for layer in get_args(GroupLayer):
        slots: Sequence[Slot] = lineup.mentions if layer == "entity_coreference" else lineup.events
        slots = _in_text_order(slots)
        names = [_group_names(lineup, at, layer, slots) for at in range(len(lineup.versions))]
        blocks = blocks_of(list(zip(*names, strict=True)))
        companies = {block: Company(tuple(slots[member] for member in block.members)) for block in blocks}
        for block in blocks:
            said = {at: companies[other] if other else None for at, other in block.joins.items()}
            yield Joining(lineup, layer, companies[block], said)
        yield from (TypedLink(lineup, layer, ends) for ends in _aligned_links(lineup, layer, slots))


def _group_names(lineup: Lineup, at: int, layer: GroupLayer, slots: Sequence[Slot]) -> list[Hashable]:
    """In an unfinished layer, standing alone says nothing."""
    version = lineup.versions[at]
    names = groups_of(version.record, layer)
    if layer not in version.finished:
        names = {member: names[member] for group in version.record.groups(layer) for member in group.members}
    return [names.get(slot.items[at].id) if at in slot.items else None for slot in slots]


def _aligned_links(lineup: Lineup, layer: GroupLayer, slots: Sequence[Slot]) -> list[_Ends]:
    found: list[_Ends] = []
    for at, version in enumerate(lineup.versions):
        links, chains = links_of(version.record, layer), groups_of(version.record, layer)
        for link in links:
            source, target = (_chain(slots, at, end, chains) for end in (link.source, link.target))
            if not _add_to_twin(found, at, link, source, target):
                found.append(_Ends(source, target, {at: (link, True)}))
    return found


def _chain(slots: Sequence[Slot], at: int, end: str, chains: dict[str, Hashable]) -> list[Slot]:
    """The link's own end comes first."""
    members = [slot for slot in slots if at in slot.items and chains[slot.items[at].id] == chains[end]]
    return sorted(members, key=lambda slot: slot.items[at].id != end)


def _add_to_twin(found: list[_Ends], at: int, link: Link, source: list[Slot], target: list[Slot]) -> bool:
    free = [ends for ends in found if at not in ends.links]
    for forward in (True, False):
        for ends in sorted(free, key=lambda each: all(own.type != link.type for own, _ in each.links.values())):
            start, end = (source, target) if forward else (target, source)
            sources, targets = [s for s in ends.source if s in start], [s for s in ends.target if s in end]
            if sources and targets:
                ends.source, ends.target, ends.links[at] = sources, targets, (link, forward)
                return True
    return False


def _in_text_order(slots: Sequence[Slot]) -> list[Slot]:
    return sorted(slots, key=lambda slot: words_of(slot.first))
