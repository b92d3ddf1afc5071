"""Reading OpenBoek for what the treebanks lack: whether a noun phrase is human, a place or a thing."""

import csv
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from corpus.record import Mention, Record, Role, Span

# The opening of a novel brings most of its new nouns, and the rest would triple the time to encode.
_SENTENCES = 150
_ROLES: dict[str, Role] = {"PER": "human", "ORG": "human", "LOC": "location", "OBJ": "nonhuman"}


def entities(folder: Path, novel: str) -> Iterator[dict[str, str]]:
    with (folder / "features" / f"{novel}.tsv").open(encoding="utf-8") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def read_openboek(folder: Path) -> Iterator[Record]:
    """The opening of each novel, with the first mention of each entity."""
    for path in sorted((folder / "coref").glob("*.conll")):
        blocks = (block.splitlines() for block in path.read_text(encoding="utf-8").split("\n\n")[:_SENTENCES])
        sentences = [[line.split("\t")[3] for line in block if not line.startswith("#")] for block in blocks]
        lines = [" ".join(words) for words in sentences]
        starts = [0, *accumulate(len(line) + 1 for line in lines)]
        mentions = []
        for number, row in enumerate(entities(folder, path.stem)):
            sentence, role = int(row["sentno"]), _ROLES.get(row["category"].partition(".")[0])
            if role and sentence < len(sentences):
                words, begin, end = sentences[sentence], int(row["begin"]), int(row["end"])
                start = starts[sentence] + sum(len(word) + 1 for word in words[:begin])
                mentions.append(Mention(f"m{number}", Span(start, start + len(" ".join(words[begin:end]))), role))
        spans = tuple(Span(start, start + len(line)) for start, line in zip(starts, lines, strict=False))
        yield Record("\n".join(lines), id=path.stem, language="nl", sentences=spans, mentions=tuple(mentions))
