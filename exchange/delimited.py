"""Articles from .csv and .tsv files. The separator is the one under which the header makes most sense."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress

from corpus.errors import TooLarge, UserError
from corpus.limits import MAX_CHARACTERS
from exchange.articles import find_columns
from exchange.reading import head_of
from exchange.sources import Found, Source
from exchange.tables import NO_HEADER, Row, find_header, read_rows

csv.field_size_limit(3 * MAX_CHARACTERS)


def read(source: Source) -> Iterator[Found]:
    head = head_of(source.file, name=source.name, encoding=source.reading.options.encoding)
    # With one column there is no separator to go by, and the file's name decides.
    separators = "\t,;|" if source.entry.suffix == ".tsv" else ",;\t|"
    headers = {each: header for each in separators if (header := find_header(_first_rows(head, each)))}
    lines = (line for _, line in source.lines())
    if not headers:
        # A file in another encoding has no readable header either, and that is the better thing to say.
        next(lines, None)
        raise UserError(f"{source.name}: {NO_HEADER}")
    separator = max(headers, key=lambda each: (len(find_columns(headers[each][1])), len(headers[each][1])))
    header = headers[separator]
    has_spaces = len(header[1]) > 1 and all(name.startswith(" ") for name in header[1][1:])
    if has_spaces:
        header = header[0], [name.lstrip(" ") for name in header[1]]
    yield from read_rows(source, header, _rows(source, lines, separator, has_spaces), name=source.name)


def _first_rows(head: str, separator: str) -> Iterator[Row]:
    with suppress(csv.Error):
        yield from enumerate(csv.reader(io.StringIO(head, newline=""), delimiter=separator), 1)


def _rows(source: Source, lines: Iterable[str], separator: str, has_spaces: bool) -> Iterator[Row]:
    length = 0

    def measured() -> Iterator[str]:
        nonlocal length
        for line in lines:
            length += len(line)
            if length > 8 * MAX_CHARACTERS:
                raise csv.Error("field larger than the limit")
            yield line

    reader = csv.reader(measured(), delimiter=separator, strict=True, skipinitialspace=has_spaces)
    number = 0
    while True:
        number, length = number + 1, 0
        with source.reading.checking():
            try:
                yield number, next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                place = f"{source.name}, row {number}"
                if "field larger" in str(error):
                    raise TooLarge(
                        f"{place}: longer than the limit of {MAX_CHARACTERS:,} characters, or a quote is never closed"
                    ) from None
                raise UserError(
                    f"{place}: its quotes do not match ({error}); put the whole cell in quotes and double those inside"
                ) from None
