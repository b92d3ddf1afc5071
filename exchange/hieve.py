"""HiEve's tsvx: one article, its events, and a label for every pair of them."""

from collections.abc import Iterator

from corpus.record import Record, Span
from exchange.layers.found import Layered, Mark, Relation, Slot, check_size
from exchange.layers.graphs import components
from exchange.sources import FoundLayers, Source

# Above this many parents and grandparents of one event, finding the direct ones would take too long.
_MOST_ANCESTORS = 100


def read(source: Source) -> Iterator[FoundLayers]:
    lines = ((number, line.rstrip("\r\n")) for number, line in source.lines())
    label, _, text = next(lines, (1, ""))[1].partition("\t")
    if label != "Text":
        raise source.refuse(1, "expected `Text`, a tab and the article")
    events: dict[str, Mark] = {}
    relations: list[Relation] = []
    wholes: dict[str, dict[str, None]] = {}
    pairs = 0
    for number, line in lines:
        check_size(marks=len(events) + pairs)
        match line.rstrip(" ").split("\t"):
            case ["Event", key, word, kind, start, *_] if start.isdecimal() and len(start) < 10 and key not in events:
                span = Span(int(start), int(start) + len(word))
                if span.of(text) != word:
                    raise source.refuse(number, f"the text does not have {word!r} at {start}")
                events[key] = Mark("Event", (span,), [("type", kind)], usual="action")
            case ["Relation", first, second, kind, *_] if first in events and second in events:
                if kind in ("SubSuper", "SuperSub"):
                    part, whole = (first, second) if kind == "SubSuper" else (second, first)
                    wholes.setdefault(part, {})[whole] = None
                elif kind != "NoRel":
                    relations.append(Relation(kind, events[first], events[second]))
                pairs += kind != "NoRel"
            case _ if line.strip():
                raise source.refuse(number, "expected a new Event, or a Relation between two that are listed above it")
    for part, above in wholes.items():
        # The file lists grandparents as parents too.
        near = list(above)[:_MOST_ANCESTORS]
        direct = (whole for whole in above if not any(whole in wholes.get(other, ()) for other in near))
        relations += (Relation("Subevent", events[part], events[whole]) for whole in direct)
    marks = list(events.values())
    for group in components(events, ((part, whole) for part, above in wholes.items() for whole in above)):
        if len(group) > 1:
            members = [Slot("members", None, events[key]) for key in group]
            marks.append(Mark("ComplexEvent", events[group[0]].spans, slots=members))
    finished = ("actions", "event_coreference", "complex_events")
    yield FoundLayers(Layered(Record(text, id=source.stem), marks, relations, finished), source.name)  # type: ignore[arg-type]
