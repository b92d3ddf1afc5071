"""Fields of meaning, from fields.txt: what tells that an aanslag can be a schietpartij, which few examples teach."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

GENERAL = "any"
INCIDENTS = frozenset(("violence", "accident", "nature", "property"))
_SHORTEST_PART = 4


@cache
def _fields() -> dict[str, set[tuple[str, str]]]:
    fields: dict[str, set[tuple[str, str]]] = {}
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            name, words = line.split(": ")
            family, field = name.split(" / ")
            for word in words.split():
                fields.setdefault(word, set()).add((family, field))
    return fields


def fields_of(words: Iterable[str], *, compounds: bool) -> set[tuple[str, str]]:
    """The (family, field) of each word or, with `compounds`, of its longest known ending."""
    known = _fields()
    found: set[tuple[str, str]] = set()
    for word in words:
        cuts = (0, *range(2, len(word) - _SHORTEST_PART + 1)) if compounds else (0,)
        found |= next((known[word[cut:]] for cut in cuts if word[cut:] in known), set())
    return found
