"""What makes a record meaningless. Everything else that the guidelines say is a hint."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from graphlib import CycleError, TopologicalSorter

from corpus.errors import UserError
from corpus.limits import MAX_ANNOTATIONS, MAX_CHARACTERS, MAX_ID_LENGTH
from corpus.record import SUBTYPES, Concept, Event, Group, Link, Mention, Note, Record, Span


class InvalidRecord(UserError):
    pass


def validate(record: Record) -> None:
    validate_document(record)
    validate_annotation(record)
    validate_concepts(record.concepts)


def validate_document(record: Record) -> None:
    length = len(record.text)
    if length > MAX_CHARACTERS:
        raise InvalidRecord(f"the text has {length:,} characters; the limit is {MAX_CHARACTERS:,}")
    if not record.text.strip():
        raise InvalidRecord("the text is empty")
    for key in ("id", "cluster", "annotator", "duplicate_of"):
        if (name := getattr(record, key)) is not None:
            _check_id(name, key)
    if record.published is not None:
        try:
            datetime.fromisoformat(record.published)
        except ValueError:
            raise InvalidRecord(f"published is {record.published!r}; write the date as YYYY-MM-DD") from None
    for sentence in record.sentences or ():
        _check_span(sentence, length, "a sentence")
    for found in record.names or ():
        _check_span(found.span, length, "a name")


def validate_annotation(record: Record) -> None:
    if (count := len(record.events) + len(record.mentions) + len(record.notes)) > MAX_ANNOTATIONS:
        raise InvalidRecord(f"the document has {count:,} annotations; the limit is {MAX_ANNOTATIONS:,}")
    length = len(record.text)
    events = _ids(record.events, "event")
    mentions = _ids(record.mentions, "mention")
    _ids(record.notes, "note")
    for event in record.events:
        _check_event(event, length, mentions)
    for mention in record.mentions:
        _check_mention(mention, length, events)
    for note in record.notes:
        if note.span:
            _check_span(note.span, length, f"note {note.id}")
    _check_partition(record.entity_chains, mentions, "mention", "entity chain")
    _check_partition(record.event_chains, events, "event", "event chain")
    _check_partition(record.complex_events, events, "event", "complex event")
    _check_links(record.entity_links, record.entity_chains, mentions, "mention")
    _check_links(record.event_links, record.event_chains, events, "event")
    if any(link.type != "part_whole" for link in record.event_links):
        raise InvalidRecord("a link between events must be of type part_whole")
    for chain in record.event_chains:
        if chain.concept is not None:
            _check_id(chain.concept, "a concept's id")
    for reopened in record.reopened:
        if reopened.item not in (mentions if reopened.layer == "entity_coreference" else events):
            raise InvalidRecord(f"{reopened.layer} is reopened for {reopened.item}, which does not exist")
        if reopened.layer in record.layers:
            raise InvalidRecord(f"{reopened.layer} is both finished and reopened")


def validate_concepts(concepts: Sequence[Concept]) -> None:
    ids = _ids(concepts, "concept")
    parents = {concept.id: [concept.parent] for concept in concepts if concept.parent is not None}
    for child, (parent,) in parents.items():
        if parent not in ids:
            raise InvalidRecord(f"concept {child} has parent {parent}, which does not exist")
    _check_acyclic(parents, "the concepts' parents")


def _check_id(identifier: str, what: str) -> None:
    if not 0 < len(identifier) <= MAX_ID_LENGTH:
        raise InvalidRecord(f"{what} must have 1 to {MAX_ID_LENGTH} characters")


def _ids(items: Iterable[Event | Mention | Note | Concept], kind: str) -> set[str]:
    ids: set[str] = set()
    what = f"the id of each {kind}"
    for item in items:
        _check_id(item.id, what)
        if item.id in ids:
            raise InvalidRecord(f"two {kind}s have the id {item.id}")
        ids.add(item.id)
    return ids


def _check_span(span: Span, length: int, what: str) -> None:
    if span.start >= span.end:
        raise InvalidRecord(f"{what} has the span {list(span)}, which is empty")
    if span.start < 0 or span.end > length:
        raise InvalidRecord(
            f"{what} has the span {list(span)}, outside the text of {length} characters (offsets count code points)"
        )


def _check_event(event: Event, length: int, mentions: set[str]) -> None:
    _check_span(event.span, length, f"event {event.id}")
    for fragment in event.action:
        _check_span(fragment, length, f"the action of event {event.id}")
        if not event.span.contains(fragment):
            raise InvalidRecord(
                f"the action {list(fragment)} of event {event.id} is outside its extent {list(event.span)}"
            )
    for argument in event.arguments:
        if argument not in mentions:
            raise InvalidRecord(f"event {event.id} has argument {argument}, but there is no such mention")
    if len(set(event.arguments)) < len(event.arguments):
        raise InvalidRecord(f"event {event.id} lists an argument twice")


def _check_mention(mention: Mention, length: int, events: set[str]) -> None:
    _check_span(mention.span, length, f"mention {mention.id}")
    if mention.role and mention.subtype and mention.subtype not in SUBTYPES[mention.role]:
        raise InvalidRecord(f"mention {mention.id} has role {mention.role}, which has no subtype {mention.subtype}")
    if mention.event is not None and mention.event not in events:
        raise InvalidRecord(f"mention {mention.id} is event {mention.event}, but there is no such event")


def _check_partition(groups: Iterable[Group], ids: set[str], kind: str, group_kind: str) -> None:
    seen: set[str] = set()
    for group in groups:
        if not group.members:
            raise InvalidRecord(f"one {group_kind} has no {kind}s")
        for member in group.members:
            if member not in ids:
                raise InvalidRecord(f"one {group_kind} lists {member}, but there is no such {kind}")
            if member in seen:
                raise InvalidRecord(f"{kind} {member} is listed twice; it can be in one {group_kind} only")
            seen.add(member)


def _check_links(links: Sequence[Link], chains: Iterable[Group], ids: set[str], kind: str) -> None:
    if not links:
        return
    if len(links) > MAX_ANNOTATIONS:
        raise InvalidRecord(f"the document has {len(links):,} links; the limit is {MAX_ANNOTATIONS:,}")
    chain_of = {member: chain.members[0] for chain in chains for member in chain.members}
    wholes: dict[str, list[str]] = {}
    for link in links:
        for end in (link.source, link.target):
            if end not in ids:
                raise InvalidRecord(f"a link ends at {end}, but there is no such {kind}")
        if link.source == link.target:
            raise InvalidRecord(f"a link from {kind} {link.source} to itself is a cycle")
        if link.type == "part_whole":
            part, whole = (chain_of.get(end, end) for end in (link.source, link.target))
            wholes.setdefault(part, []).append(whole)
    _check_acyclic(wholes, f"the part/whole links between {kind}s")


def _check_acyclic(edges: Mapping[str, Iterable[str]], what: str) -> None:
    try:
        TopologicalSorter(edges).prepare()
    except CycleError as error:
        raise InvalidRecord(f"{what} form a cycle: {' → '.join(error.args[1])}") from None
