import pytest
from django.db import IntegrityError, transaction

from events.models import Event, Mention
from tests.editing import editors, step
from tests.records import assert_holds, bridge

CLOSING = step("add_event", id="e2", span=[37, 50], action=[[40, 50]])
LASTING = step("add_event", id="e3", span=[37, 65], action=[[51, 56]])
UNDO, REDO = step("undo"), step("redo")


@pytest.fixture
def editor(client_as, import_records):
    import_records(bridge())
    return editors(client_as("admin"))[0]


def content(editor):
    return {key: value for key, value in editor.read().items() if key != "version"}


def join(*members, layer="event_coreference"):
    return step("join", layer=layer, members=members)


def test_an_edit_is_stored_and_raises_the_version(editor, exported):
    assert editor.do(CLOSING) == 2
    assert_holds(exported()[0]["events"][1], {"id": "e2", "span": [37, 50], "action": [[40, 50]], "origin": "manual"})


def test_undo_puts_back_a_layer_that_its_step_reopened_and_finished_again(editor):
    editor.do(step("finish_layers", layers=["sentiment", "extents"]))
    before = content(editor)
    first = before["layers"][:1]
    editor.do(step("together", steps=[step("reopen_layers", layers=first), step("finish_layers", layers=first)]))
    assert content(editor) != before
    editor.do(UNDO)
    assert content(editor) == before


def test_the_same_key_changes_nothing_and_answers_the_same(editor):
    first = editor.send(CLOSING, key="een", version=1)
    editor.do(LASTING)
    again = editor.send(CLOSING, key="een", version=1)
    assert (again.status_code, again.json()) == (200, first.json())
    assert len(editor.read()["events"]) == 3


def test_an_edit_for_an_older_version_is_a_conflict(editor):
    editor.do(CLOSING)
    response = editor.send(LASTING, version=1)
    assert (response.status_code, "current version is 2" in response.json()["detail"]) == (409, True)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (step("add_event", id="e9", span=[0, 999]), "outside the text"),
        (step("add_event", id="e1", span=[0, 2]), "already is an event e1"),
        (step("update_event", id="e1", span=[0, 20]), "outside its extent"),
        (step("attach_argument", event="e1", mention="m9"), "no mention m9"),
        (step("update_mention", id="m2", subtype="per"), "no subtype per"),
        (step("set_concept", event="e1", concept="elders"), "no concept elders"),
        (step("add_event", id="e\0", span=[0, 2]), "NUL"),
        (step("add_event", id="e9", span=[0, 2], acton=[]), "unknown field `acton`"),
        (step("vliegen"), "vliegen"),
    ],
)
def test_one_bad_step_keeps_the_whole_edit_out(editor, bad, cause):
    before = editor.read()
    assert cause in editor.refusal(CLOSING, bad)
    assert editor.read() == before


def test_undo_and_redo_reach_every_step(editor):
    states = [content(editor)]
    for each in (CLOSING, join("e1", "e2"), step("delete_event", id="e1"), step("finish_layers", layers=["realis"])):
        editor.do(each)
        states.append(content(editor))
    for state in reversed(states[:-1]):
        editor.do(UNDO)
        assert content(editor) == state
    assert editor.refusal(UNDO) == "there is nothing to undo"
    for state in states[1:]:
        editor.do(REDO)
        assert content(editor) == state


def test_an_undo_that_later_steps_depend_on_is_refused(editor):
    editor.do(CLOSING, key="sluiting")
    editor.do(LASTING, key="duur")
    editor.do(join("e1", "e2"))
    assert "later steps depend on it" in editor.refusal(step("undo", of="sluiting:0"))
    editor.do(step("undo", of="duur:0"))
    assert [event["id"] for event in editor.read()["events"]] == ["e1", "e2"]


def test_restoring_a_version_is_a_step_that_can_be_undone(editor):
    imported = content(editor)
    editor.do(CLOSING, step("delete_event", id="e1"))
    edited = content(editor)
    editor.do(step("restore", version=1))
    assert content(editor) == imported
    editor.do(UNDO)
    assert content(editor) == edited
    assert [(change["kind"], change["by"]) for change in editor.read("/history")["changes"]][-2:] == [
        ("step", "admin"),
        ("undo", "admin"),
    ]


def test_a_new_event_reopens_the_layers_that_depend_on_it_for_itself_alone(editor):
    editor.do(step("add_event", id="e2", span=[37, 50]))
    assert_holds(
        editor.read(),
        {"layers": ["extents"], "reopened": [{"layer": "actions", "item": "e2"}, {"layer": "arguments", "item": "e2"}]},
    )
    editor.do(step("update_event", id="e2", action=[[40, 50]]))
    assert editor.read()["layers"] == ["extents", "actions"]
    editor.do(step("delete_event", id="e2"))
    assert_holds(editor.read(), {"layers": ["extents", "actions", "arguments"], "reopened": []})


def test_a_mention_that_is_an_event_moves_with_it(editor):
    editor.do(CLOSING, step("add_mention", id="m3", span=[37, 50], role="nonhuman", event="e2"))
    editor.do(step("update_event", id="e2", span=[40, 50]))
    assert editor.read()["mentions"][2]["span"] == [40, 50]
    editor.do(step("update_mention", id="m3", span=[37, 56]))
    assert editor.read()["events"][1]["span"] == [37, 56]


def test_chains_merge_and_split_as_a_partition(editor):
    editor.do(CLOSING, LASTING, step("add_event", id="e4", span=[57, 65]), join("e1", "e2"), join("e3", "e4"))
    editor.do(join("e2", "e4"))
    assert [chain["events"] for chain in editor.read()["event_chains"]] == [["e1", "e2", "e3", "e4"]]
    editor.do(step("split_off", layer="event_coreference", members=["e2", "e3"]))
    assert [chain["events"] for chain in editor.read()["event_chains"]] == [["e1", "e4"], ["e2", "e3"]]


def test_a_part_whole_link_implies_a_complex_event_and_never_merges_chains(editor):
    editor.do(CLOSING, step("add_link", layer="event_coreference", source="e1", target="e2", link="part_whole"))
    assert_holds(editor.read(), {"event_chains": [], "complex_events": [{"events": ["e1", "e2"]}]})


def test_a_link_passes_to_the_chain_when_its_end_is_deleted(editor):
    link = step("add_link", layer="event_coreference", source="e1", target="e2", link="part_whole")
    editor.do(CLOSING, LASTING, join("e2", "e3"), link, step("delete_event", id="e2"))
    assert_holds(editor.read()["event_links"], [{"source": "e1", "target": "e3"}])


def test_parts_cannot_form_a_cycle_through_chains(editor):
    def part(source, target):
        return step("add_link", layer="event_coreference", source=source, target=target, link="part_whole")

    editor.do(CLOSING, LASTING, part("e1", "e2"), part("e2", "e3"))
    assert "cycle" in editor.refusal(join("e1", "e3"))


@pytest.mark.parametrize(
    ("model", "change"),
    [(Event, {"end": 0}), (Event, {"realis": "maybe"}), (Event, {"origin": "model"}), (Mention, {"subtype": "named"})],
)
def test_the_database_itself_refuses_meaningless_rows(editor, model, change):
    with pytest.raises(IntegrityError), transaction.atomic():
        model.objects.update(**change)
