"""brat standoff: an .ann file beside the .txt that it annotates."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from urllib.parse import quote, unquote

from corpus.errors import UserError
from corpus.record import Record, Span
from exchange.bundles import write_bundle
from exchange.layers.found import Layered, Mark, Relation, Slot, chain_relations, check_size
from exchange.layers.from_record import LINK_TAGS, ROLE_TAGS, from_record
from exchange.losses import Losses
from exchange.plain_text import whole_text
from exchange.sources import FoundLayers, Source

_SPANS = re.compile(r"[0-9]{1,9} [0-9]{1,9}(?:;[0-9]{1,9} [0-9]{1,9})*")
_LINE = re.compile("[^\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")
_OUR_CONCEPTS = "Samenloop:"
# In brat an event stands on its trigger. Ours stand on their extents, and their type says so.
_TYPES = {"Event": "Extent"}
_EVENTS = ("Event", "ComplexEvent")
_COMMENTS = {"text": "AnnotatorNotes", "label": "Label"}
_ATTRIBUTES = {
    "origin": ("Extent|Mention", "accepted|edited"),
    "prominence": ("Extent", "Main|Background"),
    "realis": ("Extent", "Pos|Neg"),
    "sentiment": ("Extent", "Positive|Negative|Neutral|Conflict"),
    "tag": ("Mention", "|".join(tag.replace(".", "-") for tag in ROLE_TAGS.values())),
}
_CONFIGURATION = "\n".join(
    [
        "[entities]\nAction\nMention\nNote\n\n[relations]",
        *(f"{tag}\tArg1:Mention|Extent, Arg2:Mention|Extent" for tag in LINK_TAGS.values()),
        "IsEvent\tArg1:Mention, Arg2:Extent\n<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>\n\n[events]",
        "Extent\tAction*:Action, Argument*:Mention\nComplexEvent\tMember*:Extent\n\n[attributes]",
        *(f"{name}\tArg:{hosts}, Value:{values}" for name, (hosts, values) in _ATTRIBUTES.items()),
        "",
    ]
)


@dataclass
class _Line:
    number: int
    id: str
    parts: list[str]
    tail: str


@dataclass
class _Standoff:
    source: Source
    layered: Layered
    marks: dict[str, Mark] = field(default_factory=dict)
    relations: dict[str, Relation] = field(default_factory=dict)

    def add_events(self, lines: list[_Line]) -> None:
        triggers = set()
        for line in lines:
            kind, _, trigger = line.parts[0].partition(":")
            triggers.add(mark := self._mark(line, trigger))
            self._define(line, Mark(kind, mark.spans, usual="action"))
        for line in lines:
            for argument in line.parts[1:]:
                role, _, filler = argument.rpartition(":")
                slot = Slot(role.rstrip("0123456789") or role, None, self._mark(line, filler), "argument")
                self.marks[line.id].slots.append(slot)
        # A trigger is no entity. Whatever points at one means its event.
        events = {line.parts[0].partition(":")[2]: self.marks[line.id] for line in reversed(lines)}
        by_trigger = {self.marks[trigger]: event for trigger, event in events.items() if trigger.startswith("T")}
        self.layered.marks = [mark for mark in self.marks.values() if mark not in by_trigger]
        for mark in self.layered.marks:
            mark.slots = [slot._replace(filler=by_trigger.get(slot.filler, slot.filler)) for slot in mark.slots]
        self.marks = {key: by_trigger.get(mark, mark) for key, mark in self.marks.items()}

    def add_span(self, line: _Line, spans: list[Span]) -> None:
        text = self.layered.record.text
        joined = spans[:1]
        for span in spans[1:]:
            gap = text[joined[-1].end : span.start]
            if gap and not _LINE.search(gap):
                joined[-1] = Span(joined[-1].start, span.end)
            else:
                joined.append(span)
        self._define(line, Mark(line.parts[0], tuple(joined)))

    def add_relation(self, line: _Line) -> None:
        ends = [self._mark(line, part.rpartition(":")[2]) for part in line.parts[1:]]
        if line.id == "*":
            self.layered.relations += chain_relations(line.parts[0], ends)
        elif len(ends) == 2:
            self.relations[line.id] = Relation(line.parts[0], *ends)  # type: ignore[arg-type]
            self.layered.relations.append(self.relations[line.id])
        else:
            raise self.source.refuse(line.number, "a relation needs a type and two ends")

    def add_feature(self, line: _Line) -> None:
        name, target, *rest = (*line.parts, "") if len(line.parts) == 1 else line.parts
        value = " ".join(rest) or "true"
        if line.id.startswith("#"):
            value = line.tail.replace("\v", "\n")
        elif line.id.startswith("N"):
            value = unquote(value.removeprefix(_OUR_CONCEPTS)) if value.startswith(_OUR_CONCEPTS) else value
            self.layered.labels |= {value: line.tail} if line.tail else {}
        if "\0" in value:
            raise self.source.refuse(line.number, "contains a NUL character, which cannot be stored")
        if target.startswith("sent") and line.id.startswith("#"):
            self.source.reading.leave("comments on a sentence", value)
        elif value:
            (self.relations.get(target) or self._mark(line, target)).features.append((name, value))

    def _define(self, line: _Line, mark: Mark) -> None:
        if self.marks.setdefault(line.id, mark) is not mark:
            raise self.source.refuse(line.number, f"{line.id} is defined twice")

    def _mark(self, line: _Line, key: str) -> Mark:
        if key not in self.marks:
            raise self.source.refuse(line.number, f"{line.id} refers to {key!r}, which is not defined")
        return self.marks[key]


def read(source: Source) -> Iterator[FoundLayers]:
    if (beside := source.folder.beside(source.entry, ".txt")) is None:
        raise UserError(f"{source.name}: a brat file needs the .txt of the same name beside it; upload them together")
    with beside.open() as file:
        text = whole_text(replace(source, file=file, entry=beside))
        file.seek(0)
        has_bom = file.read(3) == b"\xef\xbb\xbf"
    lines = _lines(source)
    text, spans = _fitting_text(source, text, has_bom, lines["T"])
    standoff = _Standoff(source, Layered(Record(text, id=source.stem)))
    for line, fragments in zip(lines["T"], spans, strict=True):
        standoff.add_span(line, fragments)
    standoff.add_events(lines["E"])
    for line in (*lines["R"], *lines["*"]):
        standoff.add_relation(line)
    for line in (*lines["A"], *lines["M"], *lines["N"], *lines["#"]):
        standoff.add_feature(line)
    yield FoundLayers(standoff.layered, source.name)


def write(records: Iterable[Record], losses: Losses) -> Iterator[bytes]:
    return write_bundle(records, losses, _write_one, {"annotation.conf": _CONFIGURATION.encode()})


def _lines(source: Source) -> dict[str, list[_Line]]:
    lines: dict[str, list[_Line]] = {kind: [] for kind in "TER*AMN#"}
    parts = 0
    for number, line in source.lines():
        if line.strip():
            key, middle, tail, *_ = *line.rstrip("\r\n").split("\t", 2), "", ""
            if key[:1] not in lines or not middle.strip():
                raise source.refuse(number, "expected an id such as T1 or E1, a tab, and an annotation")
            lines[key[0]].append(_Line(number, key, middle.split(), tail))
            check_size(marks=(parts := parts + 1 + len(middle) // 20 + len(tail) // 200))
    return lines


def _fitting_text(source: Source, text: str, has_bom: bool, lines: list[_Line]) -> tuple[str, list[list[Span]]]:
    """Files count CRLF as two characters or as one, and some count the BOM: the spans' own words tell which."""
    given = []
    for line in lines:
        if not _SPANS.fullmatch(written := " ".join(line.parts[1:])):
            raise source.refuse(line.number, "expected a type and offsets, such as `Event 0 5;9 12`")
        given.append([Span(*map(int, pair.split())) for pair in written.split(";")])
    misfits = []
    for candidate in dict.fromkeys([text, text.replace("\r\n", "\n")]):
        for shift in range(1 + has_bom):
            spans = [[Span(max(start - shift, 0), end - shift) for start, end in some] for some in given]
            pairs = zip(lines, spans, strict=True)
            if not (misfit := next((line for line, some in pairs if not _fits(candidate, some, line.tail)), None)):
                return candidate, spans
            misfits.append(misfit)
    last = max(misfits, key=lambda line: line.number)
    raise source.refuse(last.number, f"the offsets of {last.id} do not give {last.tail[:60]!r} in the text")


def _fits(text: str, spans: list[Span], words: str) -> bool:
    if not all(0 <= span.start <= span.end <= len(text) for span in spans):
        return False
    # Editors strip the white space at the end of a line.
    is_short = sum(span.end - span.start for span in spans) <= len(words) + 1000
    return is_short and " ".join(span.of(text) for span in spans).rstrip() == words.rstrip()


def _write_one(record: Record, losses: Losses) -> dict[str, bytes]:
    if losses.skips_for_bulk(record):
        return {}
    layered, text = from_record(record), record.text
    lines: list[str] = []
    ids: dict[Mark, str] = {}

    def add(kind: str, rest: str) -> str:
        lines.append(f"{kind}{len(lines) + 1}\t{rest}\n")
        return f"{kind}{len(lines)}"

    for mark in layered.marks:
        fragments = [Span(*match.span()) for match in _LINE.finditer(text, *mark.hull)]
        if not fragments:
            losses.count("annotations on nothing but line breaks, with their links", record.id)
            continue
        losses.count(
            "line breaks at the edge of a span", record.id, (fragments[0].start, fragments[-1].end) != mark.hull
        )
        offsets, words = ";".join(f"{a} {b}" for a, b in fragments), " ".join(each.of(text) for each in fragments)
        ids[mark] = add("T", f"{_TYPES.get(mark.layer, mark.layer)} {offsets}\t{words}")
    triggers = {mark: key for mark, key in ids.items() if mark.layer in _EVENTS}
    ids |= {mark: f"E{key[1:]}" for mark, key in triggers.items()}
    for mark, key in ids.items():
        slots = [slot for slot in mark.slots if slot.filler in ids]
        if mark in triggers:
            roles = [slot.role for slot in slots]
            numbers = {role: iter(["", *range(2, len(roles) + 1)]) for role in set(roles)}
            arguments = "".join(f" {slot.role}{next(numbers[slot.role])}:{ids[slot.filler]}" for slot in slots)
            lines.append(f"{key}\t{_TYPES.get(mark.layer, mark.layer)}:{triggers[mark]}{arguments}\n")
        else:
            for slot in slots:
                add("R", f"{slot.role} Arg1:{key} Arg2:{ids[slot.filler]}")
        for name, value in mark.features:
            if name == "concept":
                label = " ".join(layered.labels.get(value, "").split())
                add("N", f"Reference {key} {_OUR_CONCEPTS}{quote(value, safe='')}\t{label}")
            elif name in _COMMENTS:
                written = re.sub("\r\n?|\n", "\v", value)
                add("#", f"{_COMMENTS[name]} {key}\t{written}")
            else:
                add("A", f"{name} {key} {value.replace('.', '-')}")
    for each in layered.relations:
        if each.source in ids and each.target in ids:
            add("R", f"{each.features[0][1]} Arg1:{ids[each.source]} Arg2:{ids[each.target]}")
    # A reader drops one leading BOM, and a text may itself start with one.
    bom = "\ufeff" if text.startswith("\ufeff") else ""
    return {".txt": (bom + text).encode(), ".ann": "".join(lines).encode()}
