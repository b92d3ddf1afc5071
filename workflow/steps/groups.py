"""Steps on chains, complex events and typed links."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from corpus.errors import UserError
from corpus.record import (
    GROUP_PARTS,
    ComplexEvent,
    EntityChain,
    EventChain,
    Group,
    GroupLayer,
    Link,
    LinkType,
    Origin,
    Record,
)
from workflow.steps.finishing import reopen_for, settle
from workflow.steps.items import mixed, swapped

_GROUP_TYPES: dict[GroupLayer, type[Group]] = {
    "entity_coreference": EntityChain,
    "event_coreference": EventChain,
    "complex_events": ComplexEvent,
}
_LINK_PARTS: dict[GroupLayer, str] = {"entity_coreference": "entity_links", "event_coreference": "event_links"}


def join(record: Record, layer: GroupLayer, members: Sequence[str], origin: Origin) -> Record:
    in_order = _in_record_order(record, layer, members)
    wanted = set(in_order)
    groups = record.groups(layer)
    merged = [group for group in groups if wanted.intersection(group.members)]
    everyone = wanted.union(*(group.members for group in merged))
    if len(everyone) < 2 or (len(merged) == 1 and len(merged[0].members) == len(everyone)):
        return record
    joined = _merge(layer, merged, _in_record_order(record, layer, everyone), origin)
    gone = {id(group) for group in merged}
    record = _with_groups(record, layer, [*(group for group in groups if id(group) not in gone), joined])
    record = _with_links(record, layer, [link for link in _links(record, layer) if not _within(link, everyone)])
    if isinstance(joined, EventChain) and joined.concept is not None:
        for event in joined.events:
            record = settle(record, event, ["concepts"])
    return record


def split_off(record: Record, layer: GroupLayer, members: Sequence[str], origin: Origin) -> Record:
    leaving = _in_record_order(record, layer, members)
    if layer == "event_coreference":
        with_concept = {event for chain in record.event_chains if chain.concept is not None for event in chain.events}
        for event in leaving:
            if event in with_concept:
                record = reopen_for(record, event, ["concepts"])
    record = _take_out(record, layer, set(leaving), origin)
    if len(leaving) < 2:
        return record
    return _with_groups(record, layer, [*record.groups(layer), _GROUP_TYPES[layer](leaving, origin=origin)])


def forget(record: Record, layer: GroupLayer, member: str, origin: Origin) -> Record:
    """For a member about to be deleted. Links that ended at it pass to its chain, if any of that is left."""
    heir = next((other for other in _group_members(record, layer, member) if other != member), None)
    links = []
    for link in _links(record, layer):
        if member not in (link.source, link.target):
            links.append(link)
        elif heir is not None and heir not in (link.source, link.target):
            links.append(replace(link, source=heir) if link.source == member else replace(link, target=heir))
    return _take_out(_with_links(record, layer, links), layer, {member}, origin)


def label_complex_event(record: Record, event: str, label: str | None) -> Record:
    for group in record.complex_events:
        if event in group.events:
            return replace(record, complex_events=swapped(record.complex_events, group, replace(group, label=label)))
    raise UserError(f"event {event} is in no complex event")


def set_concept(record: Record, event: str, concept: str | None, origin: Origin) -> Record:
    _in_record_order(record, "event_coreference", [event])
    old = next((chain for chain in record.event_chains if event in chain.events), None)
    if (old.concept if old else None) == concept:
        return record
    new = (
        replace(old, concept=concept, origin=mixed(old.origin, origin))
        if old
        else EventChain((event,), concept, origin)
    )
    others = [chain for chain in record.event_chains if chain is not old]
    record = _with_groups(record, "event_coreference", [*others, new] if _says_something(new) else others)
    for member in new.events:
        record = (reopen_for if concept is None else settle)(record, member, ["concepts"])
    twin = next((chain for chain in others if concept is not None and chain.concept == concept), None)
    return join(record, "event_coreference", [event, twin.events[0]], origin) if twin else record


def add_link(record: Record, layer: GroupLayer, source: str, target: str, kind: LinkType, origin: Origin) -> Record:
    if target in _group_members(record, layer, source):
        raise UserError(f"{source} and {target} are in one chain; a typed link needs two")
    record = remove_link(record, layer, source, target)
    return _with_links(record, layer, [*_links(record, layer), Link(source, target, kind, origin)])


def remove_link(record: Record, layer: GroupLayer, source: str, target: str) -> Record:
    """Removes the links between the two chains, in either direction."""
    _in_record_order(record, layer, [source, target])
    one, other = (set(_group_members(record, layer, end)) for end in (source, target))
    kept = [
        link
        for link in _links(record, layer)
        if not ((link.source in one and link.target in other) or (link.source in other and link.target in one))
    ]
    return _with_links(record, layer, kept)


def _merge(layer: GroupLayer, groups: Sequence[Any], members: tuple[str, ...], origin: Origin) -> Group:
    origin = mixed(origin, *(group.origin for group in groups))
    extra = next((group.extra for group in groups if group.extra), None)
    if layer == "entity_coreference":
        return EntityChain(members, origin=origin, extra=extra)
    if layer == "complex_events":
        label = next((group.label for group in groups if group.label), None)
        return ComplexEvent(members, label, origin=origin, extra=extra)
    concepts = {group.concept for group in groups} - {None}
    if len(concepts) > 1:
        raise UserError("these chains have different concepts; merge the concepts, or take one of them off first")
    return EventChain(members, next(iter(concepts), None), origin=origin, extra=extra)


def _take_out(record: Record, layer: GroupLayer, leaving: set[str], origin: Origin) -> Record:
    field = "mentions" if layer == "entity_coreference" else "events"
    groups = []
    for group in record.groups(layer):
        if not leaving.intersection(group.members):
            groups.append(group)
            continue
        changes: dict[str, Any] = {field: tuple(member for member in group.members if member not in leaving)}
        if _says_something(rest := replace(group, origin=mixed(group.origin, origin), **changes)):
            groups.append(rest)
    return _with_groups(record, layer, groups)


def _says_something(group: Group) -> bool:
    named = getattr(group, "concept", None) or getattr(group, "label", None)
    return len(group.members) >= (1 if named else 2)


def _group_members(record: Record, layer: GroupLayer, member: str) -> tuple[str, ...]:
    return next((group.members for group in record.groups(layer) if member in group.members), (member,))


def _in_record_order(record: Record, layer: GroupLayer, members: Collection[str]) -> tuple[str, ...]:
    kind, items = ("mention", record.mentions) if layer == "entity_coreference" else ("event", record.events)
    wanted = set(members)
    found = tuple(item.id for item in items if item.id in wanted)
    if missing := wanted.difference(found):
        raise UserError(f"there is no {kind} {min(missing)}")
    return found


def _within(link: Link, members: set[str]) -> bool:
    return link.source in members and link.target in members


def _links(record: Record, layer: GroupLayer) -> tuple[Link, ...]:
    return getattr(record, _LINK_PARTS[layer]) if layer in _LINK_PARTS else ()


def _with_links(record: Record, layer: GroupLayer, links: Iterable[Link]) -> Record:
    parts: dict[str, Any] = {_LINK_PARTS[layer]: tuple(links)} if layer in _LINK_PARTS else {}
    return replace(record, **parts)


def _with_groups(record: Record, layer: GroupLayer, groups: Iterable[Group]) -> Record:
    parts: dict[str, Any] = {GROUP_PARTS[layer]: tuple(groups)}
    return replace(record, **parts)
