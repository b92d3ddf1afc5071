"""Most edits leave most of a head's work as it was, so recent results are kept."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Recent(Generic[Result]):
    def __init__(self, size: int) -> None:
        self._size = size
        self._known: dict[Hashable, tuple[object, Result]] = {}

    def get(self, key: Hashable, evidence: object, work: Callable[[], Result]) -> Result:
        """The last result for `key` if that was from equal evidence, or else what `work` gives."""
        known = self._known.pop(key, None)
        self._known[key] = known if known and known[0] == evidence else (evidence, work())
        if len(self._known) > self._size:
            del self._known[next(iter(self._known))]
        return self._known[key][1]
