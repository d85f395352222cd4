import re
from datetime import timedelta

import pytest
from sqlalchemy import update

from feedveil_server.family import accounts, invitations
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Invitation, SignInAttempt
from support.device import Pairing
from support.parent import PASSWORD, Parent, words

NEW_PASSWORD = "five loud purple rivers"


def signed_in(parent):
    return "Sign out" in parent.get("/guidance").text


def signs_in(site, username="mum", password=PASSWORD):
    visitor = Parent(site.http(), username)
    visitor.password = password
    visitor.sign_in()
    return signed_in(visitor)


def test_set_up_happens_once(site):
    with site.database.writing() as session:
        first, second = (invitations.invite_host_if_missing(session) for _ in range(2))
    Parent(site.http()).join(f"/join/{first}")
    assert [site.http().get(f"/join/{t}").status_code for t in (first, second)] == [404, 404]
    with site.database.writing() as session:
        assert invitations.invite_host_if_missing(session) is None


def test_passwords_are_stored_as_argon2(site, parent):
    assert site.stored("adults")[0]["password_hash"].startswith("$argon2id$")
    assert PASSWORD not in str(site.everything())


def test_a_user_name_ignores_case_and_a_password_does_not(site, parent):
    assert signs_in(site, " MUM ")
    assert not signs_in(site, password=PASSWORD.upper())
    assert not signs_in(site, "nobody")


def test_a_weak_password_or_taken_name_leaves_the_invitation_usable(site, parent):
    link, visitor = parent.invitation(), Parent(site.http(), "dad")
    assert "already has" in words(visitor.post(link, name="D", username="Mum", password=PASSWORD))
    assert "between 10" in words(visitor.post(link, name="D", username="dad", password="short"))
    assert signed_in(visitor.join(link))


def test_an_invitation_expires(site, parent):
    link = parent.invitation()
    site.execute(update(Invitation).values(expires_at=now()))
    assert site.http().get(link).status_code == 404


def test_guessing_is_throttled_across_workers_and_addresses(site, parent):
    worker = site.another_worker()
    for attempt in range(accounts.ATTEMPTS_PER_USERNAME):
        guesser = Parent(worker.http(ip_address=f"127.0.0.{attempt + 2}"))
        assert guesser.post("/sign-in", username="mum", password="guess").status_code == 200
    assert Parent(site.http()).sign_in().status_code == 429
    site.execute(update(SignInAttempt).values(made_at=now() - timedelta(minutes=16)))
    assert signs_in(site)


def test_trying_many_names_from_one_address_is_throttled(site, monkeypatch):
    monkeypatch.setattr(accounts, "ATTEMPTS_PER_IP_ADDRESS", 2)
    replies = [Parent(site.http(), name).sign_in().status_code for name in "abc"]
    assert replies == [200, 200, 429]


def test_signing_out_ends_a_copied_cookie(site, parent):
    copy = Parent(site.http(cookies=dict(parent.http.cookies)))
    assert signed_in(copy)
    parent.post("/sign-out")
    assert not signed_in(copy)


def test_a_session_works_on_any_worker(site, parent):
    assert signed_in(Parent(site.another_worker().http(cookies=parent.http.cookies)))


def test_changing_a_password_needs_the_old_one(site, parent):
    elsewhere = Parent(site.http())
    elsewhere.sign_in()
    refused = parent.post("/account/password", password="wrong", new_password=NEW_PASSWORD)
    assert refused.status_code == 403
    parent.post("/account/password", password=PASSWORD, new_password=NEW_PASSWORD)
    assert signed_in(parent)
    assert not signed_in(elsewhere)
    assert signs_in(site, password=NEW_PASSWORD)


def test_a_password_is_reset_from_the_command_line(site, parent):
    assert "10 to 200" in site.run("reset-password", input="short\nshort\n").output
    assert "one of these accounts: mum" in site.run("reset-password", "dad").output
    assert signed_in(parent)
    assert site.run("reset-password", input=f"{NEW_PASSWORD}\n" * 2).exit_code == 0
    assert not signed_in(parent)
    assert not signs_in(site)
    assert signs_in(site, password=NEW_PASSWORD)


def test_a_family_is_invited_from_the_command_line(site, parent):
    link = re.search(r"http\S+", site.run("invite").output)[0]
    guest = Parent(site.http(), "guest").join(link)
    assert [family["is_host"] for family in site.stored("families")] == [True, False]
    assert "Other computers at home" not in guest.read("/settings")


def test_a_second_adult_reads_the_log_but_cannot_take_over(site, parent, child):
    second = Parent(site.http(), "joe").join(parent.invitation(), name="Joe")
    founder_id, second_id = (adult["id"] for adult in site.stored("adults"))
    assert "Sam" in second.read(child)
    assert second.post(f"/settings/adults/{founder_id}/remove").status_code == 404
    for path in ("/settings/delete", f"/settings{child}/delete", "/settings/adults/invite"):
        assert second.post(path, password=PASSWORD).status_code == 403
    parent.post(f"/settings/adults/{second_id}/remove")
    assert not signed_in(second)


def test_a_dashboard_left_open_cannot_invite_anyone(site, parent):
    assert parent.post("/settings/adults/invite", password="a guess").status_code == 403
    assert site.stored("invitations") == []


@pytest.mark.parametrize("how", ["change", "reset", "removal"])
def test_shutting_someone_out_cancels_the_links_that_they_kept(site, parent, child, how):
    Parent(site.http(), "joe").join(parent.invitation())
    neighbour = site.new_family("neighbour")
    theirs = neighbour.invitation()
    invitation, code = parent.invitation(), parent.pairing_link(child)
    if how == "change":
        parent.post("/account/password", password=PASSWORD, new_password=NEW_PASSWORD)
    elif how == "reset":
        site.run("reset-password", "mum", input=f"{NEW_PASSWORD}\n" * 2)
    else:
        parent.post(f"/settings/adults/{site.stored('adults')[1]['id']}/remove")
    assert [site.http().get(link).status_code for link in (invitation, theirs)] == [404, 200]
    assert Pairing(site.http(), code).look_up()["error"] == "unknown_key"
