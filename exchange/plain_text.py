"""One article in a .txt file. Its first line is the title."""

from collections.abc import Iterator

from corpus.errors import UserError
from corpus.limits import MAX_CHARACTERS, MAX_RECORD_BYTES
from corpus.record import Record
from corpus.validation import validate
from exchange.reading import at_place, numbered_lines
from exchange.sources import Found, Source


def read(source: Source) -> Iterator[Found]:
    lines, length = [], 0
    for _, line in numbered_lines(
        source.file, name=source.name, encoding=source.options.encoding, longest=MAX_RECORD_BYTES
    ):
        lines.append(line.replace("\r\n", "\n"))
        length += len(lines[-1])
        # Trailing white space does not count, so the exact check comes afterwards.
        if length > 2 * MAX_CHARACTERS:
            raise UserError(f"{source.name}: the text is longer than the limit of {MAX_CHARACTERS:,} characters")
    text = "".join(lines).rstrip()
    title = next((line.strip() for line in lines if line.strip()), None)
    record = Record(text, id=source.stem, title=title)
    with at_place(source.name):
        validate(record)
    yield Found(record, source.name, source.name)
