"""The same synthetic annotated documents for Samenloop and for Label Studio.

A document has 15 sentences of 26 words. Each sentence is an event with an action, three properties and two or
three arguments: 15 events and 35 mentions.
"""

import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

_VOCABULARY = """de het een van in op met voor naar door over bij na tegen politie brug raad gemeente minister bewoners
schip haven storm rechter fabriek school maandag vrijdag gisteren nieuwe grote eerste twee sloot opende besliste meldde
redde verloor bouwde onderzoek verkeer schade plan akkoord staking wedstrijd ziekenhuis brandweer"""
_WORDS = _VOCABULARY.split()
_ROLES = [("human", "nominal", "Human"), ("time", None, "Time"), ("location", None, "Location")]
_LAYERS = ["extents", "actions", "prominence", "sentiment", "realis", "arguments"]

LABEL_CONFIG = """<View>
  <Labels name="span" toName="text"><Label value="Event"/><Label value="Action"/>
    <Label value="Time"/><Label value="Location"/><Label value="Human"/><Label value="NonHuman"/></Labels>
  <Text name="text" value="$text" granularity="word"/>
  <View visibleWhen="region-selected" whenTagName="span" whenLabelValue="Event">
    <Choices name="prominence" toName="text" perRegion="true" showInline="true">
      <Choice value="main"/><Choice value="background"/></Choices>
    <Choices name="sentiment" toName="text" perRegion="true" showInline="true">
      <Choice value="positive"/><Choice value="negative"/><Choice value="neutral"/><Choice value="conflict"/></Choices>
    <Choices name="realis" toName="text" perRegion="true" showInline="true">
      <Choice value="positive"/><Choice value="negative"/></Choices>
  </View>
  <Relations><Relation value="action"/><Relation value="argument"/><Relation value="coreference"/></Relations>
</View>"""


def record(number: int, *, scale: int = 1) -> Json:
    """`scale` times the usual length."""
    chance = random.Random(number)
    text = ""
    events: list[Json] = []
    mentions: list[Json] = []
    for place in range(15 * scale):
        words = chance.choices(_WORDS, k=26)
        words[0] = words[0].capitalize()
        starts = [len(text)]
        for word in words:
            starts.append(starts[-1] + len(word) + 1)
        arguments = []
        for index, (role, subtype, _) in enumerate(_ROLES[: 3 if place % 3 == 0 else 2]):
            arguments.append(f"m{len(mentions)}")
            span = [starts[6 * index], starts[6 * index + 2] - 1]
            mentions.append({"id": arguments[-1], "span": span, "role": role, "subtype": subtype})
        events.append(
            {
                "id": f"e{place}",
                "span": [starts[0], starts[-1] - 1],
                "action": [[starts[3], starts[4] - 1]],
                "prominence": "background" if place else "main",
                "sentiment": chance.choice(["positive", "negative", "neutral"]),
                "realis": "positive",
                "arguments": arguments,
            }
        )
        text += " ".join(words) + (".\n\n" if place % 3 == 2 else ". ")
    document = {"id": f"d{number}", "title": f"Bericht {number}", "text": text.rstrip(), "cluster": f"c{number // 10}"}
    return document | {"layers": _LAYERS, "events": events, "mentions": mentions}


def records(count: int) -> Iterator[Json]:
    return map(record, range(count))


def write_jsonl(path: Path, items: Iterable[Json]) -> Path:
    with path.open("w") as file:
        file.writelines(json.dumps(item) + "\n" for item in items)
    return path


def as_task(item: Json) -> Json:
    """The record as a Label Studio task."""
    role_labels = {role: label for role, _, label in _ROLES}

    def result(key: str, span: list[int], source: str, kind: str, value: str) -> Json:
        fields = {"start": span[0], "end": span[1], "text": item["text"][span[0] : span[1]], kind: [value]}
        return {"id": key, "type": kind, "from_name": source, "to_name": "text", "value": fields}

    def relation(source: str, target: str, label: str) -> Json:
        return {"type": "relation", "from_id": source, "to_id": target, "direction": "right", "labels": [label]}

    results = [
        result(each["id"], each["span"], "span", "labels", role_labels[each["role"]]) for each in item["mentions"]
    ]
    for event in item["events"]:
        key, span = event["id"], event["span"]
        results.append(result(key, span, "span", "labels", "Event"))
        results += [result(key, span, name, "choices", event[name]) for name in ("prominence", "sentiment", "realis")]
        results += [
            result(f"a{key}", event["action"][0], "span", "labels", "Action"),
            relation(key, f"a{key}", "action"),
        ]
        results += [relation(key, argument, "argument") for argument in event["arguments"]]
    return {"data": {"text": item["text"]}, "annotations": [{"result": results}]}
