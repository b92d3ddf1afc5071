"""Plain rows in and out of one table. Model instances would cost ten times what the database does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from django.db import connection, models

from corpus.batches import batches

Row = tuple[Any, ...]

# SQLite takes 32,766 parameters in one statement.
_PARAMETERS = 30_000
_FEW = 10
_SQL_TYPES = {"CharField": "text", "TextField": "text", "FloatField": "double precision"}


@dataclass(frozen=True, eq=False)
class Table:
    model: type[models.Model]
    columns: tuple[str, ...]

    @property
    def name(self) -> str:
        return f'"{self.model._meta.db_table}"'

    @property
    def slots(self) -> list[tuple[str, int]]:
        """Each column's type, and how many of that type come before it."""
        fields = map(self.model._meta.get_field, self.columns)
        types = [_SQL_TYPES.get(field.get_internal_type(), "bigint") for field in fields]
        return [(kind, types[:place].count(kind)) for place, kind in enumerate(types)]

    @property
    def select_all(self) -> str:
        return f"SELECT {self._columns} FROM {self.name}"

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
            _execute(f"INSERT INTO {self.name} ({self._columns}) VALUES {values}", list(chain.from_iterable(part)))

    def delete(self, ids: Sequence[int]) -> None:
        for part in batches(ids, _PARAMETERS):
            _execute(f'DELETE FROM {self.name} WHERE "id" IN ({_marks(len(part))})', part)

    @property
    def _columns(self) -> str:
        return ",".join(f'"{column}"' for column in self.columns)


class TableSet:
    """Tables that are read in one statement, since each trip to the database costs more than its few rows."""

    def __init__(self, tables: Sequence[Table], *, by: str) -> None:
        self._tables, self._by = tables, by
        # The parts of a union must agree on the type of each column, so a table fills those of its types that it needs.
        slots = [table.slots for table in tables]
        self._slots = sorted({slot for own in slots for slot in own})
        self._own_columns = [itemgetter(*(self._slots.index(slot) + 1 for slot in own)) for own in slots]
        self._selects = [self._select(number, table) for number, table in enumerate(tables)]

    def select(self, values: Sequence[int]) -> dict[Table, list[Row]]:
        """The rows whose column `by` has one of the values; for each value in the order of their first column."""
        if not values:
            return {}
        if len(values) > _FEW:
            # With many rows, the union's empty columns cost more than the trips that it saves.
            return {table: list(table.select(self._by, values)) for table in self._tables}
        found: list[list[Row]] = [[] for _ in self._tables]
        where = f' WHERE "{self._by}" IN ({_marks(len(values))})'
        with connection.cursor() as cursor:
            cursor.execute(" UNION ALL ".join(each + where for each in self._selects), [*values] * len(self._tables))
            for number, rows in groupby(cursor.fetchall(), itemgetter(0)):
                found[number] += map(self._own_columns[number], rows)
        return {table: sorted(rows, key=itemgetter(0)) for table, rows in zip(self._tables, found, strict=True)}

    def _select(self, number: int, table: Table) -> str:
        own = dict(zip(table.slots, table.columns, strict=True))
        columns = (f'"{own[slot]}"' if slot in own else f"CAST(NULL AS {slot[0]})" for slot in self._slots)
        return f"SELECT {number},{','.join(columns)} FROM {table.name}"


def _execute(sql: str, parameters: Sequence[Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)


def _marks(count: int) -> str:
    return ",".join(["%s"] * count)
