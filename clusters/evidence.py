"""Why an article is in a cluster, or nearly: how alike it is to the members, and the names it shares with them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clusters.terms import (
    Article,
    Rarity,
    compact,
    counted_terms,
    day_number,
    hashed,
    name_terms,
    nearness,
    stacked,
    words_of,
)

_NAMES_SHOWN = 6


@dataclass(frozen=True)
class Fit:
    """`likeness` is the mean to the other members, from 0 to 1. `names` has the most telling first."""

    likeness: float
    names: list[str]


def fits(members: Sequence[Article], outsiders: Sequence[Article], rarity: Rarity | None) -> list[Fit]:
    """One for each member, then each outsider. Without an archive's `rarity`, that among these articles is used."""
    articles = [*members, *outsiders]
    if not articles:
        return []
    terms, counts = zip(*(counted_terms(hashed(words_of(a.text)), a.names) for a in articles), strict=True)
    counted = stacked(terms, counts)
    rarity = rarity or Rarity.of(counted)
    vectors = compact(rarity.vectors(counted))
    days = np.array([day_number(article.published) for article in articles])
    inside = len(members)
    likeness = (vectors @ vectors[:inside].T).toarray() * nearness(days[:, None] - days[:inside])
    np.fill_diagonal(likeness[:inside], 0)
    others = np.maximum(inside - (np.arange(len(articles)) < inside), 1)
    means = np.minimum(likeness.sum(axis=1) / others, 1)
    holders = Counter(term for member in members for term in set(name_terms(member.names).tolist()))
    weights = dict(zip(holders, rarity.weights(np.array(list(holders), np.int32)).tolist(), strict=True))
    return [
        Fit(float(means[row]), _shared_names(article, holders, weights, own=row < inside))
        for row, article in enumerate(articles)
    ]


def _shared_names(article: Article, holders: Counter[int], weights: dict[int, float], *, own: bool) -> list[str]:
    worth = {}
    for name in dict.fromkeys(article.names):
        if terms := name_terms([name]).tolist():
            # The last word, since a first name in common says nothing.
            worth[name] = (holders[terms[-1]] - own) * weights.get(terms[-1], 0)
    return sorted((name for name in worth if worth[name] > 0), key=lambda name: -worth[name])[:_NAMES_SHOWN]
