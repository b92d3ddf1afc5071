"""What every annotation reader gives, and every standoff writer takes: layers under the file's own names."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from corpus.errors import TooLarge
from corpus.limits import MAX_CHARACTERS
from corpus.record import Layer, Record, Span
from exchange.layers.mapping import Meaning

# Far above the limit on what is stored: a file may have a lemma, a tag and a dependency on every word as well.
MAX_MARKS = 500_000


class Slot(NamedTuple):
    feature: str
    role: str | None
    filler: "Mark"
    usual: Meaning | None = None


@dataclass(slots=True, eq=False)
class Mark:
    """One annotation on the text. `usual` is what the format itself says that such a mark is."""

    layer: str
    spans: tuple[Span, ...]
    features: list[tuple[str, str]] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)
    usual: Meaning | None = None

    @property
    def hull(self) -> Span:
        if len(self.spans) == 1:
            return self.spans[0]
        return Span(min(span.start for span in self.spans), max(span.end for span in self.spans))


@dataclass(slots=True, eq=False)
class Relation:
    layer: str
    source: Mark
    target: Mark
    features: list[tuple[str, str]] = field(default_factory=list)
    usual: Meaning | None = None


@dataclass(slots=True)
class Layered:
    """`record` has the text and what is known about the document.

    `finished` is None where the file does not say which layers are. `exact_text` is false where the format does not
    keep what stood between sentences. `labels` names concepts.
    """

    record: Record
    marks: list[Mark] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    finished: tuple[Layer, ...] | None = None
    exact_text: bool = True
    labels: dict[str, str] = field(default_factory=dict)

    def adopt_text(self, text: str) -> None:
        """Takes over the true text, if that is ours but for what stands between the sentences."""
        ours = self.record.text
        if not self.exact_text and all(each.of(text) == each.of(ours) for each in self.record.sentences or ()):
            self.record, self.exact_text = replace(self.record, text=text), True


def chain_relations(layer: str, marks: list[Mark]) -> list[Relation]:
    return [Relation(layer, mark, marks[index], usual="identity") for index, mark in enumerate(marks[1:])]


def check_size(*, characters: int = 0, marks: int = 0) -> None:
    """For readers that build a document bit by bit, so that they stop before memory runs out."""
    if characters > MAX_CHARACTERS:
        raise TooLarge(f"the text is longer than the limit of {MAX_CHARACTERS:,} characters")
    if marks > MAX_MARKS:
        raise TooLarge(f"the document has more than the limit of {MAX_MARKS:,} annotations in all its layers")
