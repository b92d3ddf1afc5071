"""Damages good files at random. For a long run: `python -m tests.exchange.fuzzing SECONDS [FORMAT...]`."""

import io
import json
import random
import re
import sys
import time
from functools import cache
from itertools import count
from zipfile import ZipFile

from corpus.errors import UserError
from corpus.record_json import contains_nul, record_to_json
from exchange.jsonl import read_records
from tests.exchange.files import read, write, zipped
from tests.exchange.samples import KNOWLEDGE, TSV, project_files, task, workbook
from tests.shared_data import ROOT

SLOW_SECONDS = 5
_ODD = [
    *"\t\n\r |;:,-_*[](){}\"'\\#=/.%0",
    *[
        "",
        "-1",
        "99999999999",
        "9" * 5000,
        "²",
        "٣",
        "🎉",
        "\ufeff",
        "\u2028",
        "\x0b",
        "\r\n",
        "\n\n",
        "->",
        "[1]",
        "[0_0]",
    ],
    *[
        "[1/2]",
        "\\u0000",
        "\\ud800",
        "%00",
        "null",
        "true",
        "1.5",
        "[]",
        "{}",
        "[" * 5000,
        "T1",
        "E1",
        "Event",
        "Action",
    ],
]
_PIECES = re.compile(rb"[0-9]+|[A-Za-z]+|.", re.DOTALL)
_HIEVE = (
    "Text\tEen schip ramde de brug, die sloot na de aanvaring.\nEvent\t1\tramde\tOccurrence\t10\n"
    "Event\t2\tsloot\tOccurrence\t29\nEvent\t3\taanvaring\tOccurrence\t41\nRelation\t1\t2\tSuperSub\ttrue\tramde\tsloot\n"
    "Relation\t1\t3\tCoref\ttrue\tramde\taanvaring\nRelation\t2\t3\tSubSuper\ttrue\tsloot\taanvaring\n"
)
_CHAINS = (
    "#FORMAT=WebAnno TSV 3.1\n#T_CH=a.CoreferenceLink|referenceRelation|referenceType\n\n\n#Text=Zij zag\\thaar\n"
    "1-1\t0-3\tZij\tana->1-1\tPER[1]\n1-2\t4-7\tzag\t_\t_\n1-3\t8-12\thaar\t_\t_\n1-3.1\t8-10\tha\t*->1-2\t*[1]\n"
)


def unzipped(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@cache
def seeds():
    """For each format, some sets of files that can be read."""
    record = next(read_records(ROOT / "annotation_server/demo/articles.jsonl"))
    bundles = {name: unzipped(write(name, [record])[0]) for name in ("webanno-tsv", "brat", "xmi")}
    rows = [["Knipsels"], ["titel", "tekst", "datum"], ["Brug", "De brug; dicht.", "3 februari 2021"]]
    articles = [{"titel": "Brug", "tekst": "Dicht.\r\n🎉", "datum": "3-2-2021"}, {"id": 2, "text": "Open."}]
    return {
        "webanno-tsv": [{"a.tsv": TSV}, {"a.tsv": _CHAINS}, bundles["webanno-tsv"]],
        "brat": [
            bundles["brat"],
            {"a.txt": "Zij zag\r\nhaar.", "a.ann": "T1\tPER 0 3\tZij\nT2\tPER 4 7;9 13\tzag haar\n*\tAlias T1 T2\n"},
        ],
        "conll2012": [{"a.conll": write("conll2012", [record])[0]}, {"a.conll": "0\tZij\t(a-1(2)\n1\tzag\ta-1)\n"}],
        "corefud": [{"a.conllu": write("corefud", [record])[0]}],
        "hieve": [{"a.tsvx": _HIEVE}],
        "openboek": [
            {"a.tsv": "# 1-1\n0\tDe\tB-AGENT\t2\n1\tman\tI-AGENT\t2\n2\tviel\tREALIS\t-\n\n# 2-1\n0\tAu\t-\t-\n"}
        ],
        "label-studio": [task(), task(1)],
        "json": [{"a.json": json.dumps(articles, indent=1)}, {"a.jsonl": write("jsonl", [record])[0]}],
        "csv": [{"a.csv": 'Knipsels;\ntitel;tekst;datum\nBrug;"De ""brug""\r\nis dicht.";3 februari 2021\n;;\n'}],
        "project": [project_files({"annotation/brug.txt/noor.tsv": TSV, "kb/Storm.ttl": KNOWLEDGE})],
        "zip": [{"a.zip": zipped({"b.zip": zipped({"c.txt": "Brug dicht"}), "d/e.csv": "tekst\nKort."})}],
        "xlsx": [{"a.xlsx": workbook(Blad=rows)}],
        "xmi": [bundles["xmi"]],
    }


def damaged(content, chance):
    for _ in range(chance.choice([1, 1, 1, 2, 3, 8])):
        by_line = chance.random() < 0.25
        parts = (content.splitlines(keepends=True) if by_line else _PIECES.findall(content)) or [b""]
        here, there = chance.randrange(len(parts)), chance.randrange(len(parts))
        odd = chance.choice([chance.choice(_ODD).encode(), b"%d" % chance.randrange(50), chance.randbytes(1)])
        parts[here : here + 1] = chance.choice([[], [odd], [odd, parts[here]], [parts[there]], [parts[here]] * 2])
        content = b"".join(parts if chance.random() < 0.97 else parts[:here])
    return content


def try_damaged(name, seed):
    """Whether the files could still be read. Anything but a refusal, or records that can be stored, raises."""
    chance = random.Random(seed)
    files = {
        path: each.encode() if isinstance(each, str) else each for path, each in chance.choice(seeds()[name]).items()
    }
    (victim,) = chance.choices(list(files), [len(each) for each in files.values()])
    files[victim] = damaged(files[victim], chance)
    try:
        records, said = read(files)
    except UserError as refusal:
        records, said = [], str(refusal)
    assert not contains_nul([[*map(record_to_json, records)], said])
    return bool(records)


if __name__ == "__main__":
    for name in sys.argv[2:] or seeds():
        start, first, readable = time.process_time(), random.randrange(10**9), 0
        for tried in count(1):
            try:
                before = time.process_time()
                readable += try_damaged(name, first + tried)
                assert time.process_time() - before < SLOW_SECONDS, "slow"
            except Exception as error:
                print(f"try_damaged({name!r}, {first + tried}): {error!r:.200}", flush=True)
            if time.process_time() - start > float(sys.argv[1]):
                break
        print(f"{name}: {tried} files in {sys.argv[1]} s of CPU, {readable} of them still readable", flush=True)
