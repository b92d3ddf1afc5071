"""The link models against the paper's pair form and the bare encoder, and how soon suggestions come."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, count, cycle, islice
from typing import Any

import torch

from annotation_server.home import encoder_name
from benchmarks.figures import Figure, median_ms, medians_in_turn, seconds
from benchmarks.preannotation import long_articles
from corpus.lemmas import action_lemma
from corpus.record import GROUP_PARTS, Concept, Mention, Record
from exchange.jsonl import read_records
from ml.core.documents import Reader
from ml.core.encoder import Encoder, padded, windows
from ml.core.model import Model
from ml.core.paper.classifier import PairClassifier
from ml.core.paper.head import BATCH_SIZE
from ml.core.paper.pair_encoder import encode_pairs, predicate
from ml.core.paper.reading import reading
from ml.paper import first_events
from tests.shared_data import SHARED

_fresh = count(1)
_BULK = {"cpu": 20, "cuda": 1000}


def run(quick: bool) -> list[Figure]:
    model = Model(Reader(Encoder(encoder_name()), action_lemma))
    model.reader.encoder.load()
    samples, articles = 1 if quick else 5, long_articles()
    figures = [*_suggestions(model, articles[0], samples), _concepts(model, articles[: 2 if quick else 10], samples)]
    figures.append(_concepts(model, [first_events(each, 20) for each in articles[: 2 if quick else 10]], samples))
    figures += _encoding(model.reader.encoder, articles, 2 if quick else _BULK[model.reader.encoder.device.type])
    if (hieve := SHARED / "corpora" / "hieve" / "dev.jsonl").is_file():
        records = list(islice(read_records(hieve), 0, None, 7))
        if quick:
            records = [replace(records[0], events=records[0].events[:4], event_chains=(), complex_events=())]
        figures += _against_the_paper(model, records, samples)
    return figures


def _unseen(record: Record) -> Record:
    """The same article as a text that no cache has."""
    return replace(record, text=record.text + " " * next(_fresh))


def _unlinked(record: Record) -> Record:
    return replace(record, layers=(), entity_chains=(), event_chains=(), complex_events=(), concepts=())


def _encoding(encoder: Encoder, articles: Sequence[Record], amount: int) -> list[Figure]:
    def texts() -> Iterator[str]:
        return (f"{next(_fresh)} {article.text}" for article in cycle(articles))

    singles = texts()
    single = median_ms(lambda: encoder.encode(next(singles)), samples=min(amount, len(articles) - 1))
    bulk = seconds(lambda: deque(encoder.encode_all(islice(texts(), amount)), maxlen=0))
    return [
        Figure(f"Encoding an article of 400 words or more on {encoder.device}", single, "ms"),
        Figure(f"The same among {amount:,}", 1000 * bulk / amount, "ms"),
    ]


def _suggestions(model: Model, article: Record, samples: int) -> list[Figure]:
    record = _unlinked(article)
    size = f"{len(record.text.split())} words, {len(record.events)} events, {len(record.mentions)} mentions"
    first = median_ms(lambda: model.suggest_links(_unseen(record), layers=GROUP_PARTS), samples=samples)
    figures = [Figure(f"First link suggestions for an article ({size})", first, "ms", target="1 s")]
    edits = {
        "an event is changed": lambda n: replace(record, events=_without(record.events, n)),
        "an argument is changed": lambda n: replace(
            record, mentions=(*record.mentions, Mention(f"new{n}", record.events[0].span))
        ),
        "a link is accepted": lambda n: replace(record, event_chains=_without(article.event_chains, n)),
    }
    for name, edit in edits.items():
        elapsed = median_ms(partial(_refresh, model, edit), samples=4 * samples)
        figures.append(Figure(f"All three link layers again after {name}", elapsed, "ms", target="100 ms"))
    return figures


def _without(items: tuple[Any, ...], number: int) -> tuple[Any, ...]:
    return tuple(item for place, item in enumerate(items) if place != number % len(items))


def _refresh(model: Model, edit: Callable[[int], Record]) -> None:
    model.suggest_links(edit(next(_fresh)), layers=GROUP_PARTS)


def _concepts(model: Model, articles: Sequence[Record], samples: int) -> Figure:
    half = len(articles) // 2
    records = [*articles[:half], *map(_unlinked, articles[half:])]
    concepts = [Concept(name) for name in {c.concept for each in records for c in each.event_chains if c.concept}]
    size = f"{len(records)} encoded articles, {sum(len(each.events) for each in records)} events"
    elapsed = median_ms(lambda: model.suggest_concepts(records, concepts), samples=samples)
    return Figure(f"Concept suggestions for a cluster ({size})", elapsed, "ms", target="1 s")


def _against_the_paper(model: Model, records: Sequence[Record], samples: int) -> list[Figure]:
    """All three use the one loaded network, so the same layers in the same precision."""
    encoder = model.reader.encoder
    tokenizer, network = encoder.tokenizer, encoder.network
    classifier = PairClassifier("contextrl-pair", network.config.hidden_size).to(encoder.device)
    split = [tokenizer(each.text, add_special_tokens=False, verbose=False)["input_ids"] for each in records]
    batches = [padded(tokenizer, [ids[each.start : each.stop] for each in windows(len(ids))]) for ids in split]
    with_sentences = [document.record for document in model.reader.read_all(records)]
    pairs = [list(combinations([predicate(tokenizer, each, e) for e in each.events], 2)) for each in with_sentences]

    @torch.no_grad()
    def bare() -> None:
        for ids, mask in batches:
            network(ids.to(encoder.device), mask.to(encoder.device)).last_hidden_state.cpu()

    @torch.no_grad()
    def pair_form() -> None:
        for own in pairs:
            for start in range(0, len(own), BATCH_SIZE):
                classifier(encode_pairs(reading(network), tokenizer, own[start : start + BATCH_SIZE])).cpu()

    def encoded_once() -> None:
        list(model.predict(map(_unseen, records), ["complex_events"]))

    ours, alone = medians_in_turn(partial(seconds, encoded_once), partial(seconds, bare), samples=3 * samples)
    name = f"Complex events of {len(records)} HiEve documents ({sum(map(len, pairs)):,} pairs)"
    return [
        Figure(f"{name}, beside the pair form", ours, "s", seconds(pair_form), "50 times as fast"),
        Figure(f"{name}, beside the bare encoder", ours, "s", alone, "within 1.3 times"),
    ]
