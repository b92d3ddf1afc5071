"""Rebuilding the four link heads of the starter from the corpora."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, cast

from corpus.progress import Progress, part_of
from corpus.record import Layer, Record
from exchange.jsonl import read_records
from ml.core.documents import Document, Reader
from ml.core.heads import Card, save_head
from ml.core.links.figures import figures
from ml.core.links.head import LinkHead
from ml.core.links.space import Space
from ml.core.links.table import Table
from ml.core.links.validation import DEV_FOLD, HeldOut, Part, fit_parts, hold_out, tune
from ml.core.registry import head_type

_DUTCH = Path(__file__).parent / "data" / "dutch"
_MODEL_LABELLED = "Dutch, model-labelled"
_STORIES = "Dutch stories, model-labelled"
# The leads are the openings of the articles, so a topic keeps one fold in both.
_MEANTIME_FOLDS = {"airbus": 0, "boeing": 0, "apple": 1, "gm": DEV_FOLD}
# Dutch comes first: in each epoch these sources are gone through this many times.
_REPEATS = {
    ("entity_coreference", "MEANTIME leads"): 2,
    ("event_coreference", _MODEL_LABELLED): 2,
    ("concepts", _MODEL_LABELLED): 2,
}


class Sourced(NamedTuple):
    source: str
    fold: int
    record: Record


def sourced_records(corpora: Path) -> Iterator[Sourced]:
    """No story is in two folds, and a corpus's dev split is the last fold."""
    for number, record in enumerate(read_records(corpora / "hieve" / "train.jsonl")):
        yield Sourced("HiEve", number // 20 % DEV_FOLD, record)
    for record in read_records(corpora / "ecbplus" / "train.jsonl"):
        yield Sourced("ECB+", int((record.cluster or "0").partition("-")[0]) % DEV_FOLD, record)
    for source, folder in (("HiEve", "hieve"), ("ECB+", "ecbplus")):
        yield from (Sourced(source, DEV_FOLD, record) for record in read_records(corpora / folder / "dev.jsonl"))
    for name in ("leads-train", "leads-dev", "articles"):
        for record in read_records(corpora / "meantime-nl" / f"{name}.jsonl"):
            fold = _MEANTIME_FOLDS[(record.cluster or "").partition("-")[0]]
            yield Sourced(f"MEANTIME {name.partition('-')[0]}", fold, record)
    for source, files in ((_MODEL_LABELLED, _DUTCH), (_STORIES, _DUTCH / "stories")):
        for number, path in enumerate(sorted(files.glob("*.jsonl"))):
            yield from (Sourced(source, number % (DEV_FOLD + 1), record) for record in read_records(path))


def starter_parts(kind: type[LinkHead], reader: Reader, sourced: Sequence[Sourced]) -> tuple[Space, list[Part]]:
    sourced = [each for each in sourced if kind.layer in each.record.layers]
    origins = dict(zip(reader.read_all(each.record for each in sourced), sourced, strict=True))
    space, parts, shuffler = Space.of(list(origins)), [], Random(0)
    units = kind.units(list(origins))
    for unit in units:
        source, fold, _ = origins[unit[0]]
        words = [item.lemma for document in unit for item in kind.items(document)]
        if len(words) > 1:
            full, bare = _whole_table(kind, unit, space), _whole_table(kind, list(map(kind.sparser, unit)), space)
            lessons = [full, bare] * _REPEATS.get((kind.layer, source), 1)
            if (kind.layer, source) == ("concepts", _STORIES):
                others = [own for own in units if own is not unit and origins[own[0]][:2] == (source, fold)]
                mixed = _with_strays(unit, others, shuffler)
                lessons += [full, _whole_table(kind, list(map(kind.sparser, mixed)), space)]
            parts.append(Part(source, fold, lessons, full, bare, words))
    return space, parts


def _whole_table(kind: type[LinkHead], documents: Sequence[Document], space: Space) -> Table:
    return kind.labelled_table([item for document in documents for item in kind.items(document)], space)


def _with_strays(story: Sequence[Document], others: Sequence[Sequence[Document]], shuffler: Random) -> list[Document]:
    """A project's clusters hold articles about other incidents as well, which no corpus has."""
    strays = [
        each for other in shuffler.sample(others, 2) for each in shuffler.sample(other, shuffler.choice((1, 1, 2)))
    ]
    return shuffler.sample([*story, *strays], len(story) + len(strays))


def finish(head: LinkHead, parts: Sequence[Part], runs: Sequence[HeldOut], *, encoder: str) -> Card:
    """Tunes the head on the held-out logits. Its score and its better baseline are means over the sources."""
    found: dict[str, Any] = figures(head, parts, runs)
    tune(head, parts, runs[0])
    score = fmean(own["bare"]["mean"] for own in found.values())
    baseline = fmean(max(own["no links"]["mean"], own["same words"]["mean"]) for own in found.values())
    documents = sum(len(set(part.bare.articles)) for part in parts)
    return Card(encoder, head.settings, round(score, 2), round(baseline, 2), documents, found)


def rebuild_link_head(
    layer: Layer, reader: Reader, corpora: Path, folder: Path, *, seeds: int, with_dev: bool, progress: Progress
) -> Card:
    kind = cast(type[LinkHead], head_type(layer))
    sourced = [each for each in sourced_records(corpora) if with_dev or each.fold != DEV_FOLD]
    space, parts = starter_parts(kind, reader, sourced)
    rounds = [(seed, fold) for seed in range(seeds) for fold in sorted({part.fold for part in parts})]
    step = 1 / (len(rounds) + 1)
    runs: list[HeldOut] = [{} for _ in range(seeds)]
    for number, (seed, fold) in enumerate(rounds):
        runs[seed] |= hold_out(kind, space, parts, fold, seed=seed, progress=part_of(progress, number * step, step))
    head = fit_parts(kind, space, parts, seed=0, progress=part_of(progress, 1 - step, step))
    card = finish(head, parts, runs, encoder=reader.encoder.name)
    save_head(head, card, folder)
    return card
