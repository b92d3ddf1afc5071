from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from rest_framework.test import APIClient

from corpus.models import Role, User
from corpus.people import create_token, set_password, set_role
from corpus.projects import ensure_project
from tests.api import API, ok
from tests.records import bridge
from tests.team.helpers import visible
from workflow.models import FailedSignIn, Invitation
from workflow.people.throttle import PER_NAME, PER_NAME_AND_ORIGIN, WINDOW

PASSWORD = "zeven-zwarte-zwanen"


def browser(address="10.0.0.1"):
    client = APIClient(REMOTE_ADDR=address)
    client.default_format = "json"
    return client


def sign_in(client, name, password=PASSWORD, **headers):
    return client.post("/api/v1/session", {"username": name, "password": password}, **headers)


def secret_of(response):
    return ok(response, 201)["link"].removeprefix("/join#")


def invite(admin, role="annotator", **fields):
    return admin.post(f"{API}/invitations", {"role": role, **fields})


def accept(secret, client=None, **fields):
    return (client or browser()).post("/api/v1/invitations/accept", {"token": secret, **fields})


def member_path(admin, name):
    return next(
        f"{API}/members/{row['id']}" for row in ok(admin.get(f"{API}/members"))["results"] if row["name"] == name
    )


def reset_link(admin, name):
    return admin.post(f"{member_path(admin, name)}/password-reset")


def with_token(token):
    return APIClient(HTTP_AUTHORIZATION=f"Token {token}").get("/api/v1/projects").status_code


@pytest.fixture
def noor(noor):
    set_password(user=noor.user, password=PASSWORD)
    return noor


def test_an_invitation_makes_an_account_signs_it_in_and_works_once(admin):
    secret, guest = secret_of(invite(admin, "curator")), browser()
    ok(accept(secret, guest, username="Zoë", password=PASSWORD))
    assert ok(guest.get(API))["role"] == "curator"
    assert accept(secret, username="ander", password=PASSWORD).status_code == 404


@pytest.mark.parametrize(
    ("name", "password"),
    [("noor", PASSWORD), ("NOOR", PASSWORD), ("curated", PASSWORD), ("", PASSWORD), ("els", "kort")],
)
def test_a_refused_name_or_password_leaves_the_invitation_usable(admin, noor, name, password):
    secret = secret_of(invite(admin))
    assert accept(secret, username=name, password=password).status_code == 400
    ok(accept(secret, username="els", password=PASSWORD))


def test_a_link_ends_with_time_with_withdrawal_and_with_its_makers_role(admin, client_as):
    other = client_as("admin", "els")
    old, withdrawn, orphaned = secret_of(invite(admin)), secret_of(invite(admin)), secret_of(invite(other))
    first, second, _ = (row["id"] for row in ok(admin.get(f"{API}/invitations"))["results"])
    Invitation.objects.filter(pk=first).update(expires_at=F("expires_at") - timedelta(days=7))
    ok(admin.delete(f"{API}/invitations/{second}"), 204)
    ok(admin.patch(member_path(admin, "els"), {"role": "reader"}))
    assert {accept(each, username="x", password=PASSWORD).status_code for each in (old, withdrawn, orphaned)} == {404}


def test_someone_with_an_account_joins_by_signing_in_and_keeps_their_password(admin, client_as):
    guest = client_as("outsider", "els")
    set_password(user=guest.user, password=PASSWORD)
    secret = secret_of(invite(admin, name="els"))
    assert accept(secret, password="een-ander-wachtwoord").status_code == 403
    assert accept(secret, client_as("outsider", "jan")).status_code == 403
    ok(accept(secret, guest))
    assert ok(guest.get(API))["role"] == "annotator"
    ok(sign_in(browser(), "els"))


def test_imported_work_is_taken_up_only_by_an_invitation_in_that_name(admin, import_records):
    import_records(bridge(annotator="els"))
    assert accept(secret_of(invite(admin)), username="els", password=PASSWORD).status_code == 400
    ok(accept(secret_of(invite(admin, name="els")), guest := browser(), password=PASSWORD))
    assert visible(guest) == ["a1"]


def test_an_admin_cannot_claim_a_name_that_has_work_in_another_project(admin, import_records):
    import_records(bridge(annotator="els"))
    secret = secret_of(invite(admin, name="els"))
    import_records(bridge(annotator="els"), into=ensure_project("sport"))
    assert invite(admin, name="els").status_code == 403
    assert accept(secret, password=PASSWORD).status_code == 403
    assert not User.objects.get(username="els").has_usable_password()


def test_a_reset_link_replaces_the_password_and_ends_sessions_and_tokens(admin, noor):
    ok(sign_in(before := browser(), "noor"))
    token = create_token(noor.user)
    ok(accept(secret_of(reset_link(admin, "noor")), password="een-ander-wachtwoord"))
    assert (before.get(API).status_code, with_token(token)) == (401, 401)
    assert sign_in(browser(), "noor").status_code == 400
    ok(sign_in(browser(), "noor", "een-ander-wachtwoord"))


def test_an_admin_resets_only_accounts_that_reach_no_further_than_their_own(admin, noor, piet):
    earlier, sport = secret_of(reset_link(admin, "noor")), ensure_project("sport")
    set_role(user=noor.user, project=sport, role=Role.READER)
    User.objects.filter(pk=piet.user.pk).update(is_staff=True)
    assert reset_link(admin, "noor").status_code == reset_link(admin, "piet").status_code == 403
    assert accept(earlier, password="een-ander-wachtwoord").status_code == 403
    set_role(user=admin.user, project=sport, role=Role.ADMIN)
    ok(reset_link(admin, "noor"), 201)


def test_changing_a_password_takes_the_old_one_and_signs_out_other_browsers(noor):
    here, there = browser(), browser()
    ok(sign_in(here, "noor"))
    ok(sign_in(there, "noor"))
    assert here.post("/api/v1/account/password", {"old": "fout", "new": "een-ander-wachtwoord"}).status_code == 400
    ok(here.post("/api/v1/account/password", {"old": PASSWORD, "new": "een-ander-wachtwoord"}), 204)
    assert (here.get(API).status_code, there.get(API).status_code) == (200, 401)


def test_a_token_works_until_its_owner_revokes_it(noor, piet):
    token = ok(noor.post("/api/v1/account/tokens"), 201)["token"]
    (listed,) = ok(noor.get("/api/v1/account/tokens"))["results"]
    assert token.startswith(listed["start"])
    assert piet.delete(f"/api/v1/account/tokens/{listed['id']}").status_code == 404
    assert with_token(token) == 200
    ok(noor.delete(f"/api/v1/account/tokens/{listed['id']}"), 204)
    assert with_token(token) == 401


def test_removing_a_person_keeps_their_work(admin, noor, import_records, exported):
    import_records(bridge(annotator="noor"))
    before = exported()
    ok(admin.delete(member_path(admin, "noor")), 204)
    assert noor.get(f"{API}/documents").status_code == 404
    assert exported() == before


def test_the_last_admin_stays(admin):
    path = member_path(admin, "admin")
    assert admin.delete(path).status_code == admin.patch(path, {"role": "reader"}).status_code == 400


def test_wrong_passwords_shut_an_address_out_for_a_while(noor):
    for attempt in range(PER_NAME_AND_ORIGIN):
        assert sign_in(browser(), "noor", "fout", HTTP_X_FORWARDED_FOR=f"10.9.9.{attempt}").status_code == 400
    refused = sign_in(browser(), "noor")
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= WINDOW.total_seconds()
    assert FailedSignIn.objects.count() == PER_NAME_AND_ORIGIN
    ok(sign_in(browser("10.0.0.2"), "noor"))
    FailedSignIn.objects.update(at=F("at") - WINDOW)
    ok(sign_in(browser(), "noor"))


def test_strangers_cannot_keep_someone_out_of_their_own_browser(noor):
    ok(sign_in(own := browser("10.0.1.0"), "noor"))
    ok(own.delete("/api/v1/session"), 204)
    for attempt in range(PER_NAME):
        sign_in(browser(f"10.0.1.{attempt // PER_NAME_AND_ORIGIN}"), "noor", "fout")
    assert sign_in(browser("10.0.2.1"), "noor").status_code == 429
    ok(sign_in(own, "noor"))


def test_djangos_admin_shares_the_count(noor):
    User.objects.filter(pk=noor.user.pk).update(is_staff=True)
    client = Client(REMOTE_ADDR="10.0.0.1")
    for _ in range(PER_NAME_AND_ORIGIN):
        client.post("/admin/login/", {"username": "noor", "password": "fout"})
    assert (
        b"Too many wrong passwords" in client.post("/admin/login/", {"username": "noor", "password": PASSWORD}).content
    )
    assert sign_in(browser(), "noor").status_code == 429
