"""Finding the words that carry events. The extent head and the action head each do so, by their own lights."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from corpus.record import Event
from ml.core.spans.answering import AnsweringHead
from ml.core.spans.guidelines.extents import EVENTS, Verdict, verdicts
from ml.core.spans.locating import Place, anchor_of
from ml.core.spans.questions import Lesson, Question, Task
from ml.core.spans.syntax.analysis import Sentence

ANCHOR_TASK = {"anchor": Task(2, {int(verdict): 1 for verdict in EVENTS})}


@lru_cache(maxsize=512)
def verdicts_of(sentence: Sentence) -> list[Verdict]:
    return verdicts(sentence)


def _question(sentence: Sentence) -> Question:
    return Question("anchor", sentence, None, sentence.words, verdicts_of(sentence))


def anchor_lessons(events: Sequence[Event], sentences: Sequence[Sentence]) -> Iterator[Lesson]:
    anchors = {place.word for event in events if (place := anchor_of(event, sentences))}
    return (Lesson.of_selection(_question(sentence), anchors) for sentence in sentences)


def find_anchors(head: AnsweringHead, sentences: Sequence[Sentence], threshold: float) -> dict[Place, float]:
    return {
        Place(sentence, word): score
        for sentence, answer in zip(sentences, head.answer([_question(each) for each in sentences]), strict=True)
        for word, score in zip(sentence.words, answer[:, 1].tolist(), strict=True)
        if score >= threshold
    }
