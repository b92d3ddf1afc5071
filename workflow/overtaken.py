"""Telling when a person has already done, or decided otherwise, what a suggestion proposes."""

from corpus.record import GROUP_PARTS, Record
from workflow.steps import types as steps
from workflow.steps.items import given


class Overtaken:
    def __init__(self, record: Record) -> None:
        self._events = {event.id: event for event in record.events}
        self._extents = {event.span for event in record.events}
        self._mention_ids = {mention.id for mention in record.mentions}
        self._mentions = {(mention.span, mention.role) for mention in record.mentions}
        self._links = {(link.source, link.target) for link in (*record.entity_links, *record.event_links)}
        self._with_concept = {event for chain in record.event_chains if chain.concept for event in chain.events}
        self._group_of = {
            layer: {member: group.members[0] for group in record.groups(layer) for member in group.members}
            for layer in GROUP_PARTS
        }

    def covers(self, step: steps.RecordStep) -> bool:
        match step:
            case steps.AddEvent():
                return step.id in self._events or step.span in self._extents
            case steps.UpdateEvent():
                return any(getattr(self._events[step.id], field) for field in given(step).keys() - {"id", "span"})
            case steps.AddMention():
                return step.id in self._mention_ids or (step.span, step.role or None) in self._mentions
            case steps.AttachArgument():
                return step.mention in self._events[step.event].arguments
            case steps.Join():
                return len({self._group_of[step.layer].get(member, member) for member in step.members}) < 2
            case steps.SetConcept():
                return step.event in self._with_concept
            case steps.AddLink():
                return (step.source, step.target) in self._links
        return False
