"""Articles from the rows of a table, whichever kind of file it is in."""

from collections.abc import Iterable, Iterator
from itertools import islice

from corpus.errors import UserError
from corpus.record import Record
from corpus.validation import validate
from exchange.articles import find_columns, note_doubtful_date, parse_date, spare_name, with_headline, with_id
from exchange.sources import Found, Source

Row = tuple[int, list[str]]

# Room for a title, a few remarks and empty rows.
ROWS_ABOVE_HEADER = 30
NO_HEADER = (
    "found no header row with a column named text or tekst. The other columns that are read are title (titel), "
    "date (datum), source (bron), url, id, language (taal) and cluster"
)


def find_header(rows: Iterable[Row]) -> Row | None:
    """The fullest row among the first that has a text column; a title above it may say "Artikel" too."""
    first = (
        (len(columns), -row[0], row)
        for row in islice(rows, ROWS_ABOVE_HEADER)
        if _is_header(columns := find_columns(row[1]))
    )
    return max(first, default=(0, 0, None))[2]


def read_rows(source: Source, header: Row, rows: Iterable[Row], *, name: str) -> Iterator[Found]:
    header_number, names = header
    columns = find_columns(names)
    others = {place: spare_name(each.strip()) for place, each in enumerate(names) if place not in columns.values()}
    for number, cells in rows:
        if not any(cell.strip() for cell in cells) or cells == names:
            continue
        if number < header_number:
            source.reading.leave("rows above the header", next(cell for cell in cells if cell.strip()))
            continue
        place = f"{name}, row {number}"
        with source.reading.checking(place):
            if any(cell.strip() for cell in cells[len(names) :]):
                raise UserError(
                    f"it has more cells than the header's {len(names)}; a text with the separator in it needs quotes"
                )
            cells = [cell.replace("\r\n", "\n") for cell in cells] + [""] * (len(names) - len(cells))
            record = _article({key: cells[place] for key, place in columns.items()}, _kept(cells, others))
            validate(record)
            if record.published:
                note_doubtful_date(cells[columns["published"]], source.reading.leave)
            record = with_headline(record) if source.reading.options.headlines else record
            yield Found(with_id(record), source.name, place)


def _is_header(columns: dict[str, int]) -> bool:
    return "text" in columns


def _kept(cells: list[str], others: dict[int, str]) -> dict[str, str]:
    kept: dict[str, str] = {}
    for place, name in others.items():
        if cells[place].strip():
            kept[name if name and name not in kept else f"column_{place + 1}"] = cells[place]
    return kept


def _article(cells: dict[str, str], extra: dict[str, str]) -> Record:
    given = {key: cell.strip() for key, cell in cells.items() if cell.strip()}
    return Record(
        cells["text"],
        id=given.get("id"),
        title=given.get("title"),
        source=given.get("source"),
        url=given.get("url"),
        published=parse_date(cells.get("published", "")),
        language=given.get("language"),
        cluster=given.get("cluster"),
        extra=extra or None,
    )
