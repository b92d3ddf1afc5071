"""Reading: each line goes to the document that is being built."""

import re
from collections.abc import Iterator

from corpus.errors import TooLarge, UserError
from corpus.record import Span
from exchange.layers.found import check_size
from exchange.sources import FoundLayers, Source
from exchange.webanno_tsv.document import Document

_FORMAT = re.compile(r"#FORMAT=WebAnno TSV 3(?:\.(\d))?")
_OFFSETS = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


def read(source: Source) -> Iterator[FoundLayers]:
    lines = source.lines()
    if not (version := _FORMAT.match(next(lines, (1, ""))[1])):
        raise UserError(f"{source.name}: only version 3 of WebAnno TSV can be read; export it as WebAnno TSV 3")
    document = Document(source, is_java=int(version[1] or 0) < 2)
    waiting: list[str] = []
    length = 0
    for number, line in lines:
        line = line.rstrip("\r\n")
        try:
            if line.startswith("#Text="):
                waiting.append(line[6:])
                check_size(characters=(length := length + len(line[6:]) + 1) // 3)
            elif line.startswith(("#T_SP=", "#T_CH=", "#T_RL=")):
                document.add_layer(line.rstrip())
            elif line.strip() and not line.startswith("#"):
                cells = line.split("\t")
                if len(cells) < 3 or not (offsets := _OFFSETS.fullmatch(cells[1])):
                    raise UserError("expected a token's row, with its number, offsets and text between tabs")
                span = Span(int(offsets[1]), int(offsets[2]))
                if waiting:
                    document.add_sentence(waiting, span.start)
                    waiting = []
                document.add_row(number, cells, span)
        except UserError as error:
            raise (TooLarge if isinstance(error, TooLarge) else UserError)(source.refuse(number, str(error))) from None
    yield FoundLayers(document.layered(), source.name)
