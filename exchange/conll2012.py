"""CoNLL-2012, with any number of columns: a word on each row, and coreference in the last column."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from corpus.record import Event, Record, Span
from exchange.layers.found import Layered, Mark, chain_relations, check_size
from exchange.losses import Losses
from exchange.sources import FoundLayers, Source
from exchange.token_chains import Per, articles, brackets, nested, units
from exchange.tokenised import TextBuilder

_BEGIN = re.compile(r"#\s*begin document\s*(.*)")
_END = re.compile(r"#\s*end document")
_NAME = re.compile(r"\((.*)\)(?:;\s*(?:part\s*([0-9]{1,9}))?)?")
_BRACKET = re.compile(r"(\(?)([^()|]+)(\)?)\|?")
# Our own files say in the column before the last which of the chains that open on a row are events.
_EVENTS = "events="


@dataclass
class _Document:
    source: Source
    name: str
    line: int
    text: TextBuilder = field(default_factory=TextBuilder)
    chains: dict[str, list[Mark]] = field(default_factory=dict)
    open: dict[str, list[tuple[int, Mark]]] = field(default_factory=dict)
    events: set[str] = field(default_factory=set)
    size: int = 0

    def add_row(self, number: int, cells: list[str]) -> None:
        if len(cells) < 2 or not (word := cells[min(len(cells) - 2, 3)]):
            raise self.source.refuse(number, "expected at least a word and a coreference column")
        span = self.text.add(word)
        if cells[-1] in ("-", "_"):
            return
        if len(cells) > 5 and cells[-2].startswith(_EVENTS):
            self.events.update(cells[-2].removeprefix(_EVENTS).split(","))
        position = 0
        while position < len(cells[-1]):
            if not (match := _BRACKET.match(cells[-1], position)) or not (match[1] or match[3]):
                raise self.source.refuse(number, f"{cells[-1][:40]!r} is not coreference, such as (1|2) or -")
            self._add_bracket(number, span, *match.groups())
            position = match.end()

    def _add_bracket(self, number: int, span: Span, opens: str, chain: str, closes: str) -> None:
        if opens:
            # GUM's ids have the type in them, as in event-1.
            kind = chain.rpartition("-")[0]
            mark = Mark("Mention", (span,), [("type", kind)] if kind else [])
            self.chains.setdefault(chain, []).append(mark)
            self.open.setdefault(chain, []).append((number, mark))
            self.size += 1
            check_size(marks=self.size)
        if closes:
            if not self.open.get(chain):
                raise self.source.refuse(number, f"a mention of chain {chain} ends, but none has begun")
            _, mark = self.open[chain].pop()
            mark.spans = (Span(mark.hull.start, span.end),)

    def found(self) -> FoundLayers:
        for chain, waiting in self.open.items():
            if waiting:
                raise self.source.refuse(waiting[0][0], f"a mention of chain {chain} begins, but never ends")
        layered = Layered(self.text.record(self.name))
        for chain, marks in self.chains.items():
            layered.marks += marks
            layered.relations += chain_relations("Coreference", marks)
            for mark in marks if chain in self.events else ():
                mark.layer, mark.usual = "Event", "action"
        return FoundLayers(layered, f"{self.source.name}, line {self.line}")


def read(source: Source) -> Iterator[FoundLayers]:
    document = _Document(source, source.stem, 1)
    for number, written in source.lines():
        line = written.strip(" \t\r\n")
        begin = _BEGIN.match(line) if line.startswith("#") else None
        if begin or (line.startswith("#") and _END.match(line)):
            if not document.text.is_empty:
                yield document.found()
            document = _Document(source, (begin and _name(begin[1])) or source.stem, number)
        elif not line:
            document.text.end_sentence(then="\n")
        elif not line.startswith("#") or "\t" in line:
            document.add_row(number, [cell.strip(" ") for cell in line.split("\t")] if "\t" in line else line.split())
    if not document.text.is_empty:
        yield document.found()


def write(records: Iterable[Record], losses: Losses, *, per: Per) -> Iterator[bytes]:
    for name, together in units(records, per):
        name = re.sub(r"^#|\s", "_", name)
        yield f"#begin document ({name}); part 000\n".encode()
        for article in articles(together, count(1), losses, per=per, holds=[]):
            record, whole = article.record, []
            losses.count("the spacing of a text", record.id)
            for mention in article.mentions:
                losses.count("later fragments of an action", record.id, len(mention.parts) - 1)
                whole.append(replace(mention, parts=mention.parts[:1]))
            mentions = nested(whole, record.id, losses)
            marks = brackets((each.parts[0], str(each.chain), str(each.chain)) for each in mentions)
            events: dict[int, list[str]] = {}
            for each in mentions:
                if isinstance(each.item, Event):
                    events.setdefault(each.parts[0].start, []).append(str(each.chain))
            lines = []
            for sentence in article.tokens.sentences():
                for row, token in enumerate(sentence):
                    kinds = _EVENTS + ",".join(events[token]) if token in events else "-"
                    word = article.tokens.spans[token].of(record.text)
                    lines.append(f"{name}\t0\t{row}\t{word}\t{kinds}\t{'|'.join(marks.get(token, '-'))}\n")
                lines.append("\n")
            yield "".join(lines).encode()
        yield b"#end document\n"


def _name(written: str) -> str:
    if not (match := _NAME.fullmatch(written)):
        return written.rstrip("; ")
    return f"{match[1]}, part {int(match[2])}" if match[2] and int(match[2]) else match[1]
