"""OpenBoek's events as records, for the simulated annotator: `python -m ml.deriving.openboek_events FOLDER > FILE`.

It is the one Dutch corpus here in which people marked the arguments of events. No starter head learns from these.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from corpus.record import Event, Mention, Realis, Record, Role, Span
from exchange.jsonl import write_lines
from ml.core.spans.items import hull
from ml.deriving.openboek import entities

_PASSAGES, _SENTENCES = 12, 10
_REALIS: dict[str, Realis] = {"REALIS": "positive", "IRREALIS": "negative"}

Rows = list[list[str]]


def read_events(folder: Path) -> Iterator[Record]:
    """The first passages of each novel, without the sentences that were not annotated."""
    for path in sorted((folder / "events").glob("*.tsv")):
        blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
        sentences = [[line.split("\t") for line in block.splitlines() if "\t" in line] for block in blocks]
        annotated = [rows for rows in sentences if any(label != "-" for _, _, label, _ in rows)]
        roles = _roles(folder, path.stem)
        for number in range(_PASSAGES):
            passage = _passage(annotated[number * _SENTENCES :][:_SENTENCES], roles)
            yield replace(passage, id=f"{path.stem}-{number}", cluster=path.stem)


def _roles(folder: Path, novel: str) -> dict[str, Role]:
    """For the words that a novel uses only for people, or only for things."""
    found: dict[str, set[Role]] = defaultdict(set)
    for entity in entities(folder, novel):
        for words in entity["mentions"].lower().split(", "):
            found[words].add("human" if entity["category"].startswith(("PER", "ORG")) else "nonhuman")
    return {words: roles.pop() for words, roles in found.items() if len(roles) == 1}


def _passage(sentences: Sequence[Rows], roles: dict[str, Role]) -> Record:
    text, bounds, events, mentions = "", [], [], []
    for rows in sentences:
        words = []
        for _, word, _, _ in rows:
            words.append(Span(len(text), len(text) + len(word)))
            text += word + " "
        bounds.append(hull(words))
        arguments = _arguments(rows, words)
        mentions += [Mention(f"m{span.start}", span, roles.get(span.of(text).lower())) for span in arguments]
        for (index, _, label, _), span in zip(rows, words, strict=True):
            if label in _REALIS:
                own = tuple(f"m{each.start}" for each, owners in arguments.items() if index in owners)
                events.append(Event(f"e{span.start}", span, (span,), realis=_REALIS[label], arguments=own))
    return Record(
        text.rstrip(),
        language="nl",
        sentences=tuple(bounds),
        layers=("actions", "realis", "arguments"),
        events=tuple(events),
        mentions=tuple(mentions),
    )


def _arguments(rows: Rows, words: Sequence[Span]) -> dict[Span, list[str]]:
    """Each agent and patient, with the indices of its events."""
    found: list[tuple[Span, list[str]]] = []
    for (_, _, label, owners), word in zip(rows, words, strict=True):
        if label.startswith("I-") and found:
            found[-1] = (hull((found[-1][0], word)), found[-1][1])
        elif label.startswith("B-"):
            found.append((word, owners.split(",")))
    return dict(found)


if __name__ == "__main__":
    sys.stdout.buffer.writelines(write_lines(read_events(Path(sys.argv[1]))))
