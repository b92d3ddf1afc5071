"""A place in a text, cut out with its surroundings for those who show it without the article."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from corpus.record import Record, Span


@dataclass(frozen=True)
class Passage:
    """`marked` alternates between what is marked and what lies between, so that a split action shows as such."""

    before: str
    marked: list[str]
    after: str


def passage(record: Record, marked: Sequence[Span], *, reach: int) -> Passage:
    """The rest of the sentence on both sides, cut short at a space if it runs on for over `reach` characters."""
    text, sentences = record.text, record.sentences or ()
    edges = [edge for span in sorted(marked) for edge in span]
    start, end = edges[0], edges[-1]
    first, last = _sentence_at(sentences, start), _sentence_at(sentences, end - 1)
    left = sentences[first].start if first >= 0 else 0
    right = sentences[last].end if last >= 0 else len(text)
    before, after = text[max(left, start - reach) : start], text[end : min(right, end + reach)]
    if left < start - reach:
        before = "… " + before.split(" ", 1)[-1]
    if right > end + reach:
        after = after.rsplit(" ", 1)[0] + " …"
    parts = [text[a:b] for a, b in pairwise(edges)]
    return Passage(before, [shortened(part, 2 * reach) for part in parts], after)


def sentence_before(record: Record, offset: int) -> str:
    sentences = record.sentences or ()
    index = _sentence_at(sentences, offset)
    return sentences[index - 1].of(record.text) if index > 0 else ""


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0] + " …"


def _sentence_at(sentences: Sequence[Span], offset: int) -> int:
    """-1 before the first."""
    return bisect_right(sentences, offset, key=lambda sentence: sentence.start) - 1
