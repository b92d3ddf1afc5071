"""OpenBoek's events: a token on each row with its label and, for a participant, the rows of its events."""

import re
from collections.abc import Iterator

from corpus.record import Span
from exchange.layers.found import Layered, Mark, Slot, check_size
from exchange.sources import FoundLayers, Source
from exchange.tokenised import TextBuilder

BEGINNING = re.compile(r"\A# \d+-\d+ *\r?\n0\t[^\t\n]+\t[^\t\n]+\t[^\t\n]+\n")


def read(source: Source) -> Iterator[FoundLayers]:
    text = TextBuilder()
    marks: list[Mark] = []
    events: dict[str, Mark] = {}
    participants: list[tuple[Mark, str, list[str]]] = []
    is_complete, links = True, 0

    def end_sentence() -> None:
        text.end_sentence(then="\n")
        for mark, role, governors in participants:
            for governor in governors:
                if governor in events:
                    events[governor].slots.append(Slot(role, None, mark, "argument"))
                elif governor != "-":
                    source.reading.leave("links from a participant to a word that is no event", source.stem)
        events.clear()
        participants.clear()

    for number, line in source.lines():
        if not line.strip() or line.startswith("#"):
            end_sentence()
            continue
        cells = line.rstrip(" \r\n").split("\t")
        if len(cells) != 4 or not cells[1]:
            raise source.refuse(number, "expected a number, a token, a label and the governing events")
        row, word, label, governors = cells
        span = text.add(word)
        check_size(marks=(links := links + governors.count(",") + label.startswith("B-")))
        if label.startswith("I-") and participants and participants[-1][1] == label[2:]:
            participants[-1][0].spans = (Span(participants[-1][0].hull.start, span.end),)
        elif label.startswith(("B-", "I-")):
            marks.append(Mark("Mention", (span,)))
            participants.append((marks[-1], label[2:], governors.split(",")))
        elif label == "-":
            is_complete = False
        elif label != "O":
            marks.append(Mark("Event", (span,), [("realis", label)], usual="action"))
            events[row] = marks[-1]
    end_sentence()
    # Where sentences were skipped, the lack of an event does not mean that there is none.
    yield FoundLayers(Layered(text.record(source.stem), marks, finished=None if is_complete else ()), source.name)
