"""Parting what a person annotated from what a model predicted, which becomes suggestions."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from corpus.proposals import LinkProposal
from corpus.record import GROUP_PARTS, Event, Link, Mention, Record
from workflow.steps import types as steps
from workflow.steps.taxonomy import is_predicted
from workflow.suggestions import Proposal

_PARTS = ("events", "mentions", "entity_links", "event_links", *GROUP_PARTS.values())


def part_predictions(record: Record) -> tuple[Record, list[Proposal]]:
    predicted = {concept.id for concept in record.concepts if is_predicted(concept) and "concepts" not in record.layers}
    if not predicted and not any(item.origin == "model" for part in _PARTS for item in getattr(record, part)):
        return record, []
    human = unlinked(_human_part(record), predicted)
    return human, [*_span_proposals(record), *_link_proposals(record, human)]


def unlinked(record: Record, concepts: Collection[str]) -> Record:
    """Without its links to these concepts, and without the chains that were only there for such a link."""
    chains = (
        replace(chain, concept=None) if chain.concept in concepts else chain
        for chain in record.event_chains
        if chain.concept not in concepts or len(chain.events) > 1
    )
    return replace(record, event_chains=tuple(chains))


def _human_part(record: Record) -> Record:
    events = {event.id for event in record.events if event.origin != "model"}
    mentions = {mention.id for mention in record.mentions if mention.origin != "model"}

    def groups(part: str, field: str, ids: set[str]) -> tuple[Any, ...]:
        kept = (
            replace(group, **{field: tuple(member for member in group.members if member in ids)})
            for group in getattr(record, part)
            if group.origin != "model"
        )
        return tuple(group for group in kept if group.members)

    def links(items: tuple[Link, ...], ids: set[str]) -> tuple[Link, ...]:
        return tuple(link for link in items if link.origin != "model" and {link.source, link.target} <= ids)

    # Predicting an action or a property makes each event a model's. That none is left does not mean that there is none.
    lost_its_events = bool(record.events) and not events
    return replace(
        record,
        layers=tuple(layer for layer in record.layers if layer == "entity_coreference" or not lost_its_events),
        events=tuple(
            replace(event, arguments=tuple(argument for argument in event.arguments if argument in mentions))
            for event in record.events
            if event.id in events
        ),
        mentions=tuple(
            replace(mention, event=mention.event if mention.event in events else None)
            for mention in record.mentions
            if mention.id in mentions
        ),
        entity_chains=groups("entity_chains", "mentions", mentions),
        event_chains=groups("event_chains", "events", events),
        complex_events=groups("complex_events", "events", events),
        entity_links=links(record.entity_links, mentions),
        event_links=links(record.event_links, events),
        reopened=tuple(
            entry
            for entry in record.reopened
            if entry.item in (mentions if entry.layer == "entity_coreference" else events)
        ),
    )


def _span_proposals(record: Record) -> Iterator[Proposal]:
    mentions = {mention.id: mention for mention in record.mentions}
    attached = {argument for event in record.events for argument in event.arguments}
    for event in record.events:
        if event.origin == "model":
            yield Proposal("extents", (_add_event(event),), event.score)
        for mention in (mentions[argument] for argument in event.arguments):
            attach = steps.AttachArgument(event.id, mention.id)
            if mention.origin == "model":
                needed = (event.id, mention.event) if mention.event else (event.id,)
                yield Proposal("arguments", (_add_mention(mention), attach), mention.score, needed)
            if "model" in (event.origin, mention.origin):
                # Shows once the mention is there, such as after it was accepted for another event.
                yield Proposal("arguments", (attach,), mention.score, (event.id,), (mention.id,))
    for mention in record.mentions:
        if mention.origin == "model" and mention.id not in attached:
            needed_events = (mention.event,) if mention.event else ()
            yield Proposal("entity_coreference", (_add_mention(mention),), mention.score, needed_events)


def _link_proposals(record: Record, human: Record) -> Iterator[Proposal]:
    for layer in GROUP_PARTS:
        kept = {group.members for group in human.groups(layer)}
        for group in record.groups(layer):
            if group.members not in kept and len(group.members) > 1:
                yield replace(Proposal.of_link(LinkProposal(layer, group.members, 0)), score=group.score)
    linked = {chain.events for chain in human.event_chains if chain.concept is not None}
    for chain in record.event_chains:
        if chain.concept is not None and chain.events not in linked:
            first = chain.events[0]
            yield Proposal("concepts", (steps.SetConcept(first, chain.concept),), chain.score, (first,))
    kept_links = {id(link) for link in (*human.entity_links, *human.event_links)}
    for link in record.entity_links:
        if id(link) not in kept_links:
            step = steps.AddLink("entity_coreference", link.source, link.target, link.type)
            yield Proposal("entity_coreference", (step,), link.score, mentions=(link.source, link.target))
    for link in record.event_links:
        if id(link) not in kept_links:
            step = steps.AddLink("event_coreference", link.source, link.target, link.type)
            yield Proposal("event_coreference", (step,), link.score, events=(link.source, link.target))


def _add_event(event: Event) -> steps.AddEvent:
    return steps.AddEvent(event.id, event.span, event.action, event.prominence, event.sentiment, event.realis)


def _add_mention(mention: Mention) -> steps.AddMention:
    return steps.AddMention(mention.id, mention.span, mention.role, mention.subtype, mention.event)
