"""One article in a .txt file. Its first line is the title."""

from collections.abc import Iterator

from corpus.errors import UserError
from corpus.limits import MAX_CHARACTERS
from corpus.record import Record
from corpus.validation import validate
from exchange.reading import at_place, text_pieces
from exchange.sources import Found, Source


def read(source: Source) -> Iterator[Found]:
    text = whole_text(source).replace("\r\n", "\n").rstrip()
    record = Record(text, id=source.stem, title=text.lstrip().partition("\n")[0].partition("\r")[0].strip() or None)
    with at_place(source.name):
        validate(record)
    yield Found(record, source.name, source.name)


def whole_text(source: Source) -> str:
    text = ""
    for piece in text_pieces(source.file, name=source.name, encoding=source.reading.options.encoding):
        text += piece
        # Line ends and trailing white space may not count, so the exact check comes afterwards.
        if len(text) > 3 * MAX_CHARACTERS:
            raise UserError(f"{source.name}: the text is longer than the limit of {MAX_CHARACTERS:,} characters")
    return text
