"""CorefUD: CoNLL-U with mentions as brackets in the last column. Plain CoNLL-U gives its text and sentences."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from urllib.parse import unquote

from corpus.record import Event, Record, Span
from exchange.articles import parse_date
from exchange.layers.found import Layered, Mark, chain_relations, check_size
from exchange.layers.from_record import ROLE_TAGS
from exchange.losses import Losses
from exchange.reading import at_place
from exchange.sources import FoundLayers, Source
from exchange.token_chains import Article, Bracketed, Per, articles, brackets, nested, units
from exchange.tokenised import TextBuilder

_FIELDS = "eid-etype-head-other"
_COMMENT = re.compile(r"#\s*(newdoc(?: id)?|newpar(?: id)?|global\.Entity|meta::\w+)\s*(?:=\s*(.*))?")
_BRACKET = re.compile(r"\(([^()]+)(\)?)|([^()]+)\)")
_PART = re.compile(r"(.*)\[([0-9]{1,4})/([0-9]{1,4})\]")
_ROW = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_DETAILS = {"title": "title", "source": "source", "sourceURL": "url", "dateCreated": "published"} | {
    name: name for name in ("id", "language", "cluster", "annotator")
}
_SPACES = {" ": "\\s", "\t": "\\t", "\r": "\\r", "\n": "\\n", "|": "\\p", "\\": "\\\\"}
_SPACES_BY_ESCAPE = {escape: space for space, escape in _SPACES.items()}
_TYPES = {"time": "time", "location": "place", "human": "person", "nonhuman": "object", None: "other"}


@dataclass
class _Document:
    source: Source
    name: str
    line: int
    fields: list[str]
    details: dict[str, str] = field(default_factory=dict)
    text: TextBuilder = field(default_factory=TextBuilder)
    chains: dict[str, list[Mark]] = field(default_factory=dict)
    open: dict[str, list[tuple[int, Mark]]] = field(default_factory=dict)
    in_parts: dict[str, Mark] = field(default_factory=dict)
    # The words of a multiword token share its span.
    shared_until: int = 0
    span: Span = field(default_factory=lambda: Span(0, 0))
    trailing: str = ""
    size: int = 0

    def add_row(self, number: int, cells: list[str]) -> None:
        if len(cells) < 10 or not cells[1] or not (row := _ROW.fullmatch(cells[0])):
            raise self.source.refuse(number, "expected the ten columns of CoNLL-U, between tabs")
        misc = {} if cells[9] == "_" else dict(item.partition("=")[::2] for item in cells[9].split("|"))
        span = self.span
        if row[2] == ".":
            span = Span(span.end, span.end)
        elif int(row[1]) > self.shared_until:
            if "SpacesBefore" in misc:
                self.text.space(_unescaped(misc["SpacesBefore"]))
            self.trailing = _unescaped(misc.get("SpacesAfter", ""))
            then = self.trailing or ("" if misc.get("SpaceAfter") == "No" else " ")
            span = self.span = self.text.add(cells[1], then=then)
            self.shared_until = int(row[3] or row[1])
        for name in ("Bridge", "SplitAnte"):
            if name in misc:
                self.source.reading.leave(f"{name} links", misc[name], misc[name].count(",") + 1)
        written, position = misc.get("Entity", ""), 0
        while position < len(written):
            if not (match := _BRACKET.match(written, position)):
                raise self.source.refuse(number, f"Entity={written[:40]} has a bracket that is not understood")
            key = self._open(number, span, match[1]) if match[1] else match[3]
            if not match[1] or match[2]:
                self._close(number, span, key)
            position = match.end()

    def end_sentence(self) -> None:
        self.text.end_sentence()
        self.shared_until = 0

    def _open(self, number: int, span: Span, label: str) -> str:
        values = dict(zip(self.fields, label.split("-", len(self.fields) - 1), strict=False))
        key = values.pop("eid", None) or values.pop("GRP", None) or label.partition("-")[0]
        part = _PART.fullmatch(key)
        chain = part[1] if part else key
        if part and int(part[2]) > 1 and chain in self.in_parts:
            mark = self.in_parts[chain]
            mark.spans += (span,)
        else:
            values |= (item.partition(":")[::2] for item in values.pop("other", "").split(","))
            if "tag" in values:
                # Our own files have the exact tag beside the coarse type.
                values.pop("etype", None)
            named = values.items()
            features = [(name, unquote(value).replace("\0", "")) for name, value in named if value and name != "head"]
            self.chains.setdefault(chain, []).append(mark := Mark("Mention", (span,), features, usual="mention"))
            self.in_parts |= {chain: mark} if part else {}
        self.open.setdefault(key, []).append((number, mark))
        self.size += len(mark.spans)
        check_size(marks=self.size)
        return key

    def _close(self, number: int, span: Span, key: str) -> None:
        if not self.open.get(key):
            raise self.source.refuse(number, f"a mention of {key} ends, but none has begun")
        _, mark = self.open[key].pop()
        mark.spans = (*mark.spans[:-1], Span(mark.spans[-1].start, span.end))

    def found(self, seen: set[str]) -> FoundLayers:
        for key, waiting in self.open.items():
            if waiting:
                raise self.source.refuse(waiting[0][0], f"a mention of {key} begins, but never ends")
        place = f"{self.source.name}, line {self.line}"
        with at_place(place):
            details = self.details | {"published": parse_date(self.details.get("published", ""))}
        layered = Layered(replace(self.text.record(self.name, then=self.trailing), **details))  # type: ignore[arg-type]
        for chain, marks in self.chains.items():
            layered.marks += marks
            layered.relations += chain_relations("Coreference", marks)
            if "eid" in self.fields and chain in seen:
                self.source.reading.leave("links to a chain in an earlier document", chain)
        # Ids run on, so only the recent ones are worth their memory.
        if len(seen) > 20_000:
            seen.clear()
        seen.update(self.chains)
        return FoundLayers(layered, place)


def read(source: Source) -> Iterator[FoundLayers]:
    document = _Document(source, source.stem, 1, _FIELDS.split("-"))
    seen: set[str] = set()
    for number, written in source.lines():
        line = written.rstrip(" \r\n")
        if not line.strip():
            document.end_sentence()
        elif not line.startswith("#"):
            document.add_row(number, line.split("\t"))
        elif comment := _COMMENT.fullmatch(line):
            name, value = comment[1], (comment[2] or "").strip()
            if name.startswith("newdoc"):
                if not document.text.is_empty:
                    yield document.found(seen)
                document = _Document(source, value or f"{source.stem}, line {number}", number, document.fields)
            elif name == "global.Entity":
                document.fields = value.split("-")
            elif name.startswith("newpar"):
                if not document.text.is_empty and not document.trailing:
                    document.text.space("\n\n")
            elif value and (detail := _DETAILS.get(name.removeprefix("meta::"))):
                document.details[detail] = value
    if not document.text.is_empty:
        yield document.found(seen)


def write(records: Iterable[Record], losses: Losses, *, per: Per) -> Iterator[bytes]:
    numbers = count(1)
    for name, together in units(records, per):
        name = "_".join(name.split())
        first = together[0]
        details = {key: getattr(first, detail) for key, detail in _DETAILS.items()}
        if per == "cluster" and first.cluster:
            details = {"annotator": first.annotator}
        head = [f"newdoc id = {name}", f"global.Entity = {_FIELDS}"]
        head += (f"meta::{key} = {' '.join(value.split())}" for key, value in details.items() if value)
        lines = [f"# {line}\n" for line in head]
        sentence_numbers = count(1)
        for article in articles(together, numbers, losses, per=per, holds=["roles"]):
            is_last = article.record is together[-1]
            yield "".join([*lines, *_rows(article, name, sentence_numbers, "" if is_last else "\n\n", losses)]).encode()
            lines = []


def _rows(article: Article, name: str, numbers: Iterator[int], after: str, losses: Losses) -> Iterator[str]:
    record, tokens = article.record, article.tokens
    mentions = nested(article.mentions, record.id, losses)
    for each in mentions:
        joined = tokens.join_sentences(range(each.parts[0].start, each.parts[-1].stop))
        losses.count("sentence breaks inside a mention", record.id, joined)
    marks = brackets(run for each in mentions for run in _runs(each))
    text, spans = record.text, tokens.spans
    for sentence in tokens.sentences():
        words = " ".join(text[spans[sentence[0]].start : spans[sentence[-1]].end].split())
        yield f"# sent_id = {name}-{next(numbers)}\n# text = {words}\n"
        for row, token in enumerate(sentence, 1):
            start, end = spans[token]
            is_last = token + 1 == len(spans)
            space = text[end:] + after if is_last else text[end : spans[token + 1].start]
            misc = [f"Entity={''.join(marks[token])}"] if token in marks else []
            if space != " " or is_last:
                misc.append(f"SpacesAfter={_escaped(space)}" if space else "SpaceAfter=No")
            if token == 0 and start:
                misc.append(f"SpacesBefore={_escaped(text[:start])}")
            yield f"{row}\t{text[start:end]}\t_\t_\t_\t_\t0\t_\t_\t{'|'.join(misc) or '_'}\n"
        yield "\n"


def _runs(mention: Bracketed) -> Iterator[tuple[range, str, str]]:
    item = mention.item
    if isinstance(item, Event):
        kind, tag = "event", "Action" if item.action else None
    else:
        kind, tag = _TYPES[item.role], ROLE_TAGS.get((item.role, item.subtype))
    for number, run in enumerate(mention.parts, 1):
        key = f"e{mention.chain}" + (f"[{number}/{len(mention.parts)}]" if len(mention.parts) > 1 else "")
        yield run, f"{key}-{kind}-1" + (f"-tag:{tag}" if tag else ""), key


def _escaped(space: str) -> str:
    return "".join(_SPACES.get(character) or f"\\u{ord(character):04X}" for character in space)


def _unescaped(written: str) -> str:
    def space(match: re.Match[str]) -> str:
        return chr(int(match[1], 16)) if match[1] else _SPACES_BY_ESCAPE.get(match[0], match[0])

    return re.sub(r"\\u(?!0000|[dD][89a-fA-F])([0-9A-Fa-f]{4})|\\.", space, written) if "\\" in written else written
