"""How good the clusters and the names are: `python -m benchmarks.cluster_quality clusters|names FILE`."""

import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import msgspec
import numpy as np

from clusters.builder import build_clusters
from clusters.index import build_index
from clusters.settings import Settings
from clusters.terms import Article
from corpus.dates import publication_date
from corpus.names import find_names, full_forms
from corpus.record import Name, Span

_SEEDS = range(5)
_ARTICLE = re.compile(r"(?i)(de|het|een) ")


class Labelled(msgspec.Struct):
    text: str
    cluster: str | None = None
    published: str | None = None
    names: tuple[Name, ...] = ()


class Quality(NamedTuple):
    """Purity is the share of an article's cluster mates that are on its story, averaged per story."""

    purity: float
    coverage: float
    mean_size: float


def read_labelled(path: Path) -> list[Labelled]:
    return msgspec.json.Decoder(Labelled).decode_lines(path.read_bytes())


def cluster_quality(records: Sequence[Labelled], settings: Settings) -> Quality:
    """The mean of five seeds. The builder sees neither the records' clusters nor their names."""
    index = build_index(
        Article(
            key,
            each.text,
            full_forms(name.span.of(each.text) for name in find_names(each.text)),
            publication_date(each.published),
        )
        for key, each in enumerate(records)
    )
    runs = []
    for seed in _SEEDS:
        everything = np.ones(len(records), bool)
        clusters = build_clusters(
            index, replace(settings, seed=seed), unclustered=everything, originals=index.originals
        ).clusters
        shares = defaultdict(list)
        for rows in clusters:
            stories = [records[row].cluster for row in rows]
            for story in stories:
                shares[story].append((stories.count(story) - 1) / (len(rows) - 1))
        clustered = sum(map(len, clusters))
        runs.append((mean(map(mean, shares.values())), clustered / len(records), clustered / len(clusters)))
    return Quality(*map(mean, zip(*runs, strict=True)))


def name_scores(records: Sequence[Labelled]) -> dict[str, tuple[float, float, float]]:
    """Precision, recall and F1, by three ways to match a span."""
    matches = {
        "exact": lambda text, gold, found: gold == found,
        "exact but for a leading article": lambda text, gold, found: found in (gold, _without_article(text, gold)),
        "overlap": lambda text, gold, found: gold.overlaps(found),
    }
    spans = [(each.text, {n.span for n in each.names}, {n.span for n in find_names(each.text)}) for each in records]
    scores = {}
    for name, match in matches.items():
        precision = mean(any(match(text, g, f) for g in gold) for text, gold, found in spans for f in found)
        recall = mean(any(match(text, g, f) for f in found) for text, gold, found in spans for g in gold)
        scores[name] = (precision, recall, 2 * precision * recall / (precision + recall))
    return scores


def _without_article(text: str, span: Span) -> Span:
    article = _ARTICLE.match(text, *span)
    return Span(article.end(), span.end) if article else span


if __name__ == "__main__":
    labelled = read_labelled(Path(sys.argv[2]))
    if sys.argv[1] == "names":
        for way, figures in name_scores(labelled).items():
            print("{}: precision {:.2f}, recall {:.2f}, F1 {:.2f}".format(way, *figures))
    else:
        for settings in (Settings(), Settings(method="count")):
            quality = cluster_quality(labelled, settings)
            print("{}: purity {:.3f}, coverage {:.3f}, mean size {:.1f}".format(settings.method, *quality))
