"""Short ways to write records in tests."""

from corpus.record import Span


def span_of(text, words, after=0):
    start = text.index(words, after)
    return Span(start, start + len(words))
