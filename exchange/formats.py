"""Which module reads or writes which format."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from corpus.errors import UserError
from corpus.record import Record
from exchange import (
    brat,
    conll2012,
    corefud,
    delimited,
    event_table,
    hieve,
    json_files,
    jsonl,
    label_studio,
    openboek,
    plain_text,
    skos,
    training_examples,
    uima_cas,
    xlsx,
    xmi_writing,
)
from exchange.losses import Losses
from exchange.reading import head_of
from exchange.sources import Found, FoundLayers, Source
from exchange.webanno_tsv import reading as tsv_reading
from exchange.webanno_tsv import writing as tsv_writing

Reader = Callable[[Source], Iterator[Found | FoundLayers]]

READERS: dict[str, Reader] = {
    "text": plain_text.read,
    "CSV": delimited.read,
    "Excel": xlsx.read,
    "JSON": json_files.read,
    "JSONL": jsonl.read,
    "WebAnno TSV 3": tsv_reading.read,
    "UIMA CAS XMI": uima_cas.read_xmi,
    "UIMA CAS JSON": uima_cas.read_json,
    "brat": brat.read,
    "CoNLL-2012": conll2012.read,
    "CorefUD": corefud.read,
    "HiEve": hieve.read,
    "OpenBoek events": openboek.read,
    "Label Studio": label_studio.read,
}
_BY_SUFFIX = {
    ".txt": "text",
    ".csv": "CSV",
    ".tsv": "CSV",
    ".xlsx": "Excel",
    ".json": "JSON",
    ".jsonl": "JSONL",
    ".ndjson": "JSONL",
    ".xmi": "UIMA CAS XMI",
    ".ann": "brat",
    ".tsvx": "HiEve",
    ".conllu": "CorefUD",
    ".conll": "CoNLL-2012",
    ".key": "CoNLL-2012",
    ".response": "CoNLL-2012",
}
SUFFIXES = ", ".join([*_BY_SUFFIX, ".zip"])
_CONLLU = re.compile(
    r"\A(?!\s*#\s*begin)(?>#.*\n|\s*\n)*+1(?:-\d+)?\t(?:[^\t\n]+\t){5}[\d_]+(?:\t[^\t\n]+){3}\r?$", re.M
)
_CAS_JSON = re.compile(r'\A\s*\{\s*"%(TYPES|FEATURE_STRUCTURES|HEADER|VIEWS)"')
# Suffixes that several formats use, with how the others begin.
_BY_BEGINNING = {
    "CSV": {"WebAnno TSV 3": re.compile(r"\A#FORMAT=WebAnno"), "OpenBoek events": openboek.BEGINNING},
    "JSON": {"UIMA CAS JSON": _CAS_JSON, "Label Studio": label_studio.BEGINNING},
    "JSONL": {"JSON": re.compile(r"\A\s*\[\s*\{")},
    "CoNLL-2012": {"CorefUD": _CONLLU},
}
_LEGACY_JSON = re.compile(r'\A\s*\{\s*"(_context|_views|_referenced_fss)"')


def format_of(source: Source) -> str | None:
    """One of `READERS`, or None for a kind of file that cannot be read."""
    suffix = source.entry.suffix
    usual = "CoNLL-2012" if suffix.endswith("_conll") else _BY_SUFFIX.get(suffix)
    if usual not in _BY_BEGINNING and suffix != ".xml":
        return usual
    head = head_of(source.file, name=source.name, encoding=source.reading.options.encoding)
    if usual is None:
        return "UIMA CAS XMI" if "<xmi:XMI" in head else None
    if _LEGACY_JSON.match(head):
        raise UserError(
            f"{source.name}: INCEpTION's legacy JSON cannot be read; export as UIMA CAS JSON or UIMA CAS XMI (XML 1.0)"
        )
    return next((name for name, beginning in _BY_BEGINNING[usual].items() if beginning.search(head)), usual)


FormatName = Literal[
    "jsonl",
    "webanno-tsv",
    "xmi",
    "brat",
    "conll2012",
    "conll2012-clusters",
    "corefud",
    "corefud-clusters",
    "event-pairs",
    "event-arguments",
    "csv",
    "xlsx",
    "skos",
]


@dataclass(frozen=True)
class Writer:
    """`by_cluster`: it needs the records of a cluster together. `has_chains`: it can take events or entities only."""

    write: Callable[[Iterable[Record], Losses], Iterator[bytes]]
    suffix: str
    media_type: str
    by_cluster: bool = False
    has_chains: bool = False


_JSONL, _ZIP, _TEXT = "application/x-ndjson", "application/zip", "text/plain; charset=utf-8"
WRITERS: dict[FormatName, Writer] = {
    "jsonl": Writer(lambda records, losses: jsonl.write_lines(records), ".jsonl", _JSONL),
    "webanno-tsv": Writer(tsv_writing.write, "-webanno-tsv.zip", _ZIP),
    "xmi": Writer(xmi_writing.write, "-xmi.zip", _ZIP),
    "brat": Writer(brat.write, "-brat.zip", _ZIP),
    "conll2012": Writer(partial(conll2012.write, per="document"), ".conll", _TEXT, has_chains=True),
    "conll2012-clusters": Writer(partial(conll2012.write, per="cluster"), "-clusters.conll", _TEXT, True, True),
    "corefud": Writer(partial(corefud.write, per="document"), ".conllu", _TEXT, has_chains=True),
    "corefud-clusters": Writer(partial(corefud.write, per="cluster"), "-clusters.conllu", _TEXT, True, True),
    "event-pairs": Writer(training_examples.write_pairs, "-event-pairs.jsonl", _JSONL),
    "event-arguments": Writer(training_examples.write_arguments, "-event-arguments.jsonl", _JSONL),
    "csv": Writer(event_table.write_csv, "-events.csv", "text/csv; charset=utf-8"),
    "xlsx": Writer(
        event_table.write_xlsx, "-events.xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    ),
    "skos": Writer(skos.write, "-concepts.ttl", "text/turtle; charset=utf-8", by_cluster=True),
}
