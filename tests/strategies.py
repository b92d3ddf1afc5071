"""Generated records that use the whole scheme, with the characters that shift offsets."""

from dataclasses import replace
from typing import get_args

from hypothesis import strategies as st

from corpus import record as r

WORDS = ["De", "politie", "sloot", "brug", "af", "café", "cafe\u0301", "ĳs", "e\u00adva\u00adcueerde", "<b>", "&amp;"]
WORDS += ["🎉", "👨\u200d👩\u200d👧", "🇳🇱", "𠮷田", "=1+1", "\\u0000", '"', "."]
GAPS = [" ", " ", " ", "  ", "\u00a0", "\t", "\n", "\r\n", "\r\n\r\n", "\u2028", ". "]

texts = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)), min_size=2, max_size=25).map(
    lambda pairs: "".join(word + gap for word, gap in pairs)
)
labels = st.none() | st.sampled_from(["", "Afsluiting van de brug", "🎉 <i>feest</i>\r\n", "=SOM(A1)"])
extras = st.none() | st.dictionaries(
    st.sampled_from(["extra", "opmerking", "🎉"]),
    st.sampled_from([None, 1, 1e22, 10**25, "tekst", [1, {"b": 1.0, "a": None}], {}]),
    min_size=1,
)
origins = st.sampled_from(["manual", "accepted", "edited"])


def values_of(literal):
    return st.none() | st.sampled_from(get_args(literal))


@st.composite
def spans(draw, within):
    start = draw(st.integers(within.start, within.end - 1))
    return r.Span(start, draw(st.integers(start + 1, within.end)))


def some_of(ids):
    return st.lists(st.sampled_from(ids), unique=True).map(tuple) if ids else st.just(())


@st.composite
def partitions(draw, ids):
    groups = {}
    for member in draw(some_of(ids)):
        groups.setdefault(draw(st.integers(0, 2)), []).append(member)
    return [tuple(group) for group in groups.values()]


@st.composite
def links(draw, ids, chains, types):
    """From an earlier chain to a later one, so never a cycle."""
    chained = {member for chain in chains for member in chain}
    groups = [*chains, *((member,) for member in ids if member not in chained)]
    pairs = [(one[-1], other[0]) for place, one in enumerate(groups) for other in groups[place + 1 :]]
    chosen = draw(some_of(pairs))[:3]
    return tuple(r.Link(*pair, draw(st.sampled_from(types)), draw(origins), extra=draw(extras)) for pair in chosen)


@st.composite
def events(draw, key, whole, mention_ids):
    span = draw(spans(whole))
    edges = sorted(draw(st.sets(st.integers(span.start, span.end), max_size=4)))
    return r.Event(
        key,
        span,
        action=tuple(map(r.Span, edges[::2], edges[1::2])),
        prominence=draw(values_of(r.Prominence)),
        sentiment=draw(values_of(r.Sentiment)),
        realis=draw(values_of(r.Realis)),
        arguments=draw(some_of(mention_ids)),
        origin=draw(origins),
        score=draw(st.sampled_from([None, 0.1])),
        extra=draw(extras),
    )


@st.composite
def mentions(draw, key, whole, all_events):
    role = draw(values_of(r.Role))
    subtype = draw(st.sampled_from([None, *r.SUBTYPES[role]])) if role else None
    event = draw(st.sampled_from([None, None, None, *all_events[:2]]))
    span = event.span if event else draw(spans(whole))
    return r.Mention(key, span, role, subtype, event and event.id, draw(origins), extra=draw(extras))


@st.composite
def records(draw, key="a1"):
    """A valid record in a cluster of its own."""
    text = draw(texts)
    whole = r.Span(0, len(text))
    event_ids = [f"e{number}" for number in range(draw(st.integers(0, 5)))]
    mention_ids = [f"m{number}" for number in range(draw(st.integers(0, 5)))]
    all_events = [draw(events(event, whole, mention_ids)) for event in event_ids]
    entity_chains, event_chains = draw(partitions(mention_ids)), draw(partitions(event_ids))
    concepts = [r.Concept("c0", draw(labels))]
    for number in range(1, 4):
        parent = draw(st.sampled_from([None, *(concept.id for concept in concepts)]))
        concepts.append(r.Concept(f"c{number}", draw(labels), draw(labels), parent, draw(extras)))
    record = r.Record(
        text,
        id=key,
        title=draw(labels),
        source=draw(labels),
        url=draw(st.sampled_from([None, "https://example.org/brug?a=1&b=2"])),
        published=draw(st.sampled_from([None, "2026-03-02", "2026-03-02T09:30:00+01:00"])),
        language=draw(st.sampled_from([None, "nl"])),
        cluster=f"verhaal {key}",
        sentences=(whole,),
        names=tuple(r.Name(span, "per", draw(extras)) for span in draw(st.lists(spans(whole), max_size=2))),
        annotator=draw(st.sampled_from(["curated", "noor"])),
        layers=draw(some_of(r.LAYERS)),
        events=tuple(all_events),
        mentions=tuple(draw(mentions(mention, whole, all_events)) for mention in mention_ids),
        entity_chains=tuple(r.EntityChain(chain, draw(origins), extra=draw(extras)) for chain in entity_chains),
        entity_links=draw(links(mention_ids, entity_chains, get_args(r.LinkType))),
        event_chains=tuple(
            r.EventChain(chain, draw(st.sampled_from([None, f"c{place}"])), draw(origins))
            for place, chain in enumerate(event_chains)
        ),
        event_links=draw(links(event_ids, event_chains, ["part_whole"])),
        complex_events=tuple(r.ComplexEvent(group, draw(labels)) for group in draw(partitions(event_ids))),
        concepts=tuple(concepts),
        split=draw(values_of(r.Split)),
        blind=draw(st.sampled_from([None, True, False])),
        approved=draw(st.booleans()),
        duplicate_of=draw(st.sampled_from([None, "elders"])),
        extra=draw(extras),
    )
    notes = draw(st.lists(st.none() | spans(whole), max_size=2))
    return replace(record, notes=tuple(r.Note(f"n{place}", "Is dit een event?", at) for place, at in enumerate(notes)))
