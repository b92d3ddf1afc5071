"""The word lists beside this file."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from corpus.dutch import word_set
from corpus.dutch.calendar import DAY_OFFSETS, MONTHS, WEEKDAYS

_SHORTEST_LAST_PART, _SHORTEST_FIRST_PART = 4, 4
_DAYS = (*WEEKDAYS, *DAY_OFFSETS, "vannacht")
_PLURAL = re.compile(r"(.)\1?en$")
_LONG_PLURAL = re.compile(r"(?:(?<![aeiou])([aeou])|(?<=ui|ie|ij|oe))([^aeiou])en$")
_YEAR_OR_CLOCK = re.compile(r"(?:1[0-9]|20)\d\d|\d\d?[.:u]\d\du?")
# As a last part these mislead: "ervaring" is no "ring" and "landbouw" no "bouw".
_NO_LAST_PART = word_set("land rond hoek gang ring dood stal eter bank leden ouder heer kamp bouw slag actie heide")


@cache
def sections(name: str, package: str = "ml.core.spans.syntax") -> dict[str, frozenset[str]]:
    _, *parts = re.split(r"^\[(\w+)\]$", files(package).joinpath(f"{name}.txt").read_text("utf-8"), flags=re.M)
    return {title: word_set(words) for title, words in zip(parts[::2], parts[1::2], strict=True)}


@cache
def _nouns() -> dict[str, str]:
    return {noun: title for title, nouns in sections("nouns").items() for noun in nouns}


def names_a_time(form: str) -> bool:
    return form in MONTHS or form.startswith(_DAYS) or bool(_YEAR_OR_CLOCK.fullmatch(form))


def _lengthened(plural: re.Match[str]) -> str:
    """The end of "weken" or "huizen" as it is in "week" and "huis"."""
    return 2 * (plural[1] or "") + {"z": "s", "v": "f"}.get(plural[2], plural[2])


@lru_cache(maxsize=20_000)
def noun_class(form: str, lemma: str) -> str | None:
    """The section of nouns.txt that has the word, or else the longest last part of it."""
    if names_a_time(form):
        return "time"
    whole = [form, lemma, form.removesuffix("s"), _PLURAL.sub(r"\1", form), _LONG_PLURAL.sub(_lengthened, form)]
    parts = [word[cut:] for word in whole for cut in range(_SHORTEST_FIRST_PART, len(word) - _SHORTEST_LAST_PART + 1)]
    candidates = [*whole, *sorted((part for part in parts if part not in _NO_LAST_PART), key=len, reverse=True)]
    return next((_nouns()[word] for word in candidates if word in _nouns()), None)
