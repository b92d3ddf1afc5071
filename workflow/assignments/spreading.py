"""Who gets what: evenly over people by articles, and evenly over pairs."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

Pair = tuple[int, ...]


@dataclass(frozen=True)
class Task:
    """`holders` have it already."""

    size: int
    holders: frozenset[int] = frozenset()


def spread(
    tasks: Sequence[Task], *, loads: Mapping[int, int], earlier_pairs: Counter[Pair], double_share: float, seed: int
) -> list[tuple[int, ...]]:
    """The new people for each task. `loads` has all who take part, with the articles that they have left."""
    loads, people = dict(loads), sorted(loads)
    unheld = [place for place, task in enumerate(tasks) if not task.holders]
    # By lot, so that agreement is measured on a fair sample. Any share above zero doubles something.
    count = min(len(unheld), max(1, round(double_share * len(unheld)))) if double_share else 0
    doubled = set(random.Random(seed).sample(unheld, count))
    pairs: Counter[Pair] = Counter()
    given: list[tuple[int, ...]] = [()] * len(tasks)
    # Pairs first and small tasks last, which evens out what came before.
    for place in sorted(range(len(tasks)), key=lambda place: (place not in doubled, -tasks[place].size)):
        if place in doubled:
            given[place] = min(
                combinations(people, 2),
                key=lambda pair: (pairs[pair], loads[pair[0]] + loads[pair[1]], earlier_pairs[pair]),
            )
            pairs[given[place]] += 1
        elif free := [person for person in people if person not in tasks[place].holders]:
            given[place] = (min(free, key=loads.__getitem__),)
        for person in given[place]:
            loads[person] += tasks[place].size
    return given
