"""The table of a cluster's events: what only the articles together can tell."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ml.core.links.event_features import Features, articles_of, coreference_features
from ml.core.links.occurrence import Occurrence
from ml.core.links.space import Space
from ml.core.links.table import Table, column, columns, either_way, numbered


def cluster_table(events: Sequence[Occurrence], space: Space) -> Table:
    actions, items, pairs = coreference_features(events, space)
    story = _story_items(events, items, pairs)
    both_central = torch.minimum(story["field in other articles"], story["field in other articles"][:, None])
    return Table.of(
        actions,
        items | story | _own_items(events),
        pairs | {"both central": both_central} | _word_pairs(events, pairs) | _belonging(events, pairs),
    )


def _story_items(events: Sequence[Occurrence], items: Features, pairs: Features) -> Features:
    """How central each event is to the story: the incident is what all articles come back to, whatever their news."""
    articles, own = articles_of(events)
    elsewhere = own[:, None] != torch.arange(len(articles))

    def in_other_articles(square: Tensor) -> Tensor:
        best = torch.zeros(elsewhere.shape).scatter_reduce(1, own.expand(len(own), -1), square.float(), "amax")
        return (best * elsewhere).sum(1) / max(len(articles) - 1, 1)

    days = column([event.article.day for event in events])
    first = min((article.day for article in articles if article.day), default=0)
    return {
        "lemma in other articles": in_other_articles(pairs["same lemma"]),
        "field in other articles": in_other_articles(pairs["same field"] | pairs["same lemma"]),
        "family in other articles": in_other_articles(pairs["same family"]),
        "like other articles' actions": in_other_articles(pairs["action, layer 2"]),
        "like other headlines": in_other_articles(pairs["action, layer 2"] * items["first sentence"]),
        "like other articles' sentences": in_other_articles(pairs["sentence words"]),
        "like other articles": in_other_articles(pairs["article words"]),
        "like those in other articles by name": in_other_articles(pairs["article names"]),
        "days into the story": (days - first).clamp(0, 365).log1p(),
    }


def _own_items(events: Sequence[Occurrence]) -> Features:
    def describe(event: Occurrence) -> dict[str, bool]:
        words, word = event.article.words, event.article.words[event.tokens[-1]]
        near = (words[token] for token in event.neighbours[:4])
        return {
            "plural": word.endswith(("en", "s")) and word != event.lemma and word[:4] == event.lemma[:4],
            "near a year": any(len(each) == 4 and each.isdigit() for each in near),
            "a name": event.tokens.start in event.article.names,
        }

    return columns([describe(event) for event in events])


def _word_pairs(events: Sequence[Occurrence], pairs: Features) -> Features:
    """How the two actions' lemmas are used all through the cluster.

    Two names for one event take turns, while a cause and its effect (aardbeving, tsunami) are named in one breath.
    """
    lemmas = numbered([event.lemma for event in events])
    uses = torch.nn.functional.one_hot(lemmas).float()
    counts, others = uses.sum(0), 1 - torch.eye(len(events))

    def summed(name: str) -> Tensor:
        return uses.T @ (pairs[name] * others) @ uses

    rarer, all_pairs = torch.minimum(counts, counts[:, None]), counts * counts[:, None]
    squares = {
        "lemmas in one sentence": (summed("same sentence") / (rarer + 1)).clamp(max=1),
        "lemmas side by side": summed("side by side").clamp(max=2),
        "lemmas alike": summed("action, layer 2") / all_pairs,
        "lemmas in like sentences": summed("near words") / all_pairs,
        "uses of the rarer lemma": (rarer / len(articles_of(events)[0])).clamp(max=2),
    }
    return {name: square[lemmas][:, lemmas] for name, square in squares.items()}


def _belonging(events: Sequence[Occurrence], pairs: Features) -> Features:
    """How alike the two articles are, against the likest that each has: a stray article is like none of the others."""
    found: Features = {}
    for name in ("article words", "article names"):
        best = (pairs[name] * ~pairs["same article"]).amax(1)
        found |= either_way(
            f"{name}, against the usual", (best / (best.median() + 0.02)).clamp(max=1.5).expand(len(best), -1)
        )
    return found
