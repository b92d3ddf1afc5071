"""Plain rows in and out of one table. Model instances would cost ten times what the database does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.db import connection, models

from corpus.batches import batches

Row = tuple[Any, ...]

# SQLite takes 32,766 parameters in one statement.
_PARAMETERS = 30_000


@dataclass(frozen=True, eq=False)
class Table:
    model: type[models.Model]
    columns: tuple[str, ...]

    @property
    def select_all(self) -> str:
        return f"SELECT {self._columns} FROM {self._name}"

    def select(self, column: str, values: Sequence[int]) -> Iterator[Row]:
        """The rows whose `column` has one of the values; for each value in the order of their ids."""
        with connection.cursor() as cursor:
            for part in batches(values, _PARAMETERS):
                where = f'"{column}" IN ({_marks(len(part))}) ORDER BY "{column}", "id"'
                cursor.execute(f"{self.select_all} WHERE {where}", part)
                yield from cursor.fetchall()

    def insert(self, rows: Sequence[Row]) -> None:
        one_row = f"({_marks(len(self.columns))})"
        for part in batches(rows, _PARAMETERS // len(self.columns)):
            values = ",".join([one_row] * len(part))
            _execute(f"INSERT INTO {self._name} ({self._columns}) VALUES {values}", list(chain.from_iterable(part)))

    def delete(self, ids: Sequence[int]) -> None:
        for part in batches(ids, _PARAMETERS):
            _execute(f'DELETE FROM {self._name} WHERE "id" IN ({_marks(len(part))})', part)

    @property
    def _name(self) -> str:
        return f'"{self.model._meta.db_table}"'

    @property
    def _columns(self) -> str:
        return ",".join(f'"{column}"' for column in self.columns)


def _execute(sql: str, parameters: Sequence[Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)


def _marks(count: int) -> str:
    return ",".join(["%s"] * count)
