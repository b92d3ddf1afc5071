"""The second half of mapping: marks with their meanings become a record, and all the rest is counted."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import Any

from corpus.record import PROPERTIES, Concept, Event, Layer, Mention, Note, Record, Span
from exchange.articles import Leave
from exchange.layers.found import Layered
from exchange.layers.grouping import Grouping
from exchange.layers.inventory import Inventory
from exchange.layers.mapping import Meaning
from exchange.layers.meanings import Meant, Tie, interpret, role_of

_EVENT_KINDS = ("event", "action", "event_in_chain")
_REVERSED: dict[Meaning | None, Meaning] = {"whole_part": "part_whole", "token_type": "type_token"}
# How many earlier extents are tried for the one that holds a loose action.
_EXTENTS_TRIED = 100


def to_record(layered: Layered, inventory: Inventory, leave: Leave) -> Record:
    """Not yet validated. `leave(reason, example)` is called once for each thing that does not get in."""
    if not layered.marks:
        return replace(layered.record, layers=layered.finished or ())
    builder = _Builder(layered.record, *interpret(layered, inventory), leave)
    record = builder.build()
    listed = {concept.id for concept in record.concepts}
    used = dict.fromkeys(chain.concept for chain in record.event_chains if chain.concept)
    concepts = (*record.concepts, *(Concept(key, layered.labels.get(key)) for key in used if key not in listed))
    layers = layered.finished
    if layers is None and (record.events or record.mentions):
        layers = _layers_in(record, builder.has_extents) if inventory.finished is None else inventory.finished
    return replace(record, concepts=concepts, layers=layers or ())


class _Builder:
    def __init__(self, record: Record, marks: list[Meant], ties: list[Tie], leave: Leave) -> None:
        self._record, self._marks, self._leave = record, marks, leave
        self._ties = [_directed(tie) for tie in ties]
        self.has_extents = False
        # A mark that is part of an event, or points at one, has that event's id too.
        self._event_of: dict[Meant, str] = {}
        self._parts: dict[str, list[Meant]] = {}
        self._actions: dict[str, list[Span]] = defaultdict(list)
        self._arguments: dict[str, list[str]] = defaultdict(list)
        self._mentions: dict[tuple[Meant, Any, Any], Mention] = {}
        self._mention_of: dict[Meant, str] = {}
        self._is_event = {tie.source: tie.target for tie in self._ties if tie.kind == "is_event"}
        self._used: set[Meant] = set()

    def build(self) -> Record:
        self._find_events()
        self._find_mentions()
        self._place_pointers()
        grouping = self._group()
        events = tuple(self._event(key, parts) for key, parts in self._parts.items())
        record = replace(self._record, events=events, mentions=tuple(self._mentions.values()), notes=self._notes())
        self._count_the_rest()
        return grouping.added_to(record)

    def _find_events(self) -> None:
        fillers: dict[Meant, list[Meant]] = defaultdict(list)
        for tie in self._ties:
            if tie.kind == "action" and tie.source.kind in ("event", "action") and _has_words(tie.target):
                fillers[tie.source].append(tie.target)
        filling = {filler for some in fillers.values() for filler in some} - fillers.keys()
        free = [each for each in self._marks if each not in filling]
        extents = [each for each in free if each.kind == "event" or each in fillers]
        self.has_extents = bool(extents)
        starts = [each.mark.hull.start for each in extents]
        alone, with_slot = set(extents), set(fillers)
        for action in free:
            if action.kind == "action" and action not in with_slot:
                hull, last = action.mark.hull, bisect_right(starts, action.mark.hull.start)
                around = (each for each in reversed(extents[max(last - _EXTENTS_TRIED, 0) : last]))
                extent = next((each for each in around if each.mark.hull.contains(hull)), None)
                # Where the format says that a mark is an event, it is not a loose part of another.
                if extent and extent not in with_slot and action.mark.usual is None:
                    fillers[extent].append(action)
                else:
                    alone.add(action)
        for each in free:
            if each in alone:
                self._add_event(each, fillers.get(each) or ([each] if each.kind == "action" else []))

    def _add_event(self, meant: Meant, actions: list[Meant]) -> None:
        key = f"e{len(self._parts) + 1}"
        self._parts[key] = [meant, *(action for action in actions if action is not meant)]
        self._actions[key] = sorted({span for each in actions for span in each.mark.spans if span.start < span.end})
        self._event_of[meant] = key
        for action in actions:
            self._event_of.setdefault(action, key)

    def _find_mentions(self) -> None:
        arguments: dict[Meant, list[Tie]] = defaultdict(list)
        for tie in self._ties:
            if tie.kind == "argument" and tie.source in self._event_of and _has_words(tie.target):
                arguments[tie.target].append(tie)
        for meant in self._marks:
            for tie in arguments.get(meant, ()):
                self._arguments[self._event_of[tie.source]].append(self._mention(meant, tie.meanings))
            if meant.kind == "mention" and meant not in self._mention_of and meant not in self._event_of:
                self._mention(meant, [])

    def _mention(self, meant: Meant, of_slot: list[Meaning]) -> str:
        role, subtype = role_of([*of_slot, *meant.meanings])
        if (meant, role, subtype) not in self._mentions:
            event = self._event_of.get(self._is_event.get(meant, meant))
            span = self._hull(self._parts[event][0] if event and meant in self._event_of else meant)
            origin: Any = meant.choice("origin") or "manual"
            mention = Mention(f"m{len(self._mentions) + 1}", span, role, subtype, event, origin)
            self._mentions[meant, role, subtype] = mention
            self._mention_of.setdefault(meant, mention.id)
        return self._mentions[meant, role, subtype].id

    def _place_pointers(self) -> None:
        """A chain layer, or a layer of knowledge-base links, marks again what another layer has marked."""
        events = {meant.mark.hull: key for meant, key in self._event_of.items()}
        mentions = {mention.span: mention.id for mention in self._mentions.values()}
        for meant in self._marks:
            if meant.kind not in ("same_event", "event_in_chain", "entity_in_chain") or self._is_placed(meant):
                continue
            hull = meant.mark.hull
            if meant.kind == "entity_in_chain" and hull in mentions:
                self._mention_of[meant] = mentions[hull]
            elif hull in events:
                self._event_of[meant] = events[hull]
                self._parts[events[hull]].append(meant)
            elif meant.kind == "entity_in_chain":
                self._mention(meant, [])
            elif meant.kind == "event_in_chain":
                self._add_event(meant, [meant])

    def _group(self) -> Grouping:
        grouping = Grouping(self._leave)
        members: dict[Meant, list[str]] = defaultdict(list)
        for tie in self._ties:
            source, target = self._event_of.get(tie.source), self._event_of.get(tie.target)
            if tie.kind == "member" and tie.source.kind == "complex_event" and target:
                members[tie.source].append(target)
            elif tie.kind in ("identity", "part_whole", "type_token") and self._is_placed(tie.source, tie.target):
                if source and target and tie.kind != "type_token":
                    grouping.link("events", source, target, tie.kind)
                else:
                    ends = (self._mention_of.get(end) or self._mention(end, []) for end in (tie.source, tie.target))
                    grouping.link("mentions", next(ends), next(ends), tie.kind)
            elif not (tie.kind in ("action", "argument", "is_event") and self._is_placed(tie.source, tie.target)):
                self._leave(f"links in {tie.name} that are not mapped", f"{tie.source.words} → {tie.target.words}")
            elif not (target if tie.kind == "is_event" else source):
                self._leave(f"links in {tie.name} that have no event", f"{tie.source.words} → {tie.target.words}")
        for meant, events in members.items():
            self._used.add(meant)
            grouping.add_complex_event(events, meant.value("label"))
        for meant, key in self._event_of.items():
            if concept := meant.value("concept"):
                grouping.give_concept(key, concept)
        return grouping

    def _event(self, key: str, parts: list[Meant]) -> Event:
        action, first = self._actions[key], parts[0]
        span = first.mark.hull if first.kind != "event" else self._hull(first)
        if not all(span.contains(fragment) for fragment in action):
            if first.kind == "event":
                self._leave("extents that were too short for their action, and were widened", first.words)
            span = Span(min(span.start, action[0].start), max(span.end, *(fragment.end for fragment in action)))
        chosen: dict[str, Any] = {
            name: value for part in reversed(parts) for name in (*PROPERTIES, "origin") if (value := part.choice(name))
        }
        return Event(key, span, tuple(action), arguments=tuple(dict.fromkeys(self._arguments[key])), **chosen)

    def _hull(self, meant: Meant) -> Span:
        gaps = (Span(before.end, after.start) for before, after in pairwise(sorted(meant.mark.spans)))
        if meant.kind != "action" and any(gap.of(self._record.text).strip() for gap in gaps):
            self._leave("gaps in extents and mentions, which were closed", meant.words)
        return meant.mark.hull

    def _notes(self) -> tuple[Note, ...]:
        notes = [(note.text, note.span) for note in self._record.notes]
        for meant in self._marks:
            texts = [value for meaning, _, value in meant.values if meaning == "note"]
            if texts and (meant.kind == "note" or meant in self._used or self._is_placed(meant)):
                self._used.add(meant)
                notes += ((text, meant.mark.hull) for text in texts)
        return tuple(Note(f"n{number}", *note) for number, note in enumerate(notes, 1))

    def _count_the_rest(self) -> None:
        for meant in self._marks:
            layer = meant.mark.layer
            if not _has_words(meant):
                self._leave(f"empty spans in {layer}", self._record.id or "")
            elif meant not in self._used and not self._is_placed(meant):
                self._leave(f"spans in {layer} that are not mapped", meant.words)
            else:
                fitting = {"note", "concept" if meant in self._event_of else "label" if meant in self._used else None}
                unfit = [(feature, value) for meaning, feature, value in meant.values if meaning not in fitting]
                for feature, value in (*meant.unmapped, *unfit):
                    self._leave(f"values of {layer}.{feature} that are not mapped", value)
                if meant not in self._event_of:
                    for name in filter(meant.choice, PROPERTIES):
                        self._leave(f"{name} tags in {layer} that are not on an event", meant.words)

    def _is_placed(self, *marks: Meant) -> bool:
        return all(meant in self._event_of or meant in self._mention_of for meant in marks)


def _directed(tie: Tie) -> Tie:
    """From the part to the whole, and from an event to its action or argument, whichever way it was drawn."""
    source, target, kind = tie.source, tie.target, tie.kind
    if kind == "by_ends":
        kinds = {source.kind, target.kind}
        kind = "identity" if len(kinds) == 1 else "action" if kinds == {"event", "action"} else "argument"
    is_backwards = (kind == "argument" and source.kind not in _EVENT_KINDS and target.kind in _EVENT_KINDS) or (
        kind == "action" and (source.kind, target.kind) == ("action", "event")
    )
    if kind in _REVERSED or is_backwards:
        return tie._replace(source=target, target=source, kind=_REVERSED.get(kind, kind))
    return tie if kind == tie.kind else tie._replace(kind=kind)


def _has_words(meant: Meant) -> bool:
    return bool(meant.words)


def _layers_in(record: Record, has_extents: bool) -> tuple[Layer, ...]:
    """The layers that the file evidently was annotated for."""
    events = record.events
    present: dict[Layer, object] = {
        "extents": has_extents,
        "actions": events and all(event.action for event in events),
        "prominence": events and all(event.prominence for event in events),
        "sentiment": events and all(event.sentiment for event in events),
        "realis": events and all(event.realis for event in events),
        "arguments": any(event.arguments for event in events),
        "entity_coreference": record.entity_chains or record.entity_links,
        "event_coreference": record.event_chains or record.event_links,
        "complex_events": record.complex_events,
        "concepts": any(chain.concept for chain in record.event_chains),
    }
    return tuple(layer for layer, found in present.items() if found)
