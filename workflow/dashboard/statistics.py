"""Corpus statistics as a paper reports them. Each figure counts only the documents that have finished its layer."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import get_args

from msgspec import Struct

from corpus.record import LAYERS, GroupLayer, Layer, Prominence, Realis, Record, Role, Sentiment
from corpus.tokens import tokenize

_LABELS = {"prominence": Prominence, "sentiment": Sentiment, "realis": Realis, "role": Role}
_GROUP_LAYERS: tuple[GroupLayer, ...] = get_args(GroupLayer)


class ChainStatistics(Struct):
    """`lengths[n]` counts the chains of n members; those of 1 are the singletons."""

    lengths: dict[int, int]
    chains: int
    singletons: int
    mean_length: float | None

    @classmethod
    def of(cls, lengths: Mapping[int, int]) -> "ChainStatistics":
        longer = {length: number for length, number in lengths.items() if length > 1}
        chains = sum(longer.values())
        mean = sum(length * number for length, number in longer.items()) / chains if chains else None
        return cls(dict(sorted(lengths.items())), chains, lengths.get(1, 0), mean)


class CorpusStatistics(Struct):
    """`finished` counts the documents behind each layer's figures. `concepts` has their lengths in documents."""

    documents: int
    sentences: int
    tokens: int
    events: int
    arguments: int
    finished: dict[Layer, int]
    labels: dict[str, dict[str, int]]
    entity_chains: ChainStatistics
    event_chains: ChainStatistics
    complex_events: ChainStatistics
    concepts: ChainStatistics


def count_record(record: Record) -> Counter[str]:
    """Counts that add up over documents."""
    counts = Counter({"documents": 1, "sentences": len(record.sentences or ()), "tokens": len(tokenize(record.text))})
    counts.update(f"finished:{layer}" for layer in record.layers)
    if "extents" in record.layers:
        counts["events"] = len(record.events)
    for name in {"prominence", "sentiment", "realis"}.intersection(record.layers):
        counts.update(f"{name}:{getattr(event, name)}" for event in record.events)
    if "arguments" in record.layers:
        roles = {mention.id: mention.role for mention in record.mentions}
        arguments = [roles[argument] for event in record.events for argument in event.arguments]
        counts["arguments"] = len(arguments)
        counts.update(f"role:{role}" for role in arguments)
    for layer in _GROUP_LAYERS:
        if layer in record.layers:
            counts.update(f"{layer}:{len(group)}" for group in record.partition(layer))
    if "concepts" in record.layers:
        counts["concepts:1"] = len(record.partition("event_coreference")) - len(concepts_in(record))
    return counts


def concepts_in(record: Record) -> list[str]:
    chains = record.event_chains if "concepts" in record.layers else ()
    return [chain.concept for chain in chains if chain.concept is not None]


def summarise(counts: Counter[str], documents_per_concept: Iterable[int]) -> CorpusStatistics:
    """From the sum of `count_record`. A chain without a concept counts as one that stays in its document."""

    def lengths(layer: Layer) -> Counter[int]:
        parts = ((key.partition(":"), number) for key, number in counts.items())
        return Counter({int(length): number for (name, _, length), number in parts if name == layer})

    return CorpusStatistics(
        documents=counts["documents"],
        sentences=counts["sentences"],
        tokens=counts["tokens"],
        events=counts["events"],
        arguments=counts["arguments"],
        finished={layer: counts[f"finished:{layer}"] for layer in LAYERS},
        labels={name: {each: counts[f"{name}:{each}"] for each in get_args(kind)} for name, kind in _LABELS.items()},
        entity_chains=ChainStatistics.of(lengths("entity_coreference")),
        event_chains=ChainStatistics.of(lengths("event_coreference")),
        complex_events=ChainStatistics.of(lengths("complex_events")),
        concepts=ChainStatistics.of(lengths("concepts") + Counter(documents_per_concept)),
    )
