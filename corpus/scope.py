"""The scope of a complex event: the sentences of its actions."""

from bisect import bisect_left, bisect_right

from corpus.record import Record, Span


def scopes(record: Record) -> list[list[Span]]:
    """One list of sentences for each of the record's complex events."""
    sentences = sorted(record.sentences or ())
    starts = [sentence.start for sentence in sentences]
    anchors = {event.id: event.anchor for event in record.events}

    def sentences_of(span: Span) -> list[Span]:
        candidates = sentences[max(bisect_right(starts, span.start) - 1, 0) : bisect_left(starts, span.end)]
        return [sentence for sentence in candidates if sentence.overlaps(span)]

    return [
        sorted({sentence for event in group.events for span in anchors[event] for sentence in sentences_of(span)})
        for group in record.complex_events
    ]
