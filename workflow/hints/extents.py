"""Where an event starts and stops, and whether it should be marked at all."""

import re
from collections import defaultdict
from collections.abc import Iterator

from corpus.dutch.function_words import COORDINATORS, RELATIVES, SUBORDINATORS
from corpus.dutch.verbs import COPULAS, REPORTING, REPORTING_PAIRS, WISHES
from corpus.record import Event, Record, Span
from workflow.hints.hint import Fix, Hint, make_hint
from workflow.hints.prose import Prose
from workflow.steps.types import DeleteEvent, UpdateEvent

_CLOSING = ".!?…,;:"
# "Zijn" is more often "his".
_NO_EVENT_VERBS = (COPULAS | WISHES | REPORTING) - {"zijn"}
_CLAUSE_OPENERS = COORDINATORS | SUBORDINATORS | RELATIVES | {"om", "zoals"}
_ABBREVIATION = re.compile(r"(?:\b[A-Z]|\.[a-z]|\b(?:enz|etc|jl|[Jj]r|[Ss]r|Inc|Ltd|Co|Chr))\.\Z")
_SHORTEST_SPEECH = 3


def extent_hints(record: Record, prose: Prose) -> Iterator[Hint]:
    outside_speech: dict[Span, list[Event]] = defaultdict(list)
    for event in record.events:
        if _is_quoted(event, prose):
            yield make_hint("in_quotation", event.span, events=[event.id], fix=deletion(event))
            continue
        span = prose.trimmed(event.span)
        if span.start >= span.end:
            continue
        sentence = prose.sentence_at(span.start)
        if sentence != prose.sentence_at(span.end - 1):
            yield _across_sentences(event, prose)
            continue
        outside_speech[sentence].append(event)
        if hint := _closing_punctuation(event, prose):
            yield hint
    if _has_extents(record):
        for sentence, events in outside_speech.items():
            if _main_clause_is_unmarked(sentence, events, prose):
                for event in events:
                    yield make_hint("main_clause_no_event", event.span, events=[event.id], fix=deletion(event))


def deletion(event: Event) -> Fix:
    return Fix("delete_event", [DeleteEvent(id=event.id)])


def _has_extents(record: Record) -> bool:
    """Corpora that mark only actions give each event the hull of its action."""
    is_reopened = any(reopened.layer == "extents" for reopened in record.reopened)
    return "extents" in record.layers or "actions" not in record.layers or is_reopened


def _is_quoted(event: Event, prose: Prose) -> bool:
    quotation = prose.quotation_around(event.anchor[0])
    # A word or two in quotation marks is a name or a raised eyebrow, not speech.
    return quotation is not None and len(prose.quote(quotation).split()) >= _SHORTEST_SPEECH


def _closing_punctuation(event: Event, prose: Prose) -> Hint | None:
    end = prose.trimmed(event.span).end
    span = prose.trimmed(event.span, _CLOSING)
    if span.end == end or span.start >= span.end:
        return None
    if _ABBREVIATION.search(prose.text, max(span.start, end - 8), end):
        return None
    fix = Fix("drop_punctuation", [_resize(event, span)])
    return make_hint("closing_punctuation", Span(span.end, end), events=[event.id], fix=fix)


def _across_sentences(event: Event, prose: Prose) -> Hint:
    whole = prose.trimmed(event.span)
    sentence = prose.sentence_at(event.action[0].start if event.action else whole.start)
    span = prose.trimmed(Span(max(whole.start, sentence.start), min(whole.end, sentence.end)), _CLOSING)
    fits = span.start < span.end and all(span.contains(fragment) for fragment in event.action)
    fix = Fix("keep_sentence", [_resize(event, span)], prose.quote(span)) if fits else None
    return make_hint("across_sentences", event.span, events=[event.id], fix=fix)


def _resize(event: Event, span: Span) -> UpdateEvent:
    if all(span.contains(fragment) for fragment in event.action):
        return UpdateEvent(id=event.id, span=span)
    action = [
        Span(max(part.start, span.start), min(part.end, span.end)) for part in event.action if part.overlaps(span)
    ]
    return UpdateEvent(id=event.id, span=span, action=tuple(action))


def _main_clause_is_unmarked(sentence: Span, events: list[Event], prose: Prose) -> bool:
    """Judged by what the events leave over: a verb that makes no event, or the greater part of the clause."""
    covered, position = 0, sentence.start
    left_over: list[str] = []
    for start, end in [*sorted(event.span for event in events), Span(sentence.end, sentence.end)]:
        if start > position + 1:
            left_over += _main_clause_words(Span(position, start), prose)
        covered += max(end - max(start, position), 0)
        position = max(position, end)
    forms = set(left_over)
    if forms & _NO_EVENT_VERBS or any(verb in forms and second in forms for verb, second in REPORTING_PAIRS):
        return True
    # A headline often has no verb, and so no main clause: "Drie gewonden bij [botsing]".
    return sentence != prose.headline and sum(len(form) + 1 for form in left_over) > covered


def _main_clause_words(gap: Span, prose: Prose) -> list[str]:
    """Without the clauses that hang on the marked one or stand beside it."""
    pieces: list[list[str]] = [[]]
    for token in prose.tokens(gap):
        if token.form in (":", ";"):
            pieces[-1].append("en")
            pieces.append(["en"])
        elif token.form == ",":
            pieces.append([])
        elif token.form[:1].isalnum() and not prose.quotation_around(token.span):
            pieces[-1].append(token.form)
    pieces = [piece for piece in pieces if piece]
    if pieces and pieces[-1][-1] in COORDINATORS - {"of"}:
        return []
    starts_sentence = gap.start == prose.sentence_at(gap.start).start
    return [
        form
        for index, piece in enumerate(pieces)
        if piece[0] not in (SUBORDINATORS - {"dat"} if starts_sentence and not index else _CLAUSE_OPENERS)
        for form in piece
    ]
