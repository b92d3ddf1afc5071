"""Our scheme as span and relation layers, with the guidelines' tags: what WebAnno, INCEpTION and brat are given."""

from dataclasses import dataclass, field
from itertools import pairwise

from corpus.record import Event, Mention, Record
from exchange.layers.found import Layered, Mark, Relation, Slot


@dataclass(frozen=True)
class SpanLayer:
    """`slots` gives for each slot feature the layer of its fillers."""

    features: tuple[str, ...] = ()
    slots: dict[str, str] = field(default_factory=dict)


SPAN_LAYERS = {
    "Action": SpanLayer(),
    "Note": SpanLayer(("text",)),
    "Mention": SpanLayer(("origin", "tag"), {"isEvent": "Event"}),
    "Event": SpanLayer(
        ("concept", "origin", "prominence", "realis", "sentiment"), {"action": "Action", "arguments": "Mention"}
    ),
    "ComplexEvent": SpanLayer(("label",), {"members": "Event"}),
}
# Each has the one feature `linkType`, and is drawn between spans of the layer named here.
RELATION_LAYERS = {"EntityCoreference": "Mention", "EventCoreference": "Event"}
LINK_TYPE = "linkType"
LINK_TAGS = {"identity": "Identity", "part_whole": "Part-whole", "type_token": "Type-token"}
ROLE_TAGS: dict[tuple[str | None, str | None], str] = {
    ("time", None): "TIME",
    ("location", None): "LOC",
    ("human", None): "PART",
    ("human", "per"): "Part.Ent.PER",
    ("human", "org"): "Part.Ent.ORG",
    ("human", "loc"): "Part.Ent.LOC",
    ("human", "nominal"): "PART.NOM",
    ("nonhuman", None): "NHPART",
    ("nonhuman", "named"): "NHPART.Nam",
    ("nonhuman", "nominal"): "NHPART.Nom",
    (None, "named"): "Named",
    (None, "nominal"): "Nominal",
}
_SLOT_ROLES = {"action": "Action", "arguments": "Argument", "members": "Member", "isEvent": "IsEvent"}


def type_name(layer: str) -> str:
    return f"webanno.custom.{layer}"


def link_type(layer: str, slot: str) -> str:
    return f"{type_name(layer)}{slot[0].upper()}{slot[1:]}Link"


def from_record(record: Record) -> Layered:
    concepts = {event: chain.concept for chain in record.event_chains for event in chain.events}
    events = {event.id: _event(event, concepts.get(event.id)) for event in record.events}
    mentions = {mention.id: _mention(mention) for mention in record.mentions}
    marks = [*events.values(), *mentions.values()]
    for event in record.events:
        actions = [Mark("Action", (fragment,)) for fragment in event.action]
        marks += actions
        arguments = [mentions[argument] for argument in event.arguments]
        events[event.id].slots = _slots("action", actions) + _slots("arguments", arguments)
    for mention in record.mentions:
        if mention.event:
            mentions[mention.id].slots = _slots("isEvent", [events[mention.event]])
    for group in record.complex_events:
        members = [events[event] for event in group.events]
        first = min(member.spans for member in members)
        marks.append(Mark("ComplexEvent", first, _set(label=group.label), _slots("members", members)))
    marks += (Mark("Note", (note.span,), _set(text=note.text)) for note in record.notes if note.span)
    relations = []
    for layer, ends, chains, links in (
        ("EntityCoreference", mentions, record.entity_chains, record.entity_links),
        ("EventCoreference", events, record.event_chains, record.event_links),
    ):
        same = [(later, earlier, "identity") for chain in chains for earlier, later in pairwise(chain.members)]
        for source, target, kind in (*same, *((link.source, link.target, link.type) for link in links)):
            relations.append(Relation(layer, ends[source], ends[target], [(LINK_TYPE, LINK_TAGS[kind])]))
    labels = {concept.id: concept.label for concept in record.concepts if concept.label}
    return Layered(record, marks, relations, labels=labels)


def _event(event: Event, concept: str | None) -> Mark:
    features = _set(
        concept=concept,
        origin=_origin(event),
        prominence=event.prominence and event.prominence.title(),
        realis=event.realis and event.realis[:3].title(),
        sentiment=event.sentiment and event.sentiment.title(),
    )
    return Mark("Event", (event.span,), features)


def _mention(mention: Mention) -> Mark:
    tag = ROLE_TAGS.get((mention.role, mention.subtype))
    return Mark("Mention", (mention.span,), _set(origin=_origin(mention), tag=tag))


def _origin(item: Event | Mention) -> str | None:
    return None if item.origin == "manual" else item.origin


def _set(**features: str | None) -> list[tuple[str, str]]:
    return [(name, value) for name, value in features.items() if value]


def _slots(feature: str, fillers: list[Mark]) -> list[Slot]:
    return [Slot(feature, _SLOT_ROLES[feature], filler) for filler in fillers]
