"""The record: one text with one person's annotation of it.

Formats read and write it, models take and return it, the database stores it and the editor receives it.
Every `extra` holds the keys that came with an item and mean nothing to us, so that they can be given back.
"""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

Layer = Literal[
    "extents",
    "actions",
    "prominence",
    "sentiment",
    "realis",
    "arguments",
    "entity_coreference",
    "event_coreference",
    "complex_events",
    "concepts",
]
GroupLayer = Literal["entity_coreference", "event_coreference", "complex_events"]
Prominence = Literal["main", "background"]
Sentiment = Literal["positive", "negative", "neutral", "conflict"]
Realis = Literal["positive", "negative"]
Role = Literal["time", "location", "human", "nonhuman"]
Subtype = Literal["per", "org", "loc", "named", "nominal"]
LinkType = Literal["part_whole", "type_token"]
Origin = Literal["manual", "accepted", "edited", "model"]
Split = Literal["train", "dev", "test"]
Extra = dict[str, Any] | None

LAYERS: tuple[Layer, ...] = get_args(Layer)
PROPERTIES: tuple[Layer, ...] = ("prominence", "sentiment", "realis")
SUBTYPES: dict[Role, tuple[Subtype, ...]] = {
    "time": (),
    "location": (),
    "human": ("per", "org", "loc", "nominal"),
    "nonhuman": ("named", "nominal"),
}
CURATED = "curated"


class Span(NamedTuple):
    """Half-open, in code points."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True, slots=True)
class Name:
    span: Span
    type: str | None = None
    extra: Extra = None


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    span: Span
    action: tuple[Span, ...] = ()
    prominence: Prominence | None = None
    sentiment: Sentiment | None = None
    realis: Realis | None = None
    arguments: tuple[str, ...] = ()
    origin: Origin = "manual"
    score: float | None = None
    extra: Extra = None

    @property
    def anchor(self) -> tuple[Span, ...]:
        """The words that stand for the event: its action or, until it has one, its extent."""
        return self.action or (self.span,)


@dataclass(frozen=True, slots=True)
class Mention:
    id: str
    span: Span
    role: Role | None = None
    subtype: Subtype | None = None
    event: str | None = None
    origin: Origin = "manual"
    score: float | None = None
    extra: Extra = None


@dataclass(frozen=True, slots=True)
class EntityChain:
    mentions: tuple[str, ...]
    origin: Origin = "manual"
    score: float | None = None
    extra: Extra = None

    @property
    def members(self) -> tuple[str, ...]:
        return self.mentions


@dataclass(frozen=True, slots=True)
class EventChain:
    events: tuple[str, ...]
    concept: str | None = None
    origin: Origin = "manual"
    score: float | None = None
    extra: Extra = None

    @property
    def members(self) -> tuple[str, ...]:
        return self.events


@dataclass(frozen=True, slots=True)
class ComplexEvent:
    events: tuple[str, ...]
    label: str | None = None
    origin: Origin = "manual"
    score: float | None = None
    extra: Extra = None

    @property
    def members(self) -> tuple[str, ...]:
        return self.events


Group = EntityChain | EventChain | ComplexEvent


@dataclass(frozen=True, slots=True)
class Link:
    """The ends stand for their chains. In a part/whole link the source is the part."""

    source: str
    target: str
    type: LinkType
    origin: Origin = "manual"
    score: float | None = None
    extra: Extra = None


@dataclass(frozen=True, slots=True)
class Concept:
    id: str
    label: str | None = None
    description: str | None = None
    parent: str | None = None
    extra: Extra = None


@dataclass(frozen=True, slots=True)
class Note:
    id: str
    text: str
    span: Span | None = None
    extra: Extra = None


@dataclass(frozen=True, slots=True)
class Reopened:
    """An event or mention that came after `layer` was finished: all that keeps the layer from being finished."""

    layer: Layer
    item: str


@dataclass(frozen=True, slots=True)
class Record:
    """`sentences` and `names` are None until they have been given or found. `layers` lists the finished ones."""

    text: str
    id: str | None = None
    title: str | None = None
    source: str | None = None
    url: str | None = None
    published: str | None = None
    language: str | None = None
    cluster: str | None = None
    sentences: tuple[Span, ...] | None = None
    names: tuple[Name, ...] | None = None
    annotator: str | None = None
    layers: tuple[Layer, ...] = ()
    events: tuple[Event, ...] = ()
    mentions: tuple[Mention, ...] = ()
    entity_chains: tuple[EntityChain, ...] = ()
    entity_links: tuple[Link, ...] = ()
    event_chains: tuple[EventChain, ...] = ()
    event_links: tuple[Link, ...] = ()
    complex_events: tuple[ComplexEvent, ...] = ()
    concepts: tuple[Concept, ...] = ()
    notes: tuple[Note, ...] = ()
    reopened: tuple[Reopened, ...] = ()
    dismissed_hints: tuple[str, ...] = ()
    split: Split | None = None
    blind: bool | None = None
    approved: bool | None = None
    duplicate_of: str | None = None
    extra: Extra = None

    def groups(self, layer: GroupLayer) -> tuple[Group, ...]:
        groups: tuple[Group, ...] = getattr(self, GROUP_PARTS[layer])
        return groups

    def partition(self, layer: GroupLayer) -> list[tuple[str, ...]]:
        """The layer's groups, followed by each event or mention that stands alone."""
        groups = [group.members for group in self.groups(layer)]
        grouped = {member for group in groups for member in group}
        items = self.mentions if layer == "entity_coreference" else self.events
        return groups + [(item.id,) for item in items if item.id not in grouped]


GROUP_PARTS: dict[GroupLayer, str] = {
    "entity_coreference": "entity_chains",
    "event_coreference": "event_chains",
    "complex_events": "complex_events",
}
