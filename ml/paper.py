"""Tables 1 to 3 of the ContextRL paper, for any encoder."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import comb
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from scipy.spatial.distance import squareform

from coreference.scores import Counts
from corpus.errors import UserError
from corpus.progress import Progress, part_of
from corpus.record import Link, Record
from ml.core.documents import Document
from ml.core.links.complex_events import ComplexEventHead
from ml.core.paper import SYSTEMS
from ml.core.paper.head import FrozenPairs, PaperHead, Recipe
from ml.core.training import score_head

Row = list[Any]


class _WithoutContext(ComplexEventHead):
    shape = replace(ComplexEventHead.shape, context=False)


_OURS = {"Ours without context": _WithoutContext, "ContextRL, encoded once": ComplexEventHead}


def with_relations(records: Iterable[Record], folder: Path) -> Iterator[Record]:
    """Adds the subevent relations in HiEve's ID.tsvx files, anywhere under the folder, as part/whole links."""
    files = {path.stem: path for path in folder.rglob("*.tsvx")}
    for record in records:
        if record.id not in files:
            raise UserError(f"there is no {record.id}.tsvx under {folder}")
        rows = [line.split("\t") for line in files[record.id].read_text(errors="replace").splitlines()]
        ids = {str(event.anchor[0].start): event.id for event in record.events}
        try:
            events = {row[1]: ids[row[4]] for row in rows if row[0] == "Event"}
            links = [
                Link(
                    events[row[1 if row[3] == "SubSuper" else 2]],
                    events[row[2 if row[3] == "SubSuper" else 1]],
                    "part_whole",
                )
                for row in rows
                if row[0] == "Relation" and row[3] in ("SubSuper", "SuperSub")
            ]
        except (KeyError, IndexError):
            raise UserError(f"{files[record.id]} does not describe the events of record {record.id}") from None
        yield replace(record, event_links=tuple(links))


def first_events(record: Record, count: int) -> Record:
    """The record cut down to its first events, for a run on a small machine."""
    kept = {event.id for event in record.events[:count]}

    def cut(groups: Iterable[Any]) -> tuple[Any, ...]:
        smaller = (replace(group, events=tuple(filter(kept.__contains__, group.events))) for group in groups)
        return tuple(
            group for group in smaller if len(group.events) > 1 or (group.events and getattr(group, "concept", None))
        )

    return replace(
        record,
        events=record.events[:count],
        mentions=tuple(replace(mention, event=None) for mention in record.mentions),
        event_chains=cut(record.event_chains),
        complex_events=cut(record.complex_events),
        event_links=tuple(link for link in record.event_links if {link.source, link.target} <= kept),
    )


def table_1(splits: Mapping[str, Sequence[Record]]) -> list[Row]:
    rows: list[Row] = [["", "Documents", "Pairs", "Complex events", "Events per complex event"]]
    for name, records in splits.items():
        sizes = [len(group.events) for record in records for group in record.complex_events]
        pairs = sum(comb(len(record.events), 2) for record in records)
        rows.append([name, len(records), pairs, len(sizes), fmean(sizes or [0])])
    return rows


def tables_2_and_3(
    recipes: Sequence[Recipe],
    train: Sequence[Document],
    dev: Sequence[Document],
    test: Sequence[Document],
    *,
    seed: int,
    progress: Progress,
) -> tuple[list[Row], list[Row]]:
    """Ends with our own form which, like the paper's systems, is not shown the event chains."""
    groups: list[Row] = [["", "MUC", "B³", "CEAFe", "BLANC", "CoNLL F1"]]
    pairs: list[Row] = [["", "Precision", "Recall", "F1"]]
    judged = [each for each in test if len(each.record.events) > 1]
    frozen_pairs: FrozenPairs = {}
    step = 1 / (len(recipes) + len(_OURS))

    def add(
        name: str, figures: Mapping[str, float], verdicts: Iterable[tuple[Any, Any]], classes: Sequence[int]
    ) -> None:
        groups.append([name, *(figures[f"{metric}_f1"] for metric in ("muc", "bcub", "ceafe", "blanc", "conll"))])
        truth, guess = (np.concatenate(side) for side in zip(*verdicts, strict=True))
        ratios = []
        for kind in classes:
            hits = int(((truth == kind) & (guess == kind)).sum())
            ratios.append(Counts(hits, int((truth == kind).sum()), hits, int((guess == kind).sum())).ratio)
        pairs.append([name, *(100 * fmean(share or 0 for share in shares) for shares in zip(*ratios, strict=True))])

    for number, recipe in enumerate(recipes):
        own = part_of(progress, number * step, step)
        head = PaperHead.fit(train, dev, start=None, seed=seed, progress=own, recipe=recipe, frozen_pairs=frozen_pairs)
        verdicts = [(head.labels(each.record), head.chances(each.record).argmax(1)) for each in judged]
        add(
            SYSTEMS[recipe.system],
            score_head(head, test),
            verdicts,
            (1, 2) if recipe.system == "subevent-graph" else (1,),
        )

    train, dev, test = ([ComplexEventHead.sparser(each) for each in part] for part in (train, dev, test))
    for number, (name, kind) in enumerate(_OURS.items(), len(recipes)):
        ours = kind.fit(train, dev, start=None, seed=seed, progress=part_of(progress, number * step, step))
        tables = ours.labelled_tables(test, ours.space)
        add(
            name,
            score_head(ours, test),
            [(each.linked.numpy(), squareform(ours.chances(ours.logits(each), each)) > 0.5) for each in tables],
            (1,),
        )
    return groups, pairs
