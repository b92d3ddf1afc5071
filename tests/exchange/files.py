"""Reading and writing without a database, and records in a form that does not depend on ids."""

import io
from collections import Counter
from contextlib import nullcontext
from zipfile import ZIP_DEFLATED, ZipFile

from corpus.record import Record
from exchange.archives import Entry, Folder
from exchange.formats import WRITERS
from exchange.layers.mapping import LayerMapping, MappingRule
from exchange.losses import Losses
from exchange.sources import Reading, ReadOptions
from exchange.walking import read_files, read_path


def mapping(rules, finished=None):
    """From {"Layer/feature/tag": meaning}."""
    names = ((dict(zip(("layer", "feature", "tag"), key.split("/"), strict=False)), to) for key, to in rules.items())
    return LayerMapping(tuple(MappingRule(**name, to=to) for name, to in names), finished)


def read(files, **options):
    """The records in a path or in {name: content}, and the counts of what was left alone."""
    reading = Reading(ReadOptions(**options))
    if isinstance(files, dict):
        contents = {name: each.encode() if isinstance(each, str) else each for name, each in files.items()}
        entries = {
            name: Entry(name, name, len(each), lambda each=each: nullcontext(io.BytesIO(each)))
            for name, each in contents.items()
        }
        found = read_files(Folder("map", entries), reading, lambda share: None, name="map")
    else:
        found = read_path(files, reading, lambda share: None)
    return [each.record for each in found], {each.reason: each.count for each in reading.report.left_alone}


def write(name, records):
    losses = Losses()
    content = b"".join(WRITERS[name].write(records, losses))
    return content, {each.reason: each.count for each in losses.entries}


def there_and_back(name, records):
    content, losses = write(name, records)
    return *read({f"export{WRITERS[name].suffix}": content}), losses


def zipped(files, compression=ZIP_DEFLATED):
    with ZipFile(buffer := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def words(record: Record, items):
    return [item.span.of(record.text) for item in items]


def actions(record: Record):
    return [[fragment.of(record.text) for fragment in event.action] for event in record.events]


def chains(record: Record, layer="entity_coreference"):
    items = record.mentions if layer == "entity_coreference" else record.events
    by_id = dict(zip((item.id for item in items), words(record, items), strict=True))
    return sorted([by_id[member] for member in group.members] for group in record.groups(layer))


def meaning(record: Record):
    """All that the annotation says, with each event and mention described in place of its id."""

    def bag(items):
        return frozenset(Counter(items).items())

    own = {
        each.id: (each.span, each.action, each.prominence, each.sentiment, each.realis, each.origin)
        for each in record.events
    }
    mentions = {
        each.id: (each.span, each.role, each.subtype, each.origin, own.get(each.event)) for each in record.mentions
    }
    events = {each.id: (own[each.id], bag(mentions[key] for key in each.arguments)) for each in record.events}
    return {
        "events": Counter(events.values()),
        "mentions": Counter(mentions.values()),
        "entity chains": Counter(
            bag(map(mentions.get, each.members)) for each in record.entity_chains if len(each.members) > 1
        ),
        "event chains": Counter(
            (bag(map(events.get, each.members)), each.concept)
            for each in record.event_chains
            if len(each.members) > 1 or each.concept
        ),
        "entity links": Counter(
            (mentions[each.source], mentions[each.target], each.type) for each in record.entity_links
        ),
        "event links": Counter((events[each.source], events[each.target]) for each in record.event_links),
        "complex events": Counter(
            (bag(map(events.get, each.members)), (each.label or "").replace("\r\n", "\n"))
            for each in record.complex_events
        ),
        "notes": Counter((each.text, each.span) for each in record.notes),
    }
