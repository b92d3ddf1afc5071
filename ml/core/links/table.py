"""What a link network reads: a row for each event or mention, and a row for each pair of them."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

Bag = dict[str, float] | Collection[str]


@dataclass(frozen=True)
class Table:
    """Pair `p` joins item `first[p]` to the later item `second[p]`.

    A labelled table numbers each item's true group in `groups`, and its article in `articles`.
    """

    vectors: Tensor
    items: Tensor
    pairs: Tensor
    first: Tensor
    second: Tensor
    language: str = "nl"
    groups: Tensor | None = None
    articles: tuple[int, ...] = ()

    @classmethod
    def of(cls, vectors: Tensor, items: Mapping[str, Any], pairs: Mapping[str, Tensor]) -> "Table":
        """From a named column for each feature of an item, and a named square for each feature of a pair."""
        first, second = torch.triu_indices(len(vectors), len(vectors), 1)
        places = first * len(vectors) + second
        return cls(
            vectors.flatten(1).half(),
            torch.stack([column(values) for values in items.values()], 1),
            torch.stack([square.flatten().index_select(0, places).half() for square in pairs.values()]).T.contiguous(),
            first,
            second,
            "en" if column(items["english"]).mean() > 0.5 else "nl",
        )

    @classmethod
    def joined(cls, tables: Sequence["Table"]) -> "Table":
        """Several tables as one, with no pairs between them."""
        if len(tables) == 1:
            return tables[0]
        shifts = np.cumsum([0, *(len(table.items) for table in tables[:-1])]).tolist()

        def shifted(part: str) -> Tensor:
            return torch.cat([getattr(table, part) + shift for table, shift in zip(tables, shifts, strict=True)])

        return cls(
            torch.cat([table.vectors for table in tables]),
            torch.cat([table.items for table in tables]),
            torch.cat([table.pairs for table in tables]),
            shifted("first"),
            shifted("second"),
            groups=shifted("groups"),
        )

    def labelled(self, groups: Sequence[Hashable], articles: Sequence[Hashable] = ()) -> "Table":
        return replace(self, groups=numbered(groups), articles=tuple(numbered(articles).tolist()))

    def subset(self, kept: Tensor) -> "Table":
        numbers, whole = kept.cumsum(0) - 1, kept[self.first] & kept[self.second]
        ends = numbers[self.first[whole]], numbers[self.second[whole]]
        return Table(self.vectors[kept], self.items[kept], self.pairs[whole], *ends, self.language, self.truth[kept])

    @property
    def truth(self) -> Tensor:
        assert self.groups is not None
        return self.groups

    @property
    def linked(self) -> Tensor:
        return self.truth[self.first] == self.truth[self.second]

    def square(self, values: Tensor) -> Tensor:
        """[..., pairs] as a symmetric [..., items, items], with zeros where there is no pair."""
        count = len(self.items)
        flat = values.new_zeros(*values.shape[:-1], count * count)
        half = flat.index_copy(-1, self.first * count + self.second, values).unflatten(-1, (count, count))
        return half + half.mT


def column(values: Any) -> Tensor:
    return torch.as_tensor(values, dtype=torch.float32)


def columns(rows: Sequence[Mapping[str, float]]) -> dict[str, Tensor]:
    return {name: column([row[name] for row in rows]) for name in rows[0]}


def numbered(values: Sequence[Hashable]) -> Tensor:
    """Equal values get one number, counting from 0."""
    numbers: dict[Hashable, int] = {}
    return torch.tensor([numbers.setdefault(value, len(numbers)) for value in values])


def cosines(vectors: Tensor) -> Tensor:
    unit = normalize(vectors.flatten(1), dim=1)
    return unit @ unit.T


def same(values: Sequence[Hashable]) -> Tensor:
    """None equals nothing."""
    codes = numbered(values)
    return (codes[:, None] == codes) & torch.tensor([value is not None for value in values])


def both(flags: Sequence[object]) -> Tensor:
    present = torch.tensor([bool(flag) for flag in flags])
    return present[:, None] & present


def distances(positions: Any) -> Tensor:
    values = column(positions)
    return (values[:, None] - values).abs()


def shared(left: Sequence[Bag], right: Sequence[Bag] | None = None) -> Tensor:
    """[left, right]: the summed products of the weights of the words that two bags share."""
    vocabulary = {word: number for number, word in enumerate(dict.fromkeys(chain.from_iterable(left)))}

    def weights(bags: Sequence[Bag]) -> Tensor:
        # The last column takes the words that only the right has.
        matrix = np.zeros((len(bags), len(vocabulary) + 1), np.float32)
        rows = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
        words = np.fromiter(map(vocabulary.get, chain.from_iterable(bags), repeat(-1)), int, len(rows))
        values = (bag.values() if isinstance(bag, dict) else repeat(1, len(bag)) for bag in bags)
        matrix[rows, words] = np.fromiter(chain.from_iterable(values), np.float32, len(rows))
        return torch.from_numpy(matrix)

    own = weights(left)
    return own @ (weights(right) if right else own).T


def overlap(bags: Sequence[Bag]) -> Tensor:
    """The cosine of each two bags."""
    products = shared(bags)
    lengths = products.diagonal().sqrt().clamp(min=1e-6)
    return products / lengths / lengths[:, None]


def trigrams(word: str) -> set[str]:
    marked = f"<{word}>"
    return {marked[start : start + 3] for start in range(len(marked) - 2)}


def either_way(name: str, square: Tensor) -> dict[str, Tensor]:
    """A feature that depends on the order of the two items, as two that do not."""
    return {f"{name}, least": torch.minimum(square, square.T), f"{name}, most": torch.maximum(square, square.T)}
