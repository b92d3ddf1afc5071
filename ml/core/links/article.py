"""What the link heads know about a text apart from its annotation. Worked out once, and kept with the encoding."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from datetime import date, datetime
from functools import cached_property
from math import log
from weakref import WeakKeyDictionary

import torch
from torch import Tensor

from corpus.dates import DateRange, find_time_expressions, publication_date, resolve, speaks_of_future
from corpus.dutch import function_words as little
from corpus.dutch.verbs import AUXILIARIES, COPULAS, MODALS
from corpus.names import find_names
from corpus.record import Record, Span
from corpus.tokens import fold, tokenize
from ml.core.documents import Document

_STOP_WORDS = frozenset().union(
    little.SENTENCE_OPENERS,
    little.ARTICLES,
    little.RELATIVES,
    AUXILIARIES,
    COPULAS,
    MODALS,
    ("niet", "zich", "hun", "haar", "hem", "nog", "wel", "meer", "his", "her", "their", "its", "has", "have", "had"),
    ("was", "were", "are", "been", "will", "would", "not", "this", "that", "who", "which", "said", "says"),
)
_DATELINE = re.compile(r"^\d\d?-[A-Z][a-z]{2}-\d\d$", re.MULTILINE)
_STEM_LENGTH = 5
# Text without full stops must not make every event's surroundings the whole document.
_LONGEST_SENTENCE = 120


def is_content_word(word: str) -> bool:
    return word[0].isdigit() or (len(word) > 1 and word[0].isalpha() and word not in _STOP_WORDS)


def stem(word: str) -> str:
    return word[:_STEM_LENGTH]


class Article:
    """Tokens are numbered, and a stretch of them is a `range`. `day` numbers the publication date, or is 0."""

    def __init__(self, record: Record, mean_state: Tensor) -> None:
        self.text = record.text
        self.mean_state = mean_state
        self.sentences = sorted(record.sentences or ())
        self.published = publication_date(record.published) or _dateline(record.text)
        self.day = self.published.toordinal() if self.published else 0
        self.tokens = tokenize(record.text) or [Span(0, 1)]
        self.words = [fold(token.of(record.text)) or " " for token in self.tokens]
        self.is_content = [is_content_word(word) for word in self.words]
        self.token_stems = [
            stem(word) if counts else "" for word, counts in zip(self.words, self.is_content, strict=True)
        ]
        self._times: dict[range, list[Span]] = {}
        self._starts = [token.start for token in self.tokens]
        self._ends = [token.end for token in self.tokens]
        self._sentence_starts = [sentence.start for sentence in self.sentences]
        counts = Counter(self.words)
        self.is_english = sum(counts[word] for word in ("the", "a", "and", "to")) > sum(
            counts[word] for word in ("de", "het", "een", "en", "van")
        )

    def tokens_of(self, span: Span) -> range:
        """Never empty."""
        first = min(bisect_right(self._ends, span.start), len(self.tokens) - 1)
        return range(first, max(bisect_left(self._starts, span.end), first + 1))

    def span_of(self, tokens: range) -> Span:
        return Span(self.tokens[tokens[0]].start, self.tokens[tokens[-1]].end)

    def sentence_number(self, position: int) -> int:
        return max(bisect_right(self._sentence_starts, position) - 1, 0)

    def sentence_around(self, token: int) -> range:
        sentence = range(0)
        if self.sentences:
            sentence = self.tokens_of(self.sentences[self.sentence_number(self.tokens[token].start)])
        if token not in sentence:
            sentence = range(token, token + 1)
        reach = _LONGEST_SENTENCE // 2
        return range(max(sentence.start, token - reach), min(sentence.stop, token + reach))

    def stems(self, tokens: range) -> set[str]:
        return {*self.token_stems[tokens.start : tokens.stop]} - {""}

    @cached_property
    def names(self) -> dict[int, Span]:
        """For each token that is part of a name, that name."""
        return {token: name.span for name in find_names(self.text) for token in self.tokens_of(name.span)}

    def name_stems(self, tokens: range) -> set[str]:
        return {self.token_stems[token] for token in tokens if token in self.names} - {""}

    @cached_property
    def stem_counts(self) -> Counter[str]:
        return Counter(filter(None, self.token_stems))

    @cached_property
    def bag(self) -> dict[str, float]:
        return {word: 1 + log(count) for word, count in self.stem_counts.items()}

    @cached_property
    def all_name_stems(self) -> set[str]:
        return self.name_stems(range(len(self.tokens)))

    @cached_property
    def lead(self) -> range:
        """The headline and the first sentence or two."""
        return range(min(len(self.tokens), 40))

    @cached_property
    def lead_stems(self) -> set[str]:
        return self.stems(self.lead)

    def times(self, tokens: range) -> list[Span]:
        if tokens not in self._times:
            self._times[tokens] = find_time_expressions(self.text, self.span_of(tokens))
        return self._times[tokens]

    def days(self, expression: Span) -> DateRange | None:
        sentence = self.span_of(self.sentence_around(self.tokens_of(expression).start))
        return resolve(expression.of(self.text), self.published, future=speaks_of_future(sentence.of(self.text)))


_ARTICLES: WeakKeyDictionary[object, tuple[object, Article]] = WeakKeyDictionary()


def article_of(document: Document) -> Article:
    record = document.record
    given = (record.published, record.sentences)
    known = _ARTICLES.get(document.encoding)
    if known is None or known[0] != given:
        states = document.encoding.states
        # In place: partial sums that are kept fragment the heap, which then grows to twice the encoding's size.
        total = torch.zeros(states.shape[1:])
        for part in states.split(2048):
            total += part.float().sum(0)
        known = _ARTICLES[document.encoding] = (given, Article(record, total / len(states)))
    return known[1]


def _dateline(text: str) -> date | None:
    """News wires put the date on a line of its own under the headline."""
    if found := _DATELINE.search(text, 0, 400):
        try:
            return datetime.strptime(found[0], "%d-%b-%y").date()
        except ValueError:
            return None
    return None
