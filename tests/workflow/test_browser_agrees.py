"""The editor shows a step before the server has taken it, so the two must agree on every one."""

import json
import subprocess
from itertools import count
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from corpus import record as r
from corpus.errors import UserError
from corpus.record_json import record_to_json
from corpus.validation import validate_annotation
from events.models import Annotation
from tests.editing import editors, step
from tests.strategies import records
from workflow.steps import types
from workflow.steps.apply import apply_step
from workflow.steps.patches import Part
from workflow.suggestions import Proposal

ROLLDOWN = Path(__file__).parents[2] / "frontend/node_modules/.bin/rolldown"
PARTS = [part for part in get_args(Part) if part != "concepts"]
STEPS_IN_A_RUN = 40
STEPS_IN_A_LONG_RUN = 300
_numbers = count()


@pytest.fixture(scope="module")
def in_browser(tmp_path_factory):
    bundle = tmp_path_factory.mktemp("reducer") / "replay.mjs"
    source = Path(__file__).with_name("replay.mjs")
    subprocess.run([ROLLDOWN, source, "--platform", "node", "--file", bundle], check=True, capture_output=True)
    with subprocess.Popen(["node", bundle], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:

        def replay(**job):
            print(json.dumps(job), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline(), parse_int=float)

        yield replay


def annotation_in(record):
    """As JavaScript holds it: all numbers are floats, and a scope is worked out when it is shown."""
    parts = json.loads(json.dumps({part: record[part] for part in PARTS}), parse_int=float)
    for complex_event in parts["complex_events"]:
        del complex_event["scope"]
    return parts


class Steps:
    """Steps of every kind about what the record holds. Some are bound to be refused."""

    def __init__(self, chance, record, suggestions):
        self.pick, self.chance, self.record, self.suggestions = chance.choice, chance, record, suggestions

    def id_of(self, part):
        ids = [item["id"] for item in self.record[part]]
        return self.pick(ids) if ids and self.chance.random() < 0.97 else "nergens"

    def span(self):
        start = self.chance.randrange(len(self.record["text"]))
        return [start, self.chance.randint(start + 1, len(self.record["text"]) + 1)]

    def some(self, **fields):
        return {name: value for name, value in fields.items() if self.chance.random() < 0.4}

    def event_fields(self, span):
        values = {"prominence": r.Prominence, "sentiment": r.Sentiment, "realis": r.Realis}
        action = self.pick([None, [], [span], [[span[1] - 1, span[1]], [span[0], span[0] + 1]], [self.span()]])
        return self.some(action=action, **{name: self.pick([None, *get_args(kind)]) for name, kind in values.items()})

    def mention_fields(self):
        role = self.pick([None, *r.SUBTYPES])
        subtype = self.pick([None, "nominal", *r.SUBTYPES.get(role, ())])
        return self.some(role=role, subtype=subtype, event=self.pick([None, self.id_of("events")]))

    def simple(self):
        event, mention, span, new = self.id_of("events"), self.id_of("mentions"), self.span(), f"x{next(_numbers)}"
        own_span = next((each["span"] for each in self.record["events"] if each["id"] == event), span)
        layer, link_layer = self.pick(list(r.GROUP_PARTS)), self.pick(get_args(types.LinkLayer))
        part, link_part = ("mentions" if each == "entity_coreference" else "events" for each in (layer, link_layer))
        members = [self.id_of(part) for _ in range(self.chance.randint(1, 3))]
        ends = {"layer": link_layer, "source": self.id_of(link_part), "target": self.id_of(link_part)}
        note = self.pick([new, self.id_of("notes")])
        return self.pick(
            [
                *2 * [step("add_event", id=self.pick([new, new, new, event]), span=span, **self.event_fields(span))],
                *2 * [step("update_event", id=event, **self.some(span=span), **self.event_fields(own_span))],
                step("delete_event", id=event),
                *2 * [step("add_mention", id=new, span=span, **self.mention_fields())],
                step("update_mention", id=mention, **self.some(span=span), **self.mention_fields()),
                step("delete_mention", id=mention),
                *3 * [step("attach_argument", event=event, mention=mention)],
                step("detach_argument", event=event, mention=mention),
                *3 * [step("join", layer=layer, members=members)],
                step("split_off", layer=layer, members=members),
                step("label_complex_event", event=event, label=self.pick([None, "", "Het proces"])),
                step("set_concept", event=event, concept=self.pick([None, "c0", "c1"])),
                *2 * [step("add_link", link=self.pick(["part_whole", "part_whole", "type_token"]), **ends)],
                step("remove_link", **ends),
                step("finish_layers", layers=self.chance.choices(r.LAYERS, k=6)),
                step("reopen_layers", layers=self.chance.choices(r.LAYERS, k=1)),
                step("set_note", id=note, text="Klopt dit?", **self.some(span=self.pick([None, span]))),
                step("delete_note", id=note),
                step("dismiss_hint", hint=self.pick(["no_main:1", "no_action:2"])),
                step(self.pick(["accept_suggestion", "reject_suggestion"]), suggestion=self.pick(self.suggestions)),
            ]
        )

    def any(self, earlier_keys, *, out_of_turn):
        target = self.some(of=f"{self.pick(earlier_keys[-6:])}:0") if out_of_turn and earlier_keys else {}
        rarer = [
            step("together", steps=[self.simple(), self.simple()]),
            step("undo", **target),
            step("undo"),
            step("redo", **target),
            step("restore", version=max(self.record["version"] - self.chance.randint(-1, 4), 1)),
        ]
        return self.pick(rarer) if self.chance.random() < 0.3 else self.simple()


def suggest(annotation):
    whole = (types.AddEvent("s1", r.Span(0, 2)), types.AddMention("s2", r.Span(0, 1)), types.AttachArgument("s1", "s2"))
    proposed = [whole, (types.Join("event_coreference", ("e0", "e1")),), (types.UpdateEvent("e0", realis="negative"),)]
    rows = [Proposal("extents", steps, 0.5, ("e0", "e1")).as_row(annotation.pk, model="proef") for steps in proposed]
    for row in rows:
        row.save()
    return [{"id": row.pk, "steps": msgspec.to_builtins(row.steps)} for row in rows]


def assert_same_results(edits, on_server, replayed):
    for edit, expected, in_the_browser in zip(edits, on_server, replayed["results"], strict=True):
        assert in_the_browser == expected, edit


@settings(max_examples=15, deadline=None, phases=[Phase.generate], suppress_health_check=[HealthCheck.too_slow])
@given(record=records(), seed=st.integers(), complex_events=st.booleans())
def test_browser_and_server_agree_on_long_runs_of_steps(in_browser, record, seed, complex_events):
    """Without the database, and so long enough for tangled records to grow."""
    start = now = json.loads(json.dumps(record_to_json(record))) | {"suggestions": []}
    edits, results, chance = [], [], Random(f"{seed} {record}")
    while len(edits) < STEPS_IN_A_LONG_RUN:
        if "suggestion" in (simple := Steps(chance, now, [0]).simple()):
            continue
        edits.append({"key": f"k{len(edits)}", "step": simple})
        try:
            after = apply_step(record, msgspec.convert(simple, types.RecordStep), complex_events=complex_events)
            validate_annotation(after)
        except UserError:
            results.append(None)
        else:
            record, now = after, json.loads(json.dumps(record_to_json(after)))
            results.append(annotation_in(now))
    history = {"version": 0, "changes": [], "undo": [], "redo": []}
    replayed = in_browser(record=start, history=history, edits=edits, complex_events=complex_events)
    assert_same_results(edits, results, replayed)


@pytest.mark.parametrize("out_of_turn", [False, True])
@settings(
    max_examples=8,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(record=records(), seed=st.integers(), complex_events=st.booleans())
def test_browser_and_server_agree_on_every_step_and_undoing_all_gives_back_the_start(
    project, client_as, import_records, in_browser, out_of_turn, record, seed, complex_events
):
    name = f"artikel {next(_numbers)}"
    project.complex_events = complex_events
    project.save()
    unique = {"id": name, "cluster": name, "annotator": "curated", "blind": None, "split": None}
    import_records(record_to_json(record) | unique)
    editor = editors(client_as("admin"))[-1]
    suggestions = suggest(Annotation.objects.get(document__key=name))
    start, first_history = editor.read() | {"suggestions": suggestions}, editor.read("/history")

    now, edits, results, chance = start, [], [], Random(f"{seed} {name}")
    for place in range(STEPS_IN_A_RUN):
        steps = Steps(chance, now, [suggestion["id"] for suggestion in suggestions])
        edit = {"key": f"k{place}", "step": steps.any([each["key"] for each in edits], out_of_turn=out_of_turn)}
        answer = editor.send(edit["step"], key=edit["key"], version=now["version"])
        assert answer.status_code in (200, 400)
        now = editor.read() if answer.status_code == 200 else now
        edits.append(edit)
        results.append(annotation_in(now) if answer.status_code == 200 else None)

    replayed = in_browser(record=start, history=first_history, edits=edits, complex_events=complex_events)
    assert_same_results(edits, results, replayed)
    history = editor.read("/history")
    assert (replayed["undo"], replayed["redo"]) == (history["undo"], history["redo"])

    if not out_of_turn and history["undo"]:
        # As after a reload: the browser now has the server's patches, and not its own.
        undos = [{"key": f"u{place}", "step": step("undo")} for place, _ in enumerate(history["undo"])]
        reloaded = in_browser(record=now, history=history, edits=undos, complex_events=complex_events)
        editor.do(*(undo["step"] for undo in undos))
        assert reloaded["results"][-1] == annotation_in(editor.read()) == annotation_in(start)
