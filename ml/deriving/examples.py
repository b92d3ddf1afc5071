"""Reading the model-labelled training sentences, which are marked up in place."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from corpus.record import Event, Record, Span

_SENTIMENTS: dict[str, Any] = {"+": "positive", "-": "negative", "=": "neutral", "!": "conflict"}
_PIECE = re.compile(r"\[|\]([-+=!])(\??)|\*([^*]+)\*|[^][*]+")


def read_examples(path: Path) -> Iterator[Record]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return (marked_up(line) for line in lines if line and not line.startswith("#"))


def marked_up(line: str) -> Record:
    """An extent is in brackets and its action in stars. Its sentiment follows, and then ? if its realis is negative."""
    text = ""
    open_events: list[Event] = []
    events = []
    for piece in _PIECE.finditer(line):
        sentiment, doubt, action = piece.groups()
        if piece[0] == "[":
            open_events.append(Event(f"e{piece.start()}", Span(len(text), len(text))))
        elif sentiment:
            event = open_events.pop()
            span = Span(event.span.start, len(text))
            events.append(
                replace(event, span=span, sentiment=_SENTIMENTS[sentiment], realis="negative" if doubt else "positive")
            )
        elif action:
            parts = (*open_events[-1].action, Span(len(text), len(text) + len(action)))
            open_events[-1] = replace(open_events[-1], action=parts)
            text += action
        else:
            text += piece[0]
    return Record(text, language="nl", layers=("extents", "actions", "sentiment", "realis"), events=tuple(events))
