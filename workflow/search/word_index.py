"""Which documents may hold a word: one inverted index for SQLite and PostgreSQL alike.

A text never changes, so the index is only ever added to. An import writes one row for each shard of each block of
documents, where a row for each word would cost more than all the rest of the import. A row holds sorted 32-bit entries:

    12 bits from the word's first letters | 12 bits from the whole word | 8 bits for the document within the block

The first letters also choose the shard, so the words with one beginning lie together.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from zlib import crc32

from corpus.models import Document, Import
from corpus.rows import Table
from workflow.models import WordShard
from workflow.search.words import PREFIX_LENGTH, WORD, Phrase, plain

_SHARDS = 128
_BLOCK = 1 << 8
_ENDINGS = 1 << 12
_BEGINNINGS = 1 << 12
_TABLE = Table(WordShard, ("project_id", "batch_id", "shard", "first_document", "entries"))


def index_documents(documents: Sequence[Document], batch: Import) -> None:
    shards: defaultdict[int, list[list[int]]] = defaultdict(lambda: [[] for _ in range(_SHARDS)])
    first = -_BLOCK
    for document in sorted(documents, key=lambda each: each.pk):
        if document.pk - first >= _BLOCK:
            first = document.pk
        block, place = shards[first], document.pk - first
        for piece in set(document.text.split()):
            for shard, code in _codes(piece):
                block[shard].append(code + place)
    _TABLE.insert(
        [
            (batch.project_id, batch.pk, shard, first, array("I", sorted(set(entries))).tobytes())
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
        shard, code = _code(word.removesuffix("*"))
        width = _ENDINGS * _BLOCK if word.endswith("*") else _BLOCK
        blocks = dict(rows.filter(shard=shard).values_list("first_document", "entries"))
        words.append((blocks, code - code % width, width))
    for first in words[0][0]:
        places = set.intersection(*(_places(blocks.get(first, b""), low, width) for blocks, low, width in words))
        yield from (first + place for place in sorted(places) if first + place >= start)


def _places(stored: bytes | memoryview, low: int, width: int) -> set[int]:
    entries = array("I", bytes(stored))
    return {entry % _BLOCK for entry in entries[bisect_left(entries, low) : bisect_left(entries, low + width)]}


@lru_cache(maxsize=50_000)
def _codes(piece: str) -> tuple[tuple[int, int], ...]:
    """For what stands between two spaces. Caching these is several times faster than tokenising each text."""
    return tuple(map(_code, WORD.findall(plain(piece))))


def _code(word: str) -> tuple[int, int]:
    beginning, shard = divmod(crc32(word[:PREFIX_LENGTH].encode()), _SHARDS)
    return shard, (beginning % _BEGINNINGS * _ENDINGS + crc32(word.encode()) % _ENDINGS) * _BLOCK
