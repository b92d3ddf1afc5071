"""Every reader and writer at 100 and 10,000 documents of three annotated sentences.

Each runs by itself, in a fresh process. The database costs the same whatever the format, so its share is timed once,
with the real commands on JSONL, and added to each before they are compared.
"""

import csv
import io
import json
import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZipFile

from benchmarks import workload
from benchmarks.figures import Figure, seconds
from benchmarks.serving import peak_memory_mb
from corpus.record import Record
from corpus.record_json import record_from_json, record_to_json
from exchange.formats import WRITERS, FormatName
from exchange.losses import Losses
from exchange.sources import Reading
from exchange.walking import read_path
from exchange.writing import write_file, zipped
from tests.live import samenloop

_SENTENCES = 3
_WARM_UP = 2
_ALSO_READ: tuple[FormatName, ...] = ("jsonl", "webanno-tsv", "xmi", "brat", "conll2012", "corefud")
_ARTICLES = ("articles.jsonl", "articles.json", "articles.csv", "articles.xlsx", "texts.zip")
_FOREIGN = ("project.zip", "label-studio.json", "hieve.zip", "cas-json.zip")
_CAUSES = {
    "Write xlsx": "openpyxl makes an object for each cell",
    "Read xmi": "cassis makes an object for each annotation",
    "Read cas-json.zip": "cassis makes an object for each annotation",
}


class _Cost(NamedTuple):
    seconds: float
    peak_mb: float


def run(quick: bool) -> list[Figure]:
    sizes = (_WARM_UP, 3, 6) if quick else (_WARM_UP, 100, 10_000)
    with TemporaryDirectory() as name, ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        folder = Path(name)

        def measure(work: Callable[..., None], argument: str) -> list[_Cost]:
            return fresh.submit(_measure, partial(work, folder, argument), sizes).result()

        written = {name: measure(_write, name) for name in WRITERS}
        for size in sizes:
            _write_others(folder, size)
        read: dict[str, list[_Cost]] = {name: measure(_read, name + WRITERS[name].suffix) for name in _ALSO_READ}
        read |= {name: measure(_read, name) for name in _FOREIGN}
        articles = {name: measure(_read, name) for name in _ARTICLES}
        importing, exporting, raw = _commands(folder, sizes[-1])
    return [
        *_figures("Write", written, exporting, sizes),
        *_figures("Read", read, importing, sizes),
        *_figures("Read", articles, raw, sizes),
    ]


def _figures(verb: str, costs: dict[Any, list[_Cost]], command: float, sizes: tuple[int, ...]) -> Iterator[Figure]:
    """The first of `costs` is JSONL, and `command` is the whole command's time for it."""
    _, few, many = sizes
    database = command - next(iter(costs.values()))[-1].seconds
    for name, (_, small, large) in costs.items():
        title = f"{verb} {name}"
        target = f"none: {_CAUSES[title]}" if title in _CAUSES else "0.2× or more"
        yield Figure(
            f"{title}, {many:,} with the database, beside JSONL", large.seconds + database, "s", command, target
        )
        each = 1000 * large.seconds / many, 1000 * small.seconds / few
        yield Figure(f"{title}, alone, a document of {many:,} beside one of {few}", each[0], "ms", each[1], "about 1×")
        yield Figure(f"{title}, peak memory at {many:,} beside {few}", large.peak_mb, "MB", small.peak_mb, "about 1×")


def _measure(work: Callable[[int], None], sizes: tuple[int, ...]) -> list[_Cost]:
    return [_Cost(seconds(partial(work, size)), peak_memory_mb(os.getpid())) for size in sizes]


def _commands(folder: Path, size: int) -> tuple[float, float, float]:
    command = partial(samenloop, home=folder / "home", DATABASE_URL="")
    command("import", folder / f"{_WARM_UP}-jsonl.jsonl", "--project", "eerste")
    return (
        seconds(lambda: command("import", folder / f"{size}-jsonl.jsonl", "--project", "werk")),
        seconds(lambda: command("export", "--project", "werk", "-o", folder / "export.jsonl")),
        seconds(lambda: command("import", folder / f"{size}-articles.jsonl", "--project", "rauw")),
    )


def _write(folder: Path, name: FormatName, size: int) -> None:
    write_file(folder / f"{size}-{name}{WRITERS[name].suffix}", WRITERS[name].write(_records(size), Losses()))


def _read(folder: Path, name: str, size: int) -> None:
    (last,) = deque(enumerate(read_path(folder / f"{size}-{name}", Reading(), lambda share: None), 1), maxlen=1)
    assert last[0] == size, name


def _records(size: int) -> Iterator[Record]:
    for number in range(size):
        yield replace(_PATTERNS[number % len(_PATTERNS)], id=f"d{number}", cluster=f"c{number // 10}")


def _pattern(number: int) -> Record:
    whole = workload.record(number)
    events = whole["events"][:_SENTENCES]
    end = events[-1]["span"][1] + 1
    return record_from_json(
        {
            "title": whole["title"],
            "text": whole["text"][:end],
            "annotator": "noor",
            "sentences": [[event["span"][0], event["span"][1] + 1] for event in events],
            "layers": [*whole["layers"], "entity_coreference", "event_coreference", "complex_events", "concepts"],
            "events": events,
            "mentions": [mention for mention in whole["mentions"] if mention["span"][1] < end],
            "entity_chains": [{"mentions": ["m0", "m3", "m5"]}],
            "event_chains": [{"events": ["e0", "e2"], "concept": "c1"}],
            "complex_events": [{"events": ["e0", "e1"]}],
            "concepts": [{"id": "c1", "label": "Sluiting van de brug"}],
        }
    )


_PATTERNS = [_pattern(number) for number in range(10)]


def _write_others(folder: Path, size: int) -> None:
    """The formats that are only read."""
    from cassis import load_cas_from_xmi, load_typesystem
    from openpyxl import Workbook

    def save(name: str, content: str | Iterator[tuple[str, bytes]]) -> None:
        write_file(folder / f"{size}-{name}", [content.encode()] if isinstance(content, str) else zipped(content))

    rows = [{"titel": f"Bericht {each.id}", "tekst": each.text, "datum": "3-2-2021"} for each in _records(size)]
    workload.write_jsonl(folder / f"{size}-articles.jsonl", rows)
    save("articles.json", json.dumps(rows))
    workbook, table = Workbook(write_only=True), [list(rows[0]), *(list(row.values()) for row in rows)]
    deque(map(workbook.create_sheet().append, table), maxlen=0)
    workbook.save(folder / f"{size}-articles.xlsx")
    csv.writer(delimited := io.StringIO()).writerows(table)
    save("articles.csv", delimited.getvalue())
    save("texts.zip", ((f"{each.id}.txt", each.text.encode()) for each in _records(size)))
    tasks = [workload.as_task(record_to_json(each)) for each in _PATTERNS]
    save("label-studio.json", json.dumps([tasks[number % len(tasks)] for number in range(size)]))
    save("hieve.zip", ((f"{each.id}.tsvx", _tsvx(each)) for each in _records(size)))
    with ZipFile(folder / f"{size}-webanno-tsv-webanno-tsv.zip") as export:
        versions = [(f"annotation/d{n}.txt/noor.tsv", export.read(f"noor/d{n}.tsv")) for n in range(size)]
        save("project.zip", iter([("exportedproject.json", b"{}"), *versions]))
    with ZipFile(folder / f"{size}-xmi-xmi.zip") as export:
        cas = load_cas_from_xmi(export.open("noor/d0.xmi"), load_typesystem(export.open("TypeSystem.xml"))).to_json()
        save("cas-json.zip", ((f"c{number // 10}/d{number}.json", cas.encode()) for number in range(size)))


def _tsvx(record: Record) -> bytes:
    text = record.text.replace("\n", " ")
    events = [
        f"Event\t{each.id}\t{each.action[0].of(text)}\tOccurrence\t{each.action[0].start}" for each in record.events
    ]
    return "\n".join([f"Text\t{text}", *events, "Relation\te0\te1\tSuperSub", "Relation\te0\te2\tCoref"]).encode()
