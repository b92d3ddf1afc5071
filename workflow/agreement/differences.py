"""The disagreements behind the figures, each in its sentence."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from corpus.record import Event, Layer, Link, Mention, Record
from workflow.agreement.alignment import Words
from workflow.agreement.blocks import Block, blocks_of
from workflow.agreement.comparison import Comparison, Marked, Membership
from workflow.agreement.measures import PARTS, Chains, Links, Spans, Values
from workflow.passages import Passage, passage, shortened

Kind = Literal[
    "missing", "boundary", "prominence", "sentiment", "realis", "role", "subtype", "group", "part_whole", "type_token"
]

_REACH = 120
_QUOTE_LENGTH = 60
_MOST_QUOTES = 6


class DifferenceSide(Struct):
    """What one version has. `others` quotes an argument's event, the rest of a group, or the far end of a link."""

    words: Words
    passage: Passage
    value: str | None = None
    others: list[str] = []


class Difference(Struct):
    """A side is null where that version has nothing. `document` is the record's id."""

    document: str
    layer: Layer
    kind: Kind
    first: DifferenceSide | None
    second: DifferenceSide | None

    @property
    def words(self) -> Words:
        side = self.first or self.second
        assert side is not None
        return side.words


class _Member(NamedTuple):
    comparison: Comparison
    membership: Membership

    def words(self, version: int) -> Words:
        item = self.membership.items[version]
        assert item is not None
        return words_of(item)


def differences(comparisons: Sequence[Comparison], layer: Layer) -> list[Difference]:
    """In the order of the documents and their texts. For concepts, give one cluster's documents at once."""
    found: list[Difference] = []
    for part in PARTS[layer]:
        if isinstance(part, Chains):
            found += _in_groups(comparisons, layer)
            continue
        for comparison in comparisons:
            if isinstance(part, Spans):
                found += _in_spans(comparison, layer)
            elif isinstance(part, Values):
                found += _in_values(comparison, layer, part.name)
            else:
                found += _in_links(comparison, part)
    places = {comparison.first.id or "": place for place, comparison in enumerate(comparisons)}
    return sorted(found, key=lambda each: (places[each.document], each.words))


def lowers(difference: Difference, measure: str) -> bool:
    """Whether this measure of the difference's layer is the lower for it."""
    for kind in ("role", "subtype", "part_whole", "type_token"):
        if measure.startswith(kind) or difference.kind == kind:
            return measure.startswith(kind) and difference.kind == kind
    if difference.kind == "missing":
        return measure in ("f1", "overlap_f1", "conll_f1_all_mentions")
    return measure != "overlap_f1"


def words_of(item: Event | Mention) -> Words:
    return item.anchor if isinstance(item, Event) else (item.span,)


def quote(words: Words, text: str) -> str:
    return shortened(" … ".join(span.of(text) for span in words), _QUOTE_LENGTH)


def _side(record: Record, words: Words, value: str | None = None, others: Sequence[str] = ()) -> DifferenceSide:
    return DifferenceSide(words, passage(record, words, reach=_REACH), value, list(others))


def _marked_side(record: Record, marked: Marked | None, value: str | None = None) -> DifferenceSide | None:
    if marked is None:
        return None
    return _side(record, marked.words, value, [quote(marked.event.anchor, record.text)] if marked.mention else [])


def _in_spans(comparison: Comparison, layer: Layer) -> Iterator[Difference]:
    record = comparison.first
    for one, other in comparison.spans(layer):
        if not (one and other and one.words == other.words):
            sides = _marked_side(record, one), _marked_side(record, other)
            yield Difference(record.id or "", layer, "boundary" if one and other else "missing", *sides)


def _in_values(comparison: Comparison, layer: Layer, name: str) -> Iterator[Difference]:
    record = comparison.first
    for one, other, first, second in comparison.values(name):
        if first != second:
            sides = _marked_side(record, one, first), _marked_side(record, other, second)
            yield Difference(record.id or "", layer, name, *sides)  # type: ignore[arg-type]


def _in_links(comparison: Comparison, part: Links) -> Iterator[Difference]:
    def side(record: Record, link: Link | None) -> DifferenceSide | None:
        if link is None:
            return None
        items = record.mentions if part.layer == "entity_coreference" else record.events
        words = {item.id: words_of(item) for item in items}
        return _side(record, words[link.source], link.type, [quote(words[link.target], record.text)])

    for one, other in comparison.links(part.layer):
        if not (one and other) and (link := one or other) and link.type == part.type:
            sides = side(comparison.first, one), side(comparison.second, other)
            yield Difference(comparison.first.id or "", part.layer, part.type, *sides)


def _in_groups(comparisons: Sequence[Comparison], layer: Layer) -> Iterator[Difference]:
    aligned = []
    for comparison in comparisons:
        for membership in comparison.memberships(layer):
            if None not in membership.items:
                aligned.append(_Member(comparison, membership))
                continue
            first, second = (_side(comparison.first, words_of(item)) if item else None for item in membership.items)
            yield Difference(comparison.first.id or "", layer, "missing", first, second)

    def side(block: Block, version: int) -> DifferenceSide:
        member, other = aligned[block.members[0]], block.joins[version]
        record = (member.comparison.first, member.comparison.second)[version]
        company = [aligned[place] for place in (other.members if other else [])]
        quotes = dict.fromkeys(quote(each.words(version), each.comparison.first.text) for each in company)
        concept = block.signature[version] if layer == "concepts" else None
        label = next((each.label for each in record.concepts if each.id == concept), None)
        return _side(record, member.words(version), label, list(quotes)[:_MOST_QUOTES])

    for block in blocks_of([member.membership.groups for member in aligned]):
        if block.disputed:
            document = aligned[block.members[0]].comparison.first.id or ""
            yield Difference(document, layer, "group", side(block, 0), side(block, 1))
