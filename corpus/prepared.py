"""Queries that are compiled once. For those on every request, writing the SQL costs Django more than running it."""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from types import NoneType
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Expression, QuerySet, TextField

Arguments = ParamSpec("Arguments")
Found = TypeVar("Found")

_FIELDS = {int: BigIntegerField, str: TextField}


def prepared(query: Callable[Arguments, QuerySet[Any, Found]]) -> Callable[Arguments, list[Found]]:
    """Turns a function that builds a queryset into one that gives its rows.

    It takes numbers, text and None, by keyword. It is called once for each set of types, with stand-ins for the numbers
    and the text, so it can only hand those to a filter.
    """

    @cache
    def compiled(**types: Any) -> "_Compiled":
        stand_ins: Any = {name: None if kind is NoneType else _StandIn(name, kind) for name, kind in types.items()}
        return _Compiled(query(**stand_ins))  # type: ignore[call-arg]

    @wraps(query)
    def run(*_: Arguments.args, **values: Arguments.kwargs) -> list[Found]:
        types: Any = {name: type(value) for name, value in values.items()}
        return compiled(**types).run(values)

    return run


class _StandIn(Expression):
    def __init__(self, name: str, kind: type) -> None:
        super().__init__(_FIELDS[kind]())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "%s", (self,)


class _Compiled:
    def __init__(self, queryset: Any) -> None:
        self._queryset = queryset
        self._compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()
        converters = self._compiler.get_converters([column for column, *_ in self._compiler.select])
        self._compiler.get_converters = lambda _: converters

    def run(self, values: dict[str, Any]) -> list[Any]:
        """Django makes the rows as always, from copies that belong to this call and this thread's connection."""
        parameters = [values[each.name] if isinstance(each, _StandIn) else each for each in self._parameters]
        compiler = copy(self._compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (self._sql, parameters)
        queryset = self._queryset.all()
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)
