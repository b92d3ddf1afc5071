"""What a curator is asked, and how an answer is named."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from hashlib import sha256
from typing import Any, Literal

from msgspec import Struct

from corpus.errors import UserError
from corpus.record import Layer, Span
from workflow.agreement.alignment import Words
from workflow.passages import Passage

QuestionKind = Literal[
    "extent", "action", "value", "mention", "role", "argument", "group", "link", "concept", "concept_parent"
]
BOTH, NEITHER, KEEP = "both", "neither", "keep"


class Holder(Struct, frozen=True):
    """`earlier` is for a version as the curator last saw it."""

    name: str
    earlier: bool = False


class Quotation(Struct):
    document: int
    title: str
    passage: Passage


class Reading(Struct):
    """`words` are the thing itself and `related` what it is linked to; for a concept, `quotations` show that."""

    words: Words = ()
    value: str | None = None
    related: list[Words] = []
    quotations: list[Quotation] = []
    nothing: bool = False


class Choice(Struct):
    id: str
    holders: list[Holder]
    reading: Reading


class Dispute(Struct):
    """Answer with the id of a choice, with one of `others`, or with `keep` for the curated version as it stands."""

    key: str
    kind: QuestionKind
    layer: Layer
    subject: Reading
    within: Span | None
    choices: list[Choice]
    others: list[str]
    changed: bool
    ruling: str | None = None
    open: bool = True


class Readings:
    """What each version with a say says on one point. None is "nothing there"."""

    def __init__(self, place: Hashable, said: Mapping[int, Any], holders: Sequence[Holder]) -> None:
        self.said = said
        self._place = place
        self._holders = holders
        self.distinct = list(dict.fromkeys(said.values()))

    @property
    def disputed(self) -> bool:
        return len(self.distinct) > 1

    @property
    def changed(self) -> bool:
        """Whether something that the curator has seen is no longer what its maker says, or what anybody does."""
        now = {self._holders[at].name: said for at, said in self.said.items() if not self._holders[at].earlier}
        before = [(self._holders[at].name, said) for at, said in self.said.items() if self._holders[at].earlier]
        return any(now[name] != said if name in now else said not in now.values() for name, said in before)

    @property
    def key(self) -> str:
        """Stays the same for as long as the same things are said."""
        return sha256(repr((self._place, sorted(map(repr, self.distinct)), self.changed)).encode()).hexdigest()[:24]

    def choices(self, show: Callable[[Any], Reading]) -> list[Choice]:
        return [
            Choice(_id_of(each), [self._holders[at] for at, said in self.said.items() if said == each], show(each))
            for each in self.distinct
        ]

    def others(self, *, can_be_both: bool) -> list[str]:
        both = can_be_both and sum(each is not None for each in self.distinct) > 1
        return [BOTH] * both + [NEITHER] * (None not in self.distinct)

    def chosen(self, choice: str, *, can_be_both: bool) -> list[Any]:
        """The readings that are to hold: none, one or all."""
        if choice in self.others(can_be_both=can_be_both):
            return [each for each in self.distinct if each is not None and choice == BOTH]
        for each in self.distinct:
            if _id_of(each) == choice:
                return [] if each is None else [each]
        raise UserError(f"{choice!r} is not an answer to this question")


def _id_of(reading: Any) -> str:
    return sha256(repr(reading).encode()).hexdigest()[:8]
