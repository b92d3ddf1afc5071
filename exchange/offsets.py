"""Between code points, which we count, and the UTF-16 units that Java and old JavaScript count."""

import re
from bisect import bisect_left

from corpus.errors import UserError

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


class Utf16:
    def __init__(self, text: str) -> None:
        self._points = [] if text.isascii() else [match.start() for match in _ASTRAL.finditer(text)]
        self._units = [point + before for before, point in enumerate(self._points)]

    def to_units(self, point: int) -> int:
        return point + bisect_left(self._points, point)

    def to_points(self, unit: int) -> int:
        before = bisect_left(self._units, unit)
        if before and self._units[before - 1] + 1 == unit:
            raise UserError(f"offset {unit} is in the middle of a character")
        return unit - before
