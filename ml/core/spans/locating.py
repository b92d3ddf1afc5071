"""From annotated spans to the words that head them."""

from collections.abc import Sequence
from typing import NamedTuple

from corpus.record import Event, Span
from ml.core.spans.guidelines.verbs import helped_verb, is_verb
from ml.core.spans.syntax.analysis import Sentence, once_per_sentence, sentence_at
from ml.core.spans.syntax.tree import Word


class Place(NamedTuple):
    sentence: Sentence
    word: Word


def top_word(words: Sequence[Word]) -> Word:
    """The one that most of the others hang from. Without a tree, that comes down to the longest."""
    inside = set(words)
    tops = [word for word in words if word.head not in inside]
    return max(tops, key=lambda word: (len(inside.intersection(word.subtree())), word.tag != "PUNCT", len(word.form)))


def anchor_of(event: Event, sentences: Sequence[Sentence]) -> Place | None:
    """The word that carries the event: the main verb of its action, or of its extent while it has none."""
    if (sentence := sentence_at(sentences, event.anchor[0])) is None:
        return None
    return Place(sentence, _anchor(sentence, event.anchor, bool(event.action)))


@once_per_sentence
def _anchor(sentence: Sentence, spans: tuple[Span, ...], is_action: bool) -> Word:
    words = sentence.within(*spans)
    word = top_word([word for word in words if is_verb(word)] or words) if is_action else top_word(words)
    while (helped := helped_verb(word)) and helped in words:
        word = helped
    return word
