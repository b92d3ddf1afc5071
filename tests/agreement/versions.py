"""Two people's versions of a small story."""

import json

from annotation_server.demo_project import ARTICLES
from corpus.record import LAYERS
from corpus.record_json import record_from_json
from tests.records import span_of

TEXT = "De politie sloot maandag de brug af. De afsluiting duurt een week. Ze hindert het verkeer op de brug."
SEQUEL = "De brug ging dinsdag weer open. De sluiting was korter dan gevreesd."


def event(key, extent, *action, text=TEXT, **fields):
    span = span_of(text, extent)
    fragments = [list(span_of(text, words, span.start)) for words in action]
    values = {"prominence": "main", "sentiment": "neutral", "realis": "positive"}
    return {"id": key, "span": list(span), "action": fragments} | values | fields


def mention(key, words, role="nonhuman", subtype="nominal", after=0):
    return {"id": key, "span": list(span_of(TEXT, words, after)), "role": role, "subtype": subtype}


CLOSING = event("e1", "De politie sloot maandag de brug af", "sloot", "af", arguments=["m1", "m2", "m3"])
CLOSURE = event("e2", "De afsluiting", "afsluiting", prominence="background")
HINDERING = event("e3", "Ze hindert het verkeer op de brug", "hindert", sentiment="negative", arguments=["m4"])
MENTIONS = [
    mention("m1", "De politie", "human"),
    mention("m2", "maandag", "time", None),
    mention("m3", "de brug"),
    mention("m4", "de brug", after=60),
]
CONCEPTS = [{"id": "dicht", "label": "Afsluiting"}, {"id": "hinder", "label": "Hinder"}]


def version(annotator, **changes):
    return {
        "id": "a1",
        "cluster": "brug",
        "text": TEXT,
        "annotator": annotator,
        "layers": list(LAYERS),
        "events": [CLOSING, CLOSURE, HINDERING],
        "mentions": MENTIONS,
        "entity_chains": [{"mentions": ["m3", "m4"]}],
        "event_chains": [{"events": ["e1", "e2"], "concept": "dicht"}, {"events": ["e3"], "concept": "hinder"}],
        "concepts": CONCEPTS,
    } | changes


def sequel(annotator, concept="dicht"):
    return {
        "id": "a2",
        "cluster": "brug",
        "text": SEQUEL,
        "annotator": annotator,
        "layers": list(LAYERS),
        "events": [event("e1", "De sluiting", "sluiting", text=SEQUEL)],
        "event_chains": [{"events": ["e1"], "concept": concept}],
        "concepts": [{"id": concept, "label": "Afsluiting" if concept == "dicht" else "Korte sluiting"}],
    }


def demo_versions():
    lines = map(json.loads, ARTICLES.read_text().splitlines())
    return [line for line in lines if line.get("annotator", "curated") != "curated"]


def meaning(data):
    """What a record says, whatever its ids and order. Concepts are left out."""
    record = record_from_json(data) if isinstance(data, dict) else data
    events = {each.id: (each.span, each.action) for each in record.events}
    mentions = {each.id: (each.span, each.role, each.subtype, events.get(each.event)) for each in record.mentions}

    def groups(layer, items):
        return {member: frozenset(map(items.get, group)) for group in record.partition(layer) for member in group}

    entities, chains = groups("entity_coreference", mentions), groups("event_coreference", events)
    return {
        "events": {
            (
                events[each.id],
                each.prominence,
                each.sentiment,
                each.realis,
                frozenset(map(mentions.get, each.arguments)),
            )
            for each in record.events
        },
        "entities": set(entities.values()),
        "chains": set(chains.values()),
        "complex_events": set(groups("complex_events", events).values()),
        "entity_links": {(entities[link.source], entities[link.target], link.type) for link in record.entity_links},
        "event_links": {(chains[link.source], chains[link.target]) for link in record.event_links},
    }
