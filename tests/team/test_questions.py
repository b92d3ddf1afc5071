from tests.api import API, ok
from tests.editing import editors, step
from tests.records import bridge
from tests.team.helpers import assign


def test_an_answer_reaches_the_annotator_and_leaves_their_version_alone(admin, noor, piet, clusters, exported):
    def questions(client, state):
        return ok(client.get(f"{API}/questions?state={state}"))["results"]

    assign(noor.user, clusters["brand"])
    assign(piet.user, clusters["brand"])
    (editor,) = editors(noor)
    version = editor.do(step("set_note", id="n1", text="Is dit een gebeurtenis?", span=[13, 19]))
    before = exported()
    (asked,) = questions(admin, "open")
    assert asked["quote"] == {"before": "De brandweer ", "marked": ["bluste"], "after": " de loods."}
    name = {"annotation": asked["annotation"], "note": "n1"}
    ok(admin.post(f"{API}/questions/answer", name | {"question": asked["text"], "text": "Ja."}), 204)
    assert (exported(), editor.read()["version"]) == (before, version)
    assert questions(admin, "open") == questions(piet, "answered") == []
    assert questions(noor, "unread")[0]["answer"]["text"] == "Ja."
    assert piet.post(f"{API}/questions/read", name).status_code == 404
    ok(noor.post(f"{API}/questions/read", name), 204)
    assert questions(noor, "unread") == []

    editor.do(step("set_note", id="n1", text="En de loods?"))
    assert [each["answer"] for each in questions(admin, "open")] == [None]
    assert admin.post(f"{API}/questions/answer", name | {"question": asked["text"], "text": "Ja."}).status_code == 409


def test_imported_questions_come_after_those_that_were_just_asked(admin, noor, import_records):
    import_records(bridge(annotator="noor"), bridge(id="a2", annotator="noor", notes=[{"id": "n1", "text": "Oud?"}]))
    editors(noor)[0].do(step("set_note", id="n1", text="Nieuw?"))
    assert [each["text"] for each in ok(admin.get(f"{API}/questions"))["results"]] == ["Nieuw?", "Oud?"]
