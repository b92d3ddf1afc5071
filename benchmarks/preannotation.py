"""Pre-annotating a 400-word article, refreshing its suggestions, and retraining on 200 such articles."""

import os
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, groupby, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from annotation_server.home import encoder_name
from benchmarks.figures import Figure, median_ms, seconds
from corpus.lemmas import action_lemma
from corpus.record import LAYERS, Record, Span
from ml.core.documents import Document, Reader
from ml.core.encoder import Encoder
from ml.core.model import Model
from ml.core.training import train
from ml.deriving.starter import dutch_clusters

_WORDS = 400


class _UnsharingReader(Reader):
    """Gives a repeated text an encoding of its own, so that the heads cannot reuse their work on it."""

    def read_all(self, records: Iterable[Record]) -> Iterator[Document]:
        return (replace(document, encoding=replace(document.encoding)) for document in super().read_all(records))


def _appended(first: Record, second: Record) -> Record:
    """The second's text and annotation after the first's."""
    shift = len(first.text) + 2

    def moved(span: Span) -> Span:
        return Span(span.start + shift, span.end + shift)

    def own(*names: str) -> tuple[str, ...]:
        return tuple(f"{second.cluster}-{name}" for name in names)

    events = (
        replace(e, id=own(e.id)[0], span=moved(e.span), action=tuple(map(moved, e.action)), arguments=own(*e.arguments))
        for e in second.events
    )
    mentions = (replace(m, id=own(m.id)[0], span=moved(m.span), event=None) for m in second.mentions)
    chains = (replace(c, events=own(*c.events), concept=c.concept and own(c.concept)[0]) for c in second.event_chains)
    return replace(
        first,
        text=f"{first.text}\n\n{second.text}",
        sentences=None,
        names=None,
        events=(*first.events, *events),
        mentions=(*first.mentions, *mentions),
        entity_chains=(*first.entity_chains, *(replace(c, mentions=own(*c.mentions)) for c in second.entity_chains)),
        event_chains=(*first.event_chains, *chains),
        complex_events=(*first.complex_events, *(replace(c, events=own(*c.events)) for c in second.complex_events)),
    )


def long_articles() -> list[Record]:
    """The short Dutch articles, strung together across clusters until they have 400 words or more."""
    records = [*dutch_clusters(held_out=False), *dutch_clusters(held_out=True)]
    clusters = [list(group) for _, group in groupby(records, lambda record: record.cluster)]
    articles = []
    for first in range(0, len(clusters), 4):
        for place, article in enumerate(clusters[first]):
            others = iter([*clusters[first + 1 :], *clusters[:first]])
            while len(article.text.split()) < _WORDS:
                cluster = next(others)
                article = _appended(article, cluster[place % len(cluster)])
            articles.append(article)
    return articles


def _repeated(articles: Sequence[Record], count: int) -> list[Record]:
    return [
        replace(article, id=f"a{number}", cluster=f"{article.cluster}-{number // len(articles)}")
        for number, article in enumerate(islice(cycle(articles), count))
    ]


def _first_words(article: Record) -> Record:
    return Record(" ".join(article.text.split(" ")[:_WORDS]), title=article.title, language="nl")


def run(quick: bool) -> list[Figure]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from ml.proposing import span_proposals

    articles = long_articles()[: 2 if quick else None]
    encoder = Encoder(encoder_name())
    model = Model(Reader(encoder, action_lemma))

    def predict(record: Record) -> float:
        return seconds(lambda: list(model.predict([record], ["all"])))

    def encode(record: Record) -> float:
        return seconds(lambda: encoder.encode(record.text + " "))

    warm_up, *raw = (_first_words(article) for article in articles[:12])
    predict(warm_up)
    whole, bare = map(statistics.median, zip(*((predict(each), encode(each)) for each in raw), strict=True))
    refresh = median_ms(lambda: span_proposals(model, raw[-1], LAYERS), samples=2 if quick else 20)

    reader = _UnsharingReader(encoder, action_lemma)
    learn, dev = _repeated(articles, 2 if quick else 200), articles
    list(reader.read_all(articles))
    with TemporaryDirectory() as folder:
        retraining = seconds(lambda: train(reader, LAYERS, learn, dev, Path(folder), start=model))
    return [
        Figure("All layers of 400 words, beside the encoder alone", whole, "s", bare, "1 s; twice the encoder"),
        Figure("Fresh span suggestions for that article after an edit", refresh, "ms"),
        Figure(f"Retraining all layers on {len(learn)} encoded articles of 400 words", retraining, "s", target="120 s"),
    ]
