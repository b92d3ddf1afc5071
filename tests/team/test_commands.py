from corpus.models import User
from corpus.people import create_token, tokens_of
from tests.commands import run_command
from tests.team.helpers import visible
from workflow.assignments import handing_out


def run(line):
    return run_command("user", *line.split()).output


def test_a_new_annotator_is_told_to_wait_for_an_assignment(noor, clusters, monkeypatch):
    monkeypatch.setattr(handing_out, "MAX_AT_ONCE", 2)
    assert "until an admin assigns clusters" in run("add noor --project nieuws --role annotator")
    assert visible(noor) == []
    assert run("assign noor --project nieuws --blind") == "noor: 3 assigned, 3 blind\n"
    assert visible(noor) == ["brug-1", "brug-2", "brand-1", "los"]


def test_a_password_from_the_server_ends_the_accounts_tokens(noor):
    create_token(noor.user)
    password = run("password noor").removeprefix("Password: ").strip()
    assert User.objects.get(username="noor").check_password(password)
    assert not tokens_of(noor.user).exists()
