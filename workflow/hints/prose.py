"""What the rules need to know about the text, worked out once."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from corpus.quotations import find_quotations
from corpus.record import Event, Record, Span
from corpus.sentences import split_sentences
from corpus.tokens import fold, tokenize

# No rule reads further into one span, so that time stays linear when thousands of long spans overlap.
LONGEST_READ = 600
_LEAD_SENTENCES = 2


class Word(NamedTuple):
    span: Span
    form: str


class Prose:
    def __init__(self, record: Record) -> None:
        self.text = record.text
        self.language = record.language
        self.sentences = sorted(record.sentences or split_sentences(record.text)) or [Span(0, len(record.text))]

    @cached_property
    def quotations(self) -> list[Span]:
        return find_quotations(self.text)

    @cached_property
    def headline(self) -> Span | None:
        if len(self.sentences) > 1 and self._ends_line(0) and self.text[self.sentences[0].end - 1] != ".":
            return self.sentences[0]
        return None

    @cached_property
    def lead_end(self) -> int:
        """Where the headline and the opening sentences under it end. A text without a headline has no lead."""
        if not self.headline:
            return 0
        last = 1
        while last < min(_LEAD_SENTENCES, len(self.sentences) - 1) and not self._ends_line(last):
            last += 1
        return self.sentences[last].end

    def sentence_at(self, position: int) -> Span:
        return self.sentences[_index_at(self.sentences, position)]

    def sentence_number(self, position: int) -> int:
        return _index_at(self.sentences, position) + 1

    def quotation_around(self, span: Span) -> Span | None:
        if self.quotations and (quotation := self.quotations[_index_at(self.quotations, span.start)]).contains(span):
            return quotation
        return None

    def tokens(self, span: Span) -> list[Word]:
        return [Word(token, fold(token.of(self.text))) for token in tokenize(self.text, span)]

    def words(self, span: Span) -> list[Word]:
        return [word for word in self.tokens(clipped(span)) if word.form[:1].isalnum()]

    def quote(self, *spans: Span) -> str:
        return " … ".join(clipped(span).of(self.text) for span in spans)

    def name(self, event: Event) -> str:
        return self.quote(*event.anchor)

    def trimmed(self, span: Span, marks: str = "") -> Span:
        """Without white space at either end, and without `marks` at the end."""
        tail = self.text[max(span.start, span.end - LONGEST_READ) : span.end]
        end = span.end - len(tail) + len(tail.rstrip(marks + " \t\r\n\xa0\u2028\u2029"))
        head = self.text[span.start : min(end, span.start + LONGEST_READ)]
        return Span(span.start + len(head) - len(head.lstrip()), end)

    def _ends_line(self, index: int) -> bool:
        gap = self.text[self.sentences[index].end : self.sentences[index + 1].start]
        return len(f"{gap}.".splitlines()) > 1


def clipped(span: Span) -> Span:
    return Span(span.start, min(span.end, span.start + LONGEST_READ))


def _index_at(spans: Sequence[Span], position: int) -> int:
    return max(bisect_right(spans, position, key=lambda span: span.start) - 1, 0)
