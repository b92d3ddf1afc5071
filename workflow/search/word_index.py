"""Which documents may hold a word: one inverted index for SQLite and PostgreSQL alike.

A text never changes, so the index is only ever added to. An import writes one row for each shard of each block of
documents, where a row for each word would cost more than all the rest of the import. A row holds sorted 32-bit entries:

    12 bits from the word's first letters | 12 bits from the whole word | 8 bits for the document within the block

The first letters also choose the shard, so the words with one beginning lie together.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import filterfalse
from zlib import crc32

from corpus.models import Document, Import
from corpus.rows import Table
from workflow.models import WordShard
from workflow.search.words import PREFIX_LENGTH, WORD, Phrase, plain

_SHARDS = 128
_BLOCK = 1 << 8
_BEGINNING_BITS = 0xFFF00000
_WORD_BITS = 0x000FFF00
_PLAIN_ASCII = bytes(ord(c.lower() if WORD.match(c) else " ") for c in map(chr, range(128))) + bytes(range(128, 256))
_TABLE = Table(WordShard, ("project_id", "batch_id", "shard", "first_document", "entries"))


def index_documents(documents: Sequence[Document], batch: Import) -> None:
    shards: defaultdict[int, list[list[int]]] = defaultdict(_empty_shards)
    first = -_BLOCK
    for document in sorted(documents, key=lambda each: each.pk):
        if document.pk - first >= _BLOCK:
            first = document.pk
        _add(_words_in(document.text), document.pk - first, shards[first])
    _TABLE.insert(
        [
            (batch.project_id, batch.pk, shard, first, array("I", sorted(entries)).tobytes())
            for first, block in shards.items()
            for shard, entries in enumerate(block)
            if entries
        ]
    )


def documents_with(phrase: Phrase, *, project_id: int, start: int = 0) -> Iterator[int]:
    """The ids, from `start` up, of every document that holds all the words, and of a few that do not."""
    rows = WordShard.objects.filter(project=project_id, first_document__gt=start - _BLOCK).order_by("first_document")
    words = []
    for word in set(phrase.words):
        shard, entry = _entry_of(word.removesuffix("*"))
        width = _WORD_BITS + _BLOCK if word.endswith("*") else _BLOCK
        blocks = dict(rows.filter(shard=shard).values_list("first_document", "entries"))
        words.append((blocks, entry - entry % width, width))
    for first in words[0][0]:
        places = set.intersection(*(_places(blocks.get(first, b""), low, width) for blocks, low, width in words))
        yield from (first + place for place in sorted(places) if first + place >= start)


def _places(stored: bytes | memoryview, low: int, width: int) -> set[int]:
    entries = array("I", bytes(stored))
    return {entry % _BLOCK for entry in entries[bisect_left(entries, low) : bisect_left(entries, low + width)]}


def _words_in(text: str) -> set[bytes]:
    """What `WORD` finds in the plain text. Most words are ASCII, and as bytes take a fraction of the time."""
    words = set(text.encode().translate(_PLAIN_ASCII).split())
    others = list(filterfalse(bytes.isascii, words))
    words.difference_update(others)
    words.update(*map(_plain_words, others))
    return words


@lru_cache(maxsize=10_000)
def _plain_words(piece: bytes) -> tuple[bytes, ...]:
    return tuple(word.encode() for word in WORD.findall(plain(piece.decode())))


def _add(words: Iterable[bytes], place: int, shards: list[list[int]]) -> None:
    for word in words:
        beginning = crc32(word[:PREFIX_LENGTH])
        shards[beginning % _SHARDS].append(beginning & _BEGINNING_BITS | crc32(word) & _WORD_BITS | place)


def _entry_of(word: str) -> tuple[int, int]:
    """Its shard, and its entry there for a block's first document."""
    shards = _empty_shards()
    _add([word.encode()], 0, shards)
    return next((shard, entries[0]) for shard, entries in enumerate(shards) if entries)


def _empty_shards() -> list[list[int]]:
    return [[] for _ in range(_SHARDS)]
