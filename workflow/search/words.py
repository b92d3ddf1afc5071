"""Words as search sees them: without case, accents or soft hyphens."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from corpus.errors import UserError
from corpus.record import Span

PREFIX_LENGTH = 4
WORD = re.compile(r"\w+")
_IGNORED = re.compile("[\u0300-\u036f\u00ad\u2060]")


def plain(text: str) -> str:
    return text.lower() if text.isascii() else _IGNORED.sub("", unicodedata.normalize("NFKD", text.casefold()))


@lru_cache(maxsize=1000)
def _plain_length(character: str) -> int:
    return len(plain(character))


@dataclass(frozen=True)
class Phrase:
    """Plain words in a row. One that ends in `*` stands for every word that begins so."""

    words: tuple[str, ...]

    @classmethod
    def parse(cls, query: str) -> "Phrase":
        words = tuple(re.findall(r"\w+\*?", plain(query)))
        if not words:
            raise UserError("Search for at least one letter or digit.")
        if any(word.endswith("*") and len(word) <= PREFIX_LENGTH for word in words):
            raise UserError(f"Give at least {PREFIX_LENGTH} letters before a *.")
        return cls(words)

    def find(self, text: str) -> list[Span]:
        found = [match.span() for match in self._pattern.finditer(plain(text))]
        if not found or text.isascii():
            return [Span(*span) for span in found]
        # Where each character of the text ends in its plain form.
        ends = list(accumulate(map(_plain_length, text)))
        return [Span(bisect_right(ends, a), max(bisect_right(ends, b), bisect_left(ends, b) + 1)) for a, b in found]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        first = self.words[0].removesuffix("*")
        rest = r"\W++".join(word.replace("*", r"\w*+") for word in self.words).removeprefix(first)
        # A pattern that opens with letters is found many times faster than one that opens with a look-behind.
        return re.compile(rf"{first}(?<!\w{first}){rest}(?!\w)")
