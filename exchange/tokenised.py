"""For the formats that have a row for each word: tokens to write, and a text rebuilt from those that are read."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise

from corpus.record import Record, Span
from corpus.sentences import split_sentences
from corpus.tokens import tokenize
from exchange.layers.found import check_size
from exchange.losses import Losses


class Tokens:
    """A record's tokens, cut wherever one of `spans` starts or ends inside a word."""

    def __init__(self, record: Record, spans: Iterable[Span]) -> None:
        self._record = record
        sentences = split_sentences(record.text) if record.sentences is None else record.sentences
        breaks = {edge for sentence in sentences for edge in sentence}
        whole = tokenize(record.text)
        starts = [token.start for token in whole]
        cuts: dict[int, list[int]] = {}
        for edge in sorted({edge for span in spans for edge in span} | breaks):
            index = bisect_left(starts, edge) - 1
            if index >= 0 and edge < whole[index].end:
                cuts.setdefault(index, []).append(edge)
        self.spans = whole
        if cuts:
            edges = ((token.start, *cuts.get(index, ()), token.end) for index, token in enumerate(whole))
            self.spans = [Span(*pair) for some in edges for pair in pairwise(some)]
        self._starts = [token.start for token in self.spans]
        self._ends = [token.end for token in self.spans]
        self._breaks = sorted({0, len(self.spans), *(bisect_left(self._starts, edge) for edge in breaks)})

    def sentences(self) -> list[range]:
        """Every token is in one."""
        return [range(*pair) for pair in pairwise(self._breaks)]

    def within(self, span: Span, losses: Losses) -> range:
        """Empty for a span that has only white space."""
        found = range(bisect_left(self._starts, span.start), bisect_right(self._ends, span.end))
        if not found:
            losses.count("annotations on nothing but white space, with their links", self._record.id)
        elif (self._starts[found[0]], self._ends[found[-1]]) != span:
            losses.count("white space at the edge of a span", self._record.id)
        return found

    def join_sentences(self, tokens: range) -> int:
        """Puts these tokens in one sentence. Returns how many sentence breaks that took away."""
        first, last = bisect_right(self._breaks, tokens.start), bisect_left(self._breaks, tokens.stop)
        del self._breaks[first:last]
        return max(last - first, 0)


class TextBuilder:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._sentences: list[Span] = []
        self._sentence: Span | None = None
        self._space = ""

    @property
    def is_empty(self) -> bool:
        return not self._parts

    def add(self, word: str, *, then: str = " ") -> Span:
        start = self._length + len(self._space)
        self._parts += (self._space, word)
        self._length, self._space = start + len(word), then
        check_size(characters=self._length)
        self._sentence = Span(self._sentence.start if self._sentence else start, self._length)
        return Span(start, self._length)

    def space(self, space: str) -> None:
        """What is to come before the next word."""
        self._space = space

    def end_sentence(self, *, then: str | None = None) -> None:
        if self._sentence:
            self._sentences.append(self._sentence)
            self._sentence, self._space = None, self._space if then is None else then

    def record(self, key: str, *, then: str = "") -> Record:
        self.end_sentence()
        return Record("".join(self._parts) + then, id=key, sentences=tuple(self._sentences))
