"""Columns, lookups and constraints that several apps use."""

from typing import Any, ClassVar, get_args

import msgspec
from django.db import models
from django.db.models import F, Q
from django.db.models.lookups import IContains

from corpus.record import Extra, Name, Span


class PackedField(models.Field):
    """Typed JSON in a text column. Unlike `jsonb`, text gives numbers and key order back as they came."""

    holds: ClassVar[Any]
    _decoder: ClassVar[msgspec.json.Decoder]

    def __init_subclass__(cls) -> None:
        cls._decoder = msgspec.json.Decoder(cls.holds)

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return None if value is None else self._decoder.decode(value)

    def to_python(self, value: Any) -> Any:
        return self.from_db_value(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str | None:
        return pack(value)

    def value_to_string(self, obj: models.Model) -> Any:
        return pack(self.value_from_object(obj))


class ExtraField(PackedField):
    holds = Extra


class SpansField(PackedField):
    holds = tuple[Span, ...]


class NamesField(PackedField):
    holds = tuple[Name, ...]


@models.CharField.register_lookup
@models.TextField.register_lookup
class ContainsInAnyCase(IContains):
    """SQLite's LIKE ignores the case of ASCII letters only, so "België" would miss "BELGIË"."""

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        if not isinstance(self.rhs, str) or self.rhs.isascii():
            return self.as_sql(compiler, connection)
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} GLOB %s", [*parameters, f"*{''.join(map(_in_any_case, self.rhs))}*"]


def _in_any_case(character: str) -> str:
    cases = sorted({each for each in (character, character.lower(), character.upper()) if len(each) == 1})
    return f"[{''.join(cases)}]" if len(cases) > 1 or character in "*?[" else character


def pack(value: object) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()


def unpack(packed: str | None) -> Any:
    return None if packed is None else msgspec.json.decode(packed)


def choices(literal: Any) -> list[tuple[str, str]]:
    return [(value, value) for value in get_args(literal)]


def one_of(field: str, literal: Any, *, name: str) -> models.CheckConstraint:
    """Null passes, as it does any SQL check."""
    return models.CheckConstraint(name=name, condition=Q(**{f"{field}__in": get_args(literal)}))


def not_empty(*, name: str) -> models.CheckConstraint:
    return models.CheckConstraint(name=name, condition=Q(end__gt=F("start")))


def one_per_owner(field: str, *, name: str) -> list[models.BaseConstraint]:
    """One row for each annotator and one curated row, whose annotator is null."""
    return [
        models.UniqueConstraint(name=f"one_{name}_per_annotator", fields=[field, "annotator"]),
        models.UniqueConstraint(name=f"one_curated_{name}", fields=[field], condition=Q(annotator=None)),
    ]
