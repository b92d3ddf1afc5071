import ast
import re

import pytest
from django.utils import translation
from rest_framework.test import APIClient

from annotation_server.translation import translated
from annotation_server.translation.dutch import SENTENCES
from corpus.models import Job, JobState
from tests.shared_data import ROOT

PACKAGES = ("annotation_server", "ml", "workflow", "clusters", "corpus")
REFUSALS = {"UserError", "Conflict", "Forbidden", "NotFound", "TooLarge"}


def wording(node):
    """A string as it stands in the source, with `{}` for what is filled in."""
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def nodes_in(*folders):
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*.py") if "translation" not in path.parts]
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text()))]


def in_table():
    return {re.sub(r"{\w+}", "{}", english) for english in SENTENCES}


def test_every_refusal_of_the_daily_work_has_its_dutch():
    calls = [node for node in nodes_in("workflow", "clusters") if isinstance(node, ast.Call) and node.args]
    refusals = {wording(call.args[0]) for call in calls if getattr(call.func, "id", None) in REFUSALS}
    assert len(refusals) > 50
    assert refusals - in_table() - {None, "{}: {}"} == set()


def test_every_translated_sentence_is_one_that_the_server_says():
    said = {wording(node) for node in nodes_in(*PACKAGES)}
    assert {english for english in in_table() - said if english.removesuffix(": {}") not in said} == set()


def test_every_sentence_is_found_again_once_it_is_filled_in():
    with translation.override("nl"):
        for english, dutch in SENTENCES.items():
            gaps = re.findall(r"{\w*}", english)
            message = english.replace("{}", "7").format(term="concept", message="7")
            assert translated(message) == dutch.format(*("concept" if gap == "{term}" else "7" for gap in gaps))


def test_a_reason_inside_a_refusal_is_translated_too_and_an_unknown_message_is_left_alone():
    with translation.override("nl"):
        assert translated("cannot restore version 3: there is no mention m1") == (
            "Versie 3 kan niet worden hersteld. Waar deze stap over gaat, bestaat niet meer (vermelding)."
        )
        assert translated("there is no model in hier") == "there is no model in hier"


@pytest.mark.parametrize(
    ("asked", "detail"),
    [
        ({}, "The name or the password is wrong."),
        ({"Accept-Language": "nl-BE,nl;q=0.9"}, "De naam of het wachtwoord klopt niet."),
        ({"Accept-Language": "en", "Cookie": "samenloop_language=nl"}, "De naam of het wachtwoord klopt niet."),
        ({"Accept-Language": "nl", "Cookie": "samenloop_language=en"}, "The name or the password is wrong."),
        ({"Accept-Language": "fr"}, "The name or the password is wrong."),
    ],
)
def test_a_refusal_is_in_the_language_of_the_page_and_otherwise_english(db, asked, detail):
    answer = APIClient().post("/api/v1/session", {"username": "an", "password": "fout"}, format="json", headers=asked)
    translation.deactivate()
    assert answer.json() == {"detail": detail}


def test_a_stored_failure_is_read_in_each_readers_language(project, client_as):
    error = "The worker died 3 times while running this job."
    job = Job.objects.create(kind="import", project=project, state=JobState.FAILED, error=error)
    admin, address = client_as("admin"), f"/api/v1/jobs/{job.pk}"
    in_dutch = admin.get(address, headers={"Accept-Language": "nl"}).json()["error"]
    assert in_dutch == "De worker is tijdens deze taak 3 keer uitgevallen."
    assert admin.get(address).json()["error"] == error
