"""`samenloop agreement` from start to finish, over documents that two people have annotated in all layers."""

import json
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, median_ms
from benchmarks.workload import Json, record, write_jsonl
from corpus.record import LAYERS
from tests.live import samenloop

_SLIPS = 0.1


def run(quick: bool) -> list[Figure]:
    documents = 10 if quick else 1000
    with TemporaryDirectory() as home:

        def command(*arguments: object) -> str:
            done = samenloop(*arguments, "--project", "dubbel", home=home, DATABASE_URL="", REDIS_URL="")
            return str(done.stdout)

        versions = (version(number, name) for number in range(documents) for name in ("daan", "noor"))
        command("import", write_jsonl(Path(home) / "versions.jsonl", versions))
        (pair,) = json.loads(command("agreement", "--json"))["pairs"]
        assert [layer["documents"] for layer in pair["layers"].values()] == [documents] * len(LAYERS)
        took = median_ms(lambda: command("agreement", "--json"), samples=1 if quick else 3) / 1000
    return [Figure(f"Agreement over {documents:,} doubly annotated documents", took, "s", target="5 s at 1,000")]


def version(number: int, annotator: str) -> Json:
    """The workload's document with chains and concepts. A tenth of the edges, labels and links are one's own."""
    item, own = record(number), random.Random(f"{number} {annotator}")

    def groups(ids: list[str], count: int) -> dict[int, list[str]]:
        shared, found = random.Random(number), dict[int, list[str]]()
        for key in ids:
            group = shared.randrange(count)
            found.setdefault(own.randrange(count) if own.random() < _SLIPS else group, []).append(key)
        return found

    for mention in item["mentions"]:
        start, end = mention["span"]
        mention["span"] = [start, end + (own.random() < _SLIPS and end < len(item["text"]))]
    for event in item["events"]:
        event["sentiment"] = "conflict" if own.random() < _SLIPS else event["sentiment"]
    events, mentions = ([each["id"] for each in item[part]] for part in ("events", "mentions"))
    chains = groups(events, 20)
    return item | {
        "annotator": annotator,
        "layers": LAYERS,
        "entity_chains": [{"mentions": ids} for ids in groups(mentions, 25).values() if len(ids) > 1],
        "event_chains": [{"events": ids, "concept": f"c{concept}"} for concept, ids in chains.items()],
        "complex_events": [{"events": ids} for ids in groups(events, 6).values() if len(ids) > 1],
        "concepts": [{"id": f"c{concept}", "label": f"Concept {concept}"} for concept in chains],
    }
