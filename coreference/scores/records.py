"""Scores between two annotations of the same texts. Events are aligned by their action and mentions by their span."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import cast

from coreference.scores.metrics import Scores, compare
from corpus.record import GroupLayer, Layer, Record


def compare_groups(key: Record, response: Record, layer: GroupLayer, *, singletons: bool = True) -> Scores:
    return compare(_placed_groups(key, layer), _placed_groups(response, layer), singletons=singletons)


def compare_concepts(key: Iterable[Record], response: Iterable[Record], *, singletons: bool = True) -> Scores:
    """Each side is one annotator's records of one cluster, in the same order."""
    return compare(concept_partition(key), concept_partition(response), singletons=singletons)


def concept_partition(records: Iterable[Record]) -> list[list[Hashable]]:
    """A cluster's events, grouped by concept. A chain without a concept is a group by itself."""
    entities = defaultdict(list)
    for number, record in enumerate(records):
        for entity, mention in _concept_mentions(record, number):
            entities[entity].append(mention)
    return list(entities.values())


def layer_scores(pairs: Iterable[tuple[Record, Record]], layer: Layer) -> Scores:
    """The sum over (key, response) pairs: by document, or for concepts by the key's cluster."""
    if layer != "concepts":
        return sum((compare_groups(key, response, cast(GroupLayer, layer)) for key, response in pairs), Scores())
    clusters: dict[Hashable, tuple[dict, dict]] = defaultdict(lambda: (defaultdict(list), defaultdict(list)))
    for number, pair in enumerate(pairs):
        cluster = number if pair[0].cluster is None else (pair[0].cluster, pair[0].annotator)
        for record, entities in zip(pair, clusters[cluster], strict=True):
            for entity, mention in _concept_mentions(record, number):
                entities[entity].append(mention)
    return sum((compare(key.values(), response.values()) for key, response in clusters.values()), Scores())


def score_layer(pairs: Iterable[tuple[Record, Record]], layer: Layer) -> dict[str, float | None]:
    return layer_scores(pairs, layer).figures()


def _concept_mentions(record: Record, number: int) -> Iterator[tuple[Hashable, Hashable]]:
    places = _event_places(record)
    concepts = {chain.events[0]: chain.concept for chain in record.event_chains}
    for chain in record.partition("event_coreference"):
        for event in chain:
            yield concepts.get(chain[0]) or (number, chain[0]), (number, places[event])


def _placed_groups(record: Record, layer: GroupLayer) -> list[list[Hashable]]:
    places = _mention_places(record) if layer == "entity_coreference" else _event_places(record)
    return [[places[member] for member in group] for group in record.partition(layer)]


def _event_places(record: Record) -> dict[str, Hashable]:
    events = sorted(record.events, key=lambda event: event.span)
    return _numbered((event.id, tuple(sorted(event.anchor))) for event in events)


def _mention_places(record: Record) -> dict[str, Hashable]:
    mentions = sorted(record.mentions, key=lambda mention: mention.role or "")
    return _numbered((mention.id, mention.span) for mention in mentions)


def _numbered(places: Iterable[tuple[str, Hashable]]) -> dict[str, Hashable]:
    """Two items can be in one place, such as a span in two roles: the first meets the other side's first."""
    seen: Counter[Hashable] = Counter()
    numbered: dict[str, Hashable] = {}
    for item, place in places:
        numbered[item] = (place, seen[place])
        seen[place] += 1
    return numbered
