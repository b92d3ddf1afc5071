"""A sentence's words and tree as arrays."""

from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ml.core.spans.syntax.analysis import Sentence, once_per_sentence
from ml.core.spans.syntax.tree import KINDS, RELATIONS, TAGS, Word

Indices = NDArray[np.int64]
Numbers = NDArray[np.float32]

PATHS = 4 * len(RELATIONS) + 2
_TAG = {tag: index for index, tag in enumerate(TAGS)}
_RELATION = {relation: index for index, relation in enumerate(RELATIONS)}
_WORD_SIZES = (*[len(TAGS) + 1] * 4, len(RELATIONS), len(KINDS), 4, 8)
_WORD_OFFSETS = np.cumsum([0, *_WORD_SIZES[:-1]])
WORD_FEATURES = sum(_WORD_SIZES)
_LAST_PLACE = 7


class Traits(NamedTuple):
    """Of one word. A text is given as its checksum."""

    tag: int
    relation: int
    kind: int
    place: int
    is_noun: int
    form: int
    lemma: int
    short_ending: int
    long_ending: int
    preposition: int


class Shape(NamedTuple):
    """`paths[a, b]` says how b relates to a, and `edges[a, b]` which phrases under a begin or end at b."""

    features: Indices
    traits: Indices
    eventness: Numbers
    heads: Indices
    paths: NDArray[np.int16]
    edges: NDArray[np.int16]


@once_per_sentence
def shape_of(sentence: Sentence) -> Shape:
    words, count = sentence.words, len(RELATIONS)
    places = np.arange(len(words))
    traits = np.array([_traits(word, sentence) for word in words])
    tags, relations, kinds = traits.T[:3]
    heads = np.array([(word.head or word).index for word in words])
    # `below[a, b]` is the dependent of a under which b hangs, or else b.
    below, is_under = np.tile(places, (len(words), 1)), np.eye(len(words), dtype=bool)
    paths = np.where(heads == heads[:, None], 2 + relations, 0)
    paths[places, heads] = 2 + count + relations
    lower = child = places
    depth = 2
    while (climbs := heads[child] != child).any():
        lower, child = lower[climbs], child[climbs]
        above = heads[child]
        below[above, lower], is_under[above, lower] = child, True
        paths[above, lower] = 2 + depth * count + relations[child]
        child, depth = above, 3
    paths[places, places] = 1
    counted = is_under & ((tags != _TAG["PUNCT"]) | (places == places[:, None]))
    firsts, lasts = counted.argmax(1), len(words) - 1 - counted[:, ::-1].argmax(1)
    ends = (firsts[:, None], lasts[:, None], firsts[below], lasts[below])
    edges = np.sum([(end == places) << bit for bit, end in enumerate(ends)], 0)
    around = np.array([len(TAGS), *tags, len(TAGS)])
    flags = [word.quoted + 2 * bool(word.dependents("cop")) + 4 * bool(word.dependents("case")) for word in words]
    place = np.full(len(words), min(sentence.number, 3))
    features = np.array([tags, around[:-2], around[2:], tags[heads], relations, kinds, place, flags]).T + _WORD_OFFSETS
    eventness = np.array([word.eventness for word in words], dtype=np.float32)
    return Shape(features, traits, eventness, heads, paths.astype(np.int16), edges.astype(np.int16))


def _traits(word: Word, sentence: Sentence) -> Traits:
    # Without a grammar every word is an X.
    ending = word.lemma if word.tag in ("NOUN", "X") else ""
    texts = (word.form, word.lemma, ending[-3:], ending[-5:], min(word.forms("case", "mark"), default=""))
    return Traits(
        _TAG[word.tag],
        _RELATION[word.relation],
        KINDS.index(word.kind) if word.is_noun else 0,
        min(sentence.number, _LAST_PLACE),
        word.is_noun,
        *(crc32(text.encode()) for text in texts),
    )
