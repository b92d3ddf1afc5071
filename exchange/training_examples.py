"""Examples for two tasks from the ContextRL paper: pairs of events, and an event's arguments within its context."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

import msgspec

from corpus.record import Event, Record, Span
from corpus.scope import scopes
from exchange.losses import Losses

Json = dict[str, Any]

# Examples repeat their context, so one huge document would hold up the whole export.
MAX_PAIRED_EVENTS = 1_000
MAX_CONTEXT_CHARACTERS = 500_000_000
_TOO_MUCH_CONTEXT = f"versions whose examples would have over {MAX_CONTEXT_CHARACTERS:,} characters of context"
_BETWEEN_SENTENCES = " "


def write_pairs(records: Iterable[Record], losses: Losses) -> Iterator[bytes]:
    """A label is null where its layer is not finished: only then does the lack of a link mean "no"."""
    for record in records:
        has_chains, has_groups = "event_coreference" in record.layers, "complex_events" in record.layers
        if not (has_chains or has_groups):
            losses.count("versions that have finished neither event chains nor complex events", record.id)
        elif len(record.events) > MAX_PAIRED_EVENTS:
            losses.count(f"versions with more than {MAX_PAIRED_EVENTS:,} events", record.id)
        else:
            yield from _pairs(record, has_chains, has_groups, losses)


def write_arguments(records: Iterable[Record], losses: Losses) -> Iterator[bytes]:
    """The context is the scope of the event's complex event or, if it is in none, the whole document."""
    for record in records:
        if "arguments" not in record.layers:
            losses.count("versions that have not finished their arguments", record.id)
            continue
        whole = _Context(record.text, [Span(0, len(record.text))])
        contexts: dict[str, _Context] = {}
        for group, scope in zip(record.complex_events, scopes(record), strict=True):
            contexts |= dict.fromkeys(group.events, _Context(record.text, scope))
        if sum(len(contexts.get(event.id, whole).text) for event in record.events) > MAX_CONTEXT_CHARACTERS:
            losses.count(_TOO_MUCH_CONTEXT, record.id)
            continue
        mentions = {mention.id: mention for mention in record.mentions}
        for event in record.events:
            context = contexts.get(event.id, whole)
            # Given sentences need not cover the text.
            context = context if all(map(context.place, event.anchor)) else whole
            arguments = [
                {
                    "text": mention.span.of(record.text),
                    "span": context.place(mention.span),
                    "document_span": mention.span,
                    "role": mention.role,
                    "subtype": mention.subtype,
                }
                for mention in map(mentions.__getitem__, event.arguments)
            ]
            outside = sum(argument["span"] is None for argument in arguments)
            losses.count("places of arguments outside their event's context, whose span is null", record.id, outside)
            example = {
                "event": event.id,
                "context": context.text,
                "reduced": context is not whole,
                "context_spans": context.spans,
                "action": [context.place(fragment) for fragment in event.anchor],
                "arguments": arguments,
            }
            yield msgspec.json.encode(_whose(record) | example) + b"\n"


class _Context:
    """Stretches of a text, put one after another. Those with only white space between them keep it."""

    def __init__(self, text: str, spans: list[Span]) -> None:
        self.spans: list[Span] = []
        for span in spans:
            if self.spans and not text[self.spans[-1].end : span.start].strip():
                self.spans[-1] = Span(self.spans[-1].start, max(self.spans[-1].end, span.end))
            else:
                self.spans.append(span)
        self.text = _BETWEEN_SENTENCES.join(span.of(text) for span in self.spans)

    def place(self, span: Span) -> Span | None:
        before = 0
        for part in self.spans:
            if part.contains(span):
                return Span(span.start - part.start + before, span.end - part.start + before)
            before += part.end - part.start + len(_BETWEEN_SENTENCES)
        return None


def _pairs(record: Record, has_chains: bool, has_groups: bool, losses: Losses) -> Iterator[bytes]:
    chain = {event: members[0] for members in record.partition("event_coreference") for event in members}
    group = {event: members[0] for members in record.partition("complex_events") for event in members}
    parts = {(chain[link.source], chain[link.target]) for link in record.event_links}
    sentences = sorted(record.sentences or ())
    starts = [sentence.start for sentence in sentences]
    events = sorted(record.events, key=lambda event: event.anchor)
    described, size = {}, 0
    for event in events:
        described[event.id] = msgspec.Raw(msgspec.json.encode(_event(record, event, sentences, starts)))
        if (size := size + len(events) * len(described[event.id])) > MAX_CONTEXT_CHARACTERS:
            losses.count(_TOO_MUCH_CONTEXT, record.id)
            return
    whose = _whose(record)
    for one, other in combinations(described, 2):
        ends = chain[one], chain[other]
        relation = "part_of" if ends in parts else "has_part" if ends[::-1] in parts else "none"
        labels = {
            "same_complex_event": group[one] == group[other] if has_groups else None,
            "relation": ("coreference" if ends[0] == ends[1] else relation) if has_chains else None,
        }
        yield msgspec.json.encode(whose | {"first": described[one], "second": described[other]} | labels) + b"\n"


def _event(record: Record, event: Event, sentences: list[Span], starts: list[int]) -> Json:
    first, last = min(event.anchor).start, max(span.end for span in event.anchor)
    index = max(bisect_right(starts, first) - 1, 0)
    around = [Span(first, last), *sentences[index : bisect_left(starts, last)]]
    start, end = min(around).start, max(span.end for span in around)
    return {
        "id": event.id,
        "sentence": record.text[start:end],
        "sentence_number": index,
        "sentence_start": start,
        "action": [[span.start - start, span.end - start] for span in event.anchor],
    }


def _whose(record: Record) -> Json:
    return {"document": record.id, "cluster": record.cluster, "annotator": record.annotator, "split": record.split}
