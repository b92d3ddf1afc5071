"""A document as it is read: the text from the sentences' own lines, then each layer from its columns."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from corpus.errors import TooLarge, UserError
from corpus.limits import MAX_CHARACTERS
from corpus.record import Record, Span
from exchange.layers.found import Layered, Mark, Relation, Slot, check_size
from exchange.offsets import Utf16, utf16_length
from exchange.reading import at_place
from exchange.sources import Source
from exchange.webanno_tsv.syntax import split, unescape, unescape_java

_MAX_COLUMNS = 2_000
# An annotation is repeated on each of its rows.
_ROWS_PER_MARK = 10
# How many of the annotations on a row are tried for an address without a known id.
_STACKED_TRIED = 100
_ID = re.compile(r"\[([0-9]{1,9})\]$")
_END = re.compile(r"([-.0-9]+)(?:\[([0-9]{1,9})(?:_([0-9]{1,9}))?\])?")
_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


@dataclass
class _Layer:
    kind: str
    type: str
    names: list[str]
    first_column: int
    # Most rows repeat the one before them, and only make its marks longer.
    last_cells: list[str] | None = None
    last_marks: list[Mark] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.type.rpartition(".")[2]


@dataclass
class _Pending:
    """A slot or relation, whose other end may lie ahead."""

    line: int
    layer: _Layer
    type: str
    address: str
    id: str | None


@dataclass
class Document:
    """Offsets count UTF-16 units until the text is whole."""

    source: Source
    is_java: bool
    layers: list[_Layer] = field(default_factory=list)
    width: int = 3
    pieces: int = 0
    parts: list[str] = field(default_factory=list)
    length: int = 0
    sentences: list[Span] = field(default_factory=list)
    sentence: bytes = b""
    tokens: dict[str, Span] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    by_id: dict[tuple[str, str], Mark] = field(default_factory=dict)
    by_row: dict[str, list[tuple[str, str | None, Mark]]] = field(default_factory=dict)
    links: dict[tuple[str, int, int], tuple[Mark, str | None]] = field(default_factory=dict)
    slots: list[tuple[Mark, str, str | None, _Pending]] = field(default_factory=list)
    relations: list[tuple[list[tuple[str, str]], _Pending, _Pending]] = field(default_factory=list)

    def add_layer(self, line: str) -> None:
        kind, _, declared = line[3:].partition("=")
        type_name, *names = declared.split("|")
        names = [name for name in names if name] or [""]
        if kind == "RL" and not names[-1].startswith("BT_"):
            raise UserError(f"the relation layer {type_name} does not say which layer it is drawn on (BT_)")
        if kind == "SP" and names[-1].startswith("ROLE_"):
            raise UserError(f"a slot of {type_name} does not name the layer of its fillers")
        self.layers.append(_Layer(kind, type_name, names, self.width))
        self.width += len(names)
        if self.width > _MAX_COLUMNS:
            raise TooLarge(f"the header has more than the limit of {_MAX_COLUMNS:,} columns")

    def add_sentence(self, lines: list[str], start: int) -> None:
        text = "\n".join(map(unescape_java if self.is_java else unescape, lines))
        if "\0" in text:
            raise UserError("the sentence contains a NUL character, which cannot be stored")
        if start < self.length:
            raise UserError(f"the sentence starts at {start}, before the end of the one before it ({self.length})")
        if start + len(text) > 2 * MAX_CHARACTERS:
            check_size(characters=start + len(text))
        gap = start - self.length
        self.parts += ("\n".ljust(gap)[:gap] if self.parts else " " * gap, text)
        self.length = start + utf16_length(text)
        self.sentences.append(Span(start, self.length))
        self.sentence = text.encode("utf-16-le")

    def add_row(self, number: int, cells: list[str], span: Span) -> None:
        if not self.sentences:
            raise UserError("a token comes before any #Text= line")
        if len(cells) < self.width or "".join(cells[self.width :]).strip():
            raise UserError(f"the row does not have the {self.width} columns that the header calls for")
        start = self.sentences[-1].start
        if "." not in cells[0]:
            written = self.sentence[2 * (span.start - start) : 2 * (span.end - start)].decode("utf-16-le", "replace")
            # Some versions escape the token column too.
            if span.start < start or (written != cells[2] and written != unescape(cells[2])):
                raise UserError(f"the token {cells[2]!r} is not what the text has at {cells[1]} ({written!r})")
        self.tokens[cells[0]] = span
        check_size(characters=len(self.tokens))
        if cells.count("_") - (cells[2] == "_") == self.width - 3:
            return
        for layer in self.layers:
            own = cells[layer.first_column : layer.first_column + len(layer.names)]
            if own == layer.last_cells:
                for mark in layer.last_marks:
                    _extend(mark, span)
            elif own.count("_") < len(own):
                self._add_stack(number, layer, cells[0], span, own)

    def _add_stack(self, number: int, layer: _Layer, row: str, span: Span, cells: list[str]) -> None:
        columns = [split(cell, "|") for cell in cells]
        stacked = max(map(len, columns))
        self.pieces += stacked
        check_size(marks=len(self.marks) + len(self.relations) + len(self.slots) + stacked)
        check_size(marks=self.pieces // _ROWS_PER_MARK)
        add = {"SP": self._add_span, "CH": self._add_link, "RL": self._add_relation}[layer.kind]
        continuing = [add(number, layer, row, span, list(pieces)) for pieces in zip_longest(*columns, fillvalue="_")]
        layer.last_marks = [mark for mark in continuing if mark]
        layer.last_cells = cells if all(continuing) else None

    def _add_span(self, number: int, layer: _Layer, row: str, span: Span, pieces: list[str]) -> Mark | None:
        """Returns the mark if it has an id, by which later rows can continue it."""
        # The id in a column of targets is the filler's.
        is_target = [False, *(name.startswith("ROLE_") for name in layer.names[:-1])]
        parsed = [(piece, None) if skip else _without_id(piece) for piece, skip in zip(pieces, is_target, strict=True)]
        key = next((key for _, key in parsed if key), None)
        if key and (known := self.by_id.get((layer.type, key))):
            self.by_row.setdefault(row, []).append((layer.type, key, known))
            return _extend(known, span)
        self.marks.append(mark := Mark(layer.name, (span,)))
        self.by_row.setdefault(row, []).append((layer.type, key, mark))
        if key:
            self.by_id[layer.type, key] = mark
        for index, (name, (value, _)) in enumerate(zip(layer.names, parsed, strict=True)):
            if name.startswith("ROLE_") and not is_target[index]:
                feature = name.partition(":")[2].rpartition("_")[0]
                roles = split(value, ";")
                for place, target in enumerate(pieces[index + 1].split(";")):
                    if target not in ("*", "_"):
                        end = _parse_end(target)
                        role = _value(roles[place]) if place < len(roles) else None
                        filler = _Pending(number, layer, layer.names[index + 1], end[1], end[2])
                        self.slots.append((mark, feature, role, filler))
            elif name and not is_target[index] and (given := _value(value)):
                mark.features.append((name, given))
        return mark if key else None

    def _add_link(self, number: int, layer: _Layer, row: str, span: Span, pieces: list[str]) -> Mark:
        columns = dict(zip(layer.names, pieces, strict=True))
        *label, place = split(columns.get("referenceRelation", ""), "->")
        if not label or not (match := _LINK.fullmatch(place)):
            raise UserError(f"the chain layer {layer.name} has no link such as *->1-2 on this row")
        if known := self.links.get(key := (layer.name, int(match[1]), int(match[2]))):
            return _extend(known[0], span)
        self.marks.append(mark := Mark(layer.name, (span,), usual="entity_in_chain"))
        if given := _value(_without_id(columns.get("referenceType", "*"))[0]):
            mark.features.append(("referenceType", given))
        self.links[key] = mark, _value(label[0])
        return mark

    def _add_relation(self, number: int, layer: _Layer, row: str, span: Span, pieces: list[str]) -> None:
        end, base = _parse_end(pieces[-1]), layer.names[-1].removeprefix("BT_")
        values = zip(layer.names[:-1], pieces, strict=False)
        features = [(name, given) for name, value in values if (given := _value(_without_id(value)[0]))]
        source, target = _Pending(number, layer, base, end[1], end[2]), _Pending(number, layer, base, row, end[3])
        self.relations.append((features, source, target))

    def layered(self) -> Layered:
        relations = [
            Relation(source.layer.name, self._find(source), self._find(target), features)
            for features, source, target in self.relations
        ]
        for host, feature, role, filler in self.slots:
            host.slots.append(Slot(feature, role, self._find(filler)))
        for (before, (source, label)), (after, (target, _)) in pairwise(sorted(self.links.items())):
            if before[:2] == after[:2]:
                features = [("referenceRelation", label)] if label else []
                relations.append(Relation(f"{source.layer} chain", source, target, features, "identity"))
        text = "".join(self.parts)
        convert = Utf16(text).to_points
        with at_place(self.source.name):
            for mark in self.marks:
                mark.spans = (Span(*(min(convert(edge), len(text)) for edge in mark.hull)),)
        sentences = tuple(Span(*map(convert, each)) for each in self.sentences if each.start < each.end)
        return Layered(Record(text, id=self.source.stem, sentences=sentences), self.marks, relations, exact_text=False)

    def _find(self, end: _Pending) -> Mark:
        key = None if end.id == "0" else end.id
        if key and (mark := self.by_id.get((end.type, key))):
            return mark
        candidates = [
            (type_name != end.type, own_key != key, mark)
            for type_name, own_key, mark in self.by_row.get(end.address, [])[:_STACKED_TRIED]
            if key in (None, own_key)
        ]
        if candidates:
            return min(candidates, key=lambda each: each[:2])[2]
        # Dependencies are declared on the parts of speech, which a file need not have.
        if end.type.endswith((".POS", ".Token")) and (span := self.tokens.get(end.address)):
            self.marks.append(mark := Mark("Token", (span,)))
            self.by_row.setdefault(end.address, []).append((end.type, None, mark))
            return mark
        raise self.source.refuse(end.line, f"{end.layer.name} points at {end.address}, where there is no such span")


def _extend(mark: Mark, span: Span) -> Mark:
    start, end = mark.spans[0]
    mark.spans = (Span(min(start, span.start), max(end, span.end)),)
    return mark


def _without_id(piece: str) -> tuple[str, str | None]:
    if piece.endswith("]") and (match := _ID.search(piece[-11:])):
        value = piece[: -len(match[0])]
        if (len(value) - len(value.rstrip("\\"))) % 2 == 0:
            return value, match[1]
    return piece, None


def _value(written: str) -> str | None:
    return None if written in ("_", "*") else unescape(written)


def _parse_end(written: str) -> re.Match[str]:
    if match := _END.fullmatch(written):
        return match
    raise UserError(f"{written!r} is not the address of a token, such as 1-2 or 1-2[3]")
