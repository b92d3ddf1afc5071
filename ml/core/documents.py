"""A record together with all that a head needs to know about its text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import tee
from pathlib import Path

from corpus.record import Record, Span
from corpus.sentences import split_sentences
from ml.core.encoder import Encoder
from ml.core.encoding import Encoding

Lemmatizer = Callable[[str, Sequence[Span], str | None], str]
"""From a text, a word or the fragments of an action in it, and its language, to the lemma in lower case."""


@dataclass(frozen=True, eq=False)
class Document:
    """The record has its sentences. `encoder` is the name of the one that made the encoding."""

    record: Record
    encoding: Encoding
    lemmatize: Lemmatizer
    encoder: str
    grammar: Path | None = None

    def lemma(self, *fragments: Span) -> str:
        return self.lemmatize(self.record.text, fragments, self.record.language)

    def with_record(self, record: Record) -> "Document":
        """Other annotation of the same text."""
        return replace(self, record=record)


@dataclass(frozen=True)
class Reader:
    """`grammar` is the file to parse with, where that is not the starter's."""

    encoder: Encoder
    lemmatize: Lemmatizer
    grammar: Path | None = None

    def read(self, record: Record) -> Document:
        return next(self.read_all([record]))

    def read_all(self, records: Iterable[Record]) -> Iterator[Document]:
        """In order, reading only a few batches ahead."""
        records, ahead = tee(records)
        for encoding, record in zip(self.encoder.encode_all(each.text for each in ahead), records, strict=True):
            sentences = record.sentences or tuple(split_sentences(record.text))
            yield Document(
                replace(record, sentences=sentences), encoding, self.lemmatize, self.encoder.name, self.grammar
            )
