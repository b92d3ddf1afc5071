"""The edges of arguments."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from corpus.dutch.function_words import PREPOSITIONS, RELATIVES, TIME_PREPOSITIONS
from corpus.record import Event, Mention, Record, Span
from workflow.hints.hint import Fix, Hint, make_hint
from workflow.hints.prose import Prose, clipped
from workflow.steps.types import DeleteMention, DetachArgument, RecordStep, UpdateMention

# "Waaronder" mostly starts a list.
_RELATIVES = "|".join(sorted(RELATIVES - {"waaronder"}))
_CLAUSE = re.compile(rf",\s+((?:(?:met|van|aan|voor|op|in|bij)\s+wie)|{_RELATIVES})\b")
_PREPOSITION_BEFORE = re.compile(rf"(?<![\w-])({'|'.join(sorted(TIME_PREPOSITIONS))})[^\S\n]*\s\Z", re.IGNORECASE)
# These start names: "Ter Apel", "Ten Boer".
_PLACE_PREPOSITIONS = PREPOSITIONS - {"ter", "ten"}


def argument_hints(record: Record, prose: Prose) -> Iterator[Hint]:
    mentions = {mention.id: mention for mention in record.mentions}
    owners: dict[str, list[str]] = defaultdict(list)
    for event in record.events:
        for argument in event.arguments:
            owners[argument].append(event.id)
    action_ends = {fragment.end for event in record.events for fragment in event.action}
    for mention in record.mentions:
        # A mention that is an event has that event's edges.
        if mention.event is None:
            for rule, word, span in _better_edges(mention, prose, action_ends):
                fix = Fix("set_span", [UpdateMention(id=mention.id, span=span)], prose.quote(span))
                ids = [mention.id]
                yield make_hint(
                    rule, mention.span, events=owners[mention.id], mentions=ids, about=ids, words=[word], fix=fix
                )
    uses = _count_uses(record)
    for event in record.events:
        arguments = [mentions[argument] for argument in event.arguments]
        yield from _across_edge(event, arguments, prose)
        for rule, mention, words in _misplaced(event, arguments, prose):
            is_needed = uses[mention.id] > 1
            step: RecordStep = DetachArgument(event.id, mention.id) if is_needed else DeleteMention(mention.id)
            fix = Fix("drop_argument", [step], words[0])
            yield make_hint(rule, mention.span, events=[event.id], mentions=[mention.id], words=words, fix=fix)


def _better_edges(mention: Mention, prose: Prose, action_ends: set[int]) -> Iterator[tuple[str, str, Span]]:
    """A rule, the word that breaks it, and the span that would not."""
    text, (start, end) = prose.text, mention.span
    if mention.role == "time":
        before = _PREPOSITION_BEFORE.search(text, max(start - 20, prose.sentence_at(start).start), start)
        # In "hield hem aan gisteren", "aan" belongs to the verb.
        if before and before.end(1) not in action_ends and not _first_word_is_preposition(mention, prose):
            yield "time_without_preposition", before[1], Span(before.start(), end)
    elif mention.role == "location" and _first_word_is_preposition(mention, prose):
        first, *rest = prose.tokens(clipped(mention.span))
        word = first.span.of(text)
        if rest and (word.islower() or first.span.start == prose.sentence_at(start).start):
            yield "place_with_preposition", word, Span(rest[0].span.start, end)
    if (clause := _CLAUSE.search(text, *clipped(mention.span))) and clause.start() > start:
        yield "argument_with_clause", clause[1], Span(start, clause.start())


def _first_word_is_preposition(mention: Mention, prose: Prose) -> bool:
    words = prose.quote(mention.span).split(None, 1)
    return bool(words) and words[0].lower() in _PLACE_PREPOSITIONS


def _misplaced(event: Event, arguments: list[Mention], prose: Prose) -> Iterator[tuple[str, Mention, list[str]]]:
    sentences = Span(prose.sentence_at(event.span.start).start, prose.sentence_at(event.span.end - 1).end)
    outer: Span | None = None
    for mention in sorted(arguments, key=lambda mention: (mention.span.start, -mention.span.end)):
        span = mention.span
        if not span.overlaps(sentences) and not span.overlaps(event.span):
            yield "argument_elsewhere", mention, [prose.quote(span)]
        elif outer and outer != span and outer.contains(span):
            yield "argument_in_argument", mention, [prose.quote(span), prose.quote(outer)]
        else:
            outer = span


def _across_edge(event: Event, arguments: list[Mention], prose: Prose) -> Iterator[Hint]:
    """What shortening an extent can leave. A mention around the whole event is the noun that it qualifies."""
    for mention in arguments:
        span = mention.span
        if span.overlaps(event.span) and not event.span.contains(span) and not span.contains(event.span):
            inside = prose.trimmed(Span(max(span.start, event.span.start), min(span.end, event.span.end)))
            fits = mention.event is None and inside.start < inside.end
            fix = Fix("set_span", [UpdateMention(id=mention.id, span=inside)], prose.quote(inside)) if fits else None
            words = [prose.quote(span)]
            yield make_hint(
                "argument_across_edge", span, events=[event.id], mentions=[mention.id], words=words, fix=fix
            )


def _count_uses(record: Record) -> Counter[str]:
    uses = Counter(argument for event in record.events for argument in event.arguments)
    uses.update(member for chain in record.entity_chains for member in chain.mentions)
    uses.update(end for link in record.entity_links for end in (link.source, link.target))
    return uses
