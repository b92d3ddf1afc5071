"""Whether an event is in any complex event, from its action's vector alone.

Most wrong pairs have an event that is in none. A ridge regression tells that better than the pair network does.
"""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, pad

from ml.core.links.table import Table

_LANGUAGES = ("nl", "en")
# The logit that members are fitted to, and the others to its opposite.
_TARGET = 4
_PENALTY_PER_DIMENSION = 4.5


class Membership(nn.Module):
    weights: Tensor

    def __init__(self, vector_size: int) -> None:
        super().__init__()
        self.register_buffer("weights", torch.zeros(len(_LANGUAGES), vector_size + 1))

    def forward(self, table: Table) -> Tensor:
        """[pairs]: the log chance that both events are members."""
        own = logsigmoid(_rows(table) @ self.weights[_LANGUAGES.index(table.language)])
        return own[table.first] + own[table.second]

    def fit(self, tables: Sequence[Table]) -> None:
        """Goes on from the present weights: first what the languages share, then what is left for each."""
        size = self.weights.shape[1]
        squares, products = {}, {}
        for language in sorted({_LANGUAGES.index(table.language) for table in tables}):
            own = [table for table in tables if table.language == _LANGUAGES[language]]
            rows = torch.cat([_rows(table) for table in own])
            is_member = torch.cat([table.truth.bincount()[table.truth] > 1 for table in own])
            squares[language], products[language] = rows.T @ rows, rows.T @ (_TARGET * (2.0 * is_member - 1))

        def step(languages: Iterable[int]) -> Tensor:
            square, error = _PENALTY_PER_DIMENSION * size * torch.eye(size), torch.zeros(size)
            for language in languages:
                square += squares[language]
                error += products[language] - squares[language] @ self.weights[language]
            return torch.cholesky_solve(error[:, None], torch.linalg.cholesky(square))[:, 0]

        self.weights += step(squares)
        for language in squares:
            self.weights[language] += step([language])


def _rows(table: Table) -> Tensor:
    """The last column is the intercept's, and is large so that the penalty hardly holds it back."""
    return pad(table.vectors.float(), (0, 1), value=table.vectors.shape[1] ** 0.5)
