"""Excel workbooks: articles from every sheet that has a text column, and a table written as plain values."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZipFile

from corpus.errors import TooLarge, UserError
from corpus.limits import MAX_CHARACTERS
from exchange.archives import open_zip
from exchange.losses import Losses
from exchange.sources import Found, Source
from exchange.tables import NO_HEADER, Row, find_header, read_rows
from exchange.writing import chunks_of, without_control_characters

# Only the sheets are streamed. The rest, above all the table of every cell's text, is held in memory.
MAX_SHARED_BYTES = 256 * 1024**2
_LONGEST_ROW_BYTES = 16 * 1024**2
_LAST_ROW = 1_048_576
_LONGEST_CELL = 32_767


def read(source: Source) -> Iterator[Found]:
    from openpyxl import load_workbook

    with _as_refusal(source):
        _check_sizes(open_zip(source.file, source.name, source.reading.budget), source.name)
    with _as_refusal(source), warnings.catch_warnings(action="ignore"):
        sheets = load_workbook(source.file, read_only=True, data_only=True, keep_links=False).worksheets
    headers = [(sheet, find_header(_rows(source, sheet))) for sheet in sheets]
    if not any(header for _, header in headers):
        raise UserError(f"{source.name}: {NO_HEADER}")
    for sheet, header in headers:
        if header:
            name = source.name if len(sheets) == 1 else f"{source.name}, sheet {sheet.title}"
            yield from read_rows(source, header, _noting_full_cells(source, _rows(source, sheet)), name=name)
        else:
            source.reading.leave("sheets without a text column", sheet.title)


def write_table(header: Sequence[str], rows: Iterable[Sequence[Any]], losses: Losses) -> Iterator[bytes]:
    """The first cell of a row names its document."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: Any, document: str) -> Any:
        if not isinstance(value, str):
            return value
        if len(value) > _LONGEST_CELL:
            losses.count(f"ends of cells longer than {_LONGEST_CELL:,} characters", document)
        text = without_control_characters(value[:_LONGEST_CELL], document, losses)
        if not text.startswith(("=", "#")):
            return text
        # openpyxl would take these for a formula or an error.
        as_text = WriteOnlyCell(sheet, text)
        as_text.data_type = "s"
        return as_text

    def new_sheet() -> Any:
        added = workbook.create_sheet(f"events {len(workbook.worksheets) + 1}" if workbook.worksheets else "events")
        added.freeze_panes = "A2"
        added.append(list(header))
        return added

    workbook = Workbook(write_only=True)
    sheet = new_sheet()
    for number, row in enumerate(rows):
        if number and number % (_LAST_ROW - 1) == 0:
            sheet = new_sheet()
        sheet.append([cell(value, row[0]) for value in row])
    with TemporaryFile() as file:
        workbook.save(file)
        yield from chunks_of(file)


def _check_sizes(workbook: ZipFile, name: str) -> None:
    parts = [part for part in workbook.infolist() if not part.filename.startswith("xl/media/")]
    sheets = [part for part in parts if part.filename.startswith("xl/worksheets/sheet")]
    if sum(part.file_size for part in parts) - sum(sheet.file_size for sheet in sheets) > MAX_SHARED_BYTES:
        limit = MAX_SHARED_BYTES // 1024**2
        raise TooLarge(f"{name}: its texts are over the limit of {limit} MB for a workbook; save it as CSV")
    for sheet in (sheet for sheet in sheets if sheet.file_size > 2 * _LONGEST_ROW_BYTES):
        with workbook.open(sheet) as file:
            while len(piece := file.read(_LONGEST_ROW_BYTES)) == _LONGEST_ROW_BYTES:
                if b"row>" not in piece and b"<row" not in piece:
                    raise TooLarge(f"{name}: a row is longer than the limit of {MAX_CHARACTERS:,} characters")


def _rows(source: Source, sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    # Some programs write a wrong size, and openpyxl would stop there.
    sheet.reset_dimensions()
    with _as_refusal(source):
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if number > _LAST_ROW:
                raise TooLarge(f"{source.name}: a sheet has more than the limit of {_LAST_ROW:,} rows")
            cells = [unescape(value) if isinstance(value, str) else _written(value) for value in values]
            with source.reading.checking(f"{source.name}, row {number}"):
                if any("\0" in cell for cell in cells):
                    raise UserError("contains a NUL character, which cannot be stored")
                # Excel may escape an emoji as its two halves.
                yield number, [cell.encode("utf-16", "surrogatepass").decode("utf-16") for cell in cells]


def _noting_full_cells(source: Source, rows: Iterable[Row]) -> Iterator[Row]:
    for number, cells in rows:
        if _LONGEST_CELL in map(len, cells):
            reason = f"cells of {_LONGEST_CELL:,} characters, which Excel may have cut short"
            source.reading.leave(reason, f"row {number}")
        yield number, cells


def _written(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    return "" if value is None else str(value)


@contextmanager
def _as_refusal(source: Source) -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        raise UserError(f"{source.name}: not an Excel workbook that can be read: {error}") from None
