"""ENCORE annotation for a passage of the treebank: the guidelines' rules, applied to its gold trees."""

from collections.abc import Sequence
from dataclasses import replace

from corpus.record import Event, Layer, Record, Span
from ml.core.spans.actions import fragments
from ml.core.spans.arguments import Argument, Mentions
from ml.core.spans.guidelines.arguments import Label, argument_stretch, arguments
from ml.core.spans.guidelines.extents import EVENTS, extent, verdicts
from ml.core.spans.guidelines.verbs import SUBJECTS, action_words, is_verb
from ml.core.spans.items import free_id, hull
from ml.core.spans.syntax.analysis import Sentence
from ml.core.spans.syntax.tree import VERBS, Word

_LAYERS: tuple[Layer, ...] = ("extents", "actions", "arguments")


def by_the_guidelines(record: Record, sentences: Sequence[Sentence]) -> Record:
    events: dict[str, Event] = {}
    mentions = Mentions((), ())
    for sentence in sentences:
        for word, verdict in zip(sentence.words, verdicts(sentence), strict=True):
            if verdict not in EVENTS:
                continue
            span = sentence.stretch(*extent(word, sentence))
            action = fragments({part for part in action_words(word) if span.contains(part.span)})
            found = (
                Argument(sentence.stretch(*argument_stretch(head, label.role, sentence)), label)
                for head, label in arguments(word).items()
            )
            name = free_id("e", span, events)
            events[name] = Event(name, span, action, arguments=tuple({mentions.of(each).id: 0 for each in found}))
    return replace(record, layers=_LAYERS, events=tuple(events.values()), mentions=tuple(mentions.by_id.values()))


def subjects_and_objects(record: Record, sentences: Sequence[Sentence]) -> Record:
    """Every verb with the whole subtrees of its subject and object, as the treebank has them and by no rule of ours."""
    events = []
    mentions = Mentions((), ())
    for verb in (word for sentence in sentences for word in sentence.words if word.tag in VERBS and is_verb(word)):
        found = (Argument(_subtree(head), Label("nonhuman")) for head in verb.dependents(*SUBJECTS, "obj"))
        action = fragments([verb, *verb.dependents("compound:prt")])
        names = tuple(mentions.of(each).id for each in found)
        events.append(Event(f"e{verb.span.start}", hull(action), action, arguments=names))
    return replace(record, layers=_LAYERS[1:], events=tuple(events), mentions=tuple(mentions.by_id.values()))


def _subtree(head: Word) -> Span:
    return hull(word.span for word in head.subtree() if word.tag != "PUNCT" or word is head)
