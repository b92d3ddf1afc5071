"""Training a model folder on records, and scoring one."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corpus.progress import Progress, no_progress, part_of
from corpus.record import Layer, Record
from ml.core.documents import Document, Reader
from ml.core.heads import Card, Head, TooLittleData, save_head
from ml.core.model import Model, cleared, run_heads, units
from ml.core.registry import ENTRIES, head_type, in_order, scorer
from ml.core.spans.actions import has_extents

_READING_SHARE = 0.3


@dataclass
class Training:
    """`cards` describe the heads that were written. `skipped` says for each other layer what it lacks."""

    cards: dict[Layer, Card] = field(default_factory=dict)
    skipped: dict[Layer, str] = field(default_factory=dict)


def train(
    reader: Reader,
    layers: Iterable[str],
    train_records: Iterable[Record],
    dev_records: Iterable[Record],
    folder: Path,
    *,
    start: Model | None = None,
    seed: int = 0,
    fit: Callable[..., Head] | None = None,
    progress: Progress = no_progress,
) -> Training:
    """Each layer learns from the records that have it finished, going on from `start` where that has a head for it.

    Nothing is written until all are done. If no layer has data enough, raises TooLittleData. `fit` stands in
    for that of the layer's usual head.
    """
    wanted = in_order(layers)
    if start and start.reader.grammar:
        reader = start.reader
    train_part, dev_part = (
        [r for r in records if set(wanted) & set(r.layers)] for records in (train_records, dev_records)
    )
    documents = _read(reader, train_part + dev_part, part_of(progress, 0, _READING_SHARE))
    result, heads = Training(), []
    for number, layer in enumerate(wanted):
        learn, check = finished(documents[: len(train_part)], layer), finished(documents[len(train_part) :], layer)
        step = (1 - _READING_SHARE) / len(wanted)
        try:
            for part, name in ((learn, "training"), (check, "dev")):
                if not part:
                    raise TooLittleData(f"{layer} is finished in no {name} document, and needs 1 or more")
            head = (fit or head_type(layer).fit)(
                learn,
                check,
                start=start.head(layer) if start and _runs(start, layer) else None,
                seed=seed,
                progress=part_of(progress, _READING_SHARE + number * step, step),
            )
        except TooLittleData as error:
            result.skipped[layer] = str(error)
            continue
        heads.append(head.eval())
        result.cards[layer] = card_of(head, check, documents=len(learn))
    if not heads:
        raise TooLittleData("; ".join(result.skipped.values()))
    progress(1)
    for head in heads:
        save_head(head, result.cards[head.layer], folder)
    if reader.grammar and reader.grammar.parent.resolve() != folder.resolve():
        shutil.copy(reader.grammar, folder)
    return result


def card_of(head: Head, dev: Sequence[Document], *, documents: int) -> Card:
    figures, main = score_head(head, dev), _main_figure(head.layer, dev)
    return Card(dev[0].encoder, head.settings, figures[main], score_baseline(head.layer, dev)[main], documents, figures)


def improves_on(card: Card, previous: float | None) -> bool:
    """Whether a new head may take over from one with that score on the same dev documents."""
    return card.beats_baseline and (card.score or 0) > (previous or 0)


def evaluate(
    model: Model, records: Iterable[Record], layers: Iterable[str], *, progress: Progress = no_progress
) -> dict[Layer, dict[str, Any]]:
    """Each layer's figures when it alone is predicted, with `score` (its main figure) and the `baseline` of that.

    Leaves out a layer that is finished in no record, or for which the model has no head that runs on its encoder.
    """
    wanted = [layer for layer in in_order(layers) if _runs(model, layer)]
    documents = _read(model.reader, [r for r in records if set(wanted) & set(r.layers)], part_of(progress, 0, 0.5))
    results: dict[Layer, dict[str, Any]] = {}
    for number, layer in enumerate(wanted):
        progress(0.5 + 0.5 * number / len(wanted))
        if gold := finished(documents, layer):
            card = card_of(model.head(layer), gold, documents=0)
            results[layer] = {"score": card.score, "baseline": card.baseline, **card.figures}
    return results


def score_head(head: Head, gold: Sequence[Document]) -> dict[str, Any]:
    return _score(head.layer, gold, lambda unit: run_heads({head.layer: head}, unit))


def score_baseline(layer: Layer, gold: Sequence[Document]) -> dict[str, Any]:
    return _score(layer, gold, lambda unit: head_type(layer).baseline([cleared(each.record, [layer]) for each in unit]))


def finished(documents: Iterable[Document], layer: Layer) -> list[Document]:
    return [document for document in documents if layer in document.record.layers]


def _main_figure(layer: Layer, gold: Sequence[Document]) -> str:
    """Inside a given extent nearly any action overlaps the right one, and no head could beat the starter."""
    if layer == "actions" and all(has_extents(document.record) for document in gold):
        return "f1"
    return ENTRIES[layer].main_figure


def _score(layer: Layer, gold: Sequence[Document], predict: Callable[[list[Document]], list[Record]]) -> dict[str, Any]:
    ordered = sorted(gold, key=lambda document: (document.record.cluster or "", document.record.annotator or ""))
    pairs = (
        (document.record, predicted)
        for unit in units(ordered, by_cluster=layer == "concepts")
        for document, predicted in zip(unit, predict(unit), strict=True)
    )
    return scorer(layer)(pairs, layer)


def _read(reader: Reader, records: Sequence[Record], progress: Progress) -> list[Document]:
    documents: list[Document] = []
    for document in reader.read_all(records):
        progress(len(documents) / len(records))
        documents.append(document)
    return documents


def _runs(model: Model, layer: Layer) -> bool:
    """Not a head of another encoder, as the starter's are once that setting is changed."""
    return (card := model.card(layer)) is not None and card.encoder == model.reader.encoder.name
