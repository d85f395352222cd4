from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from sqlalchemy import update

from feedveil_server.family import notifications
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Adult
from support.device import alert, report, threat
from support.parent import Parent, words
from support.server import free_port


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"mailto://127.0.0.1:{self.port}?from=feedveil@example.org"
        self.inbox = []
        self.refusing = False

    async def handle_DATA(self, server, session, envelope):
        if self.refusing:
            return "451 Try later"
        mail = message_from_bytes(envelope.content, policy=policy.default)
        self.inbox.append((envelope.rcpt_tos, f"{mail}\n{mail.get_body().get_content()}"))
        return "250 OK"


@pytest.fixture
def mail():
    server = MailServer()
    controller = Controller(server, "127.0.0.1", server.port, server_hostname="localhost")
    controller.start()
    yield server
    controller.stop()


@pytest.fixture
def subscribed(parent, mail):
    page = parent.post("/account/notifications", destination=f"{mail.url}&to=mum@example.org")
    assert "Notifications are on" in words(page)
    assert "Notifications are working" in mail.inbox.pop()[1]


def deliver(site, minutes_later=0):
    if minutes_later:
        tried_at = now() - timedelta(minutes=minutes_later)
        site.execute(update(Adult).values(notification_tried_at=tried_at))
    notifications.send_due(site.database, site.config)


def test_an_urgent_post_sends_mail_with_none_of_its_details(site, device, mail, subscribed):
    device.share(threat("i will hurt you"))
    deliver(site)
    [(recipients, text)] = mail.inbox
    assert recipients == ["mum@example.org"]
    assert "Something is waiting for you" in text
    assert not any(detail in text for detail in ("hurt", "@kai", "Instagram", "Sam ", "hreat"))


def test_what_does_and_does_not_notify(site, device, mail, subscribed):
    warning = alert()
    for news, mails in [
        ({"reports": [report()]}, 0),
        ({"reports": [report(shared="by_child")]}, 1),
        ({"alerts": [warning]}, 1),
        ({"alerts": [warning]}, 0),
        ({"unpair": True}, 1),
    ]:
        mail.inbox.clear()
        device.sync(**news)
        deliver(site, minutes_later=6)
        assert len(mail.inbox) == mails, news


def test_a_flood_is_gathered_up_and_its_end_is_not_lost(site, device, mail, subscribed):
    for _ in range(3):
        device.share(threat())
        deliver(site)
    assert len(mail.inbox) == 1
    deliver(site, minutes_later=6)
    assert len(mail.inbox) == 2


def test_a_clock_set_back_mutes_nothing(site, device, mail, subscribed):
    device.share(threat())
    deliver(site, minutes_later=-400 * 24 * 60)
    assert len(mail.inbox) == 1


def test_a_failure_is_shown_and_retried(site, parent, child, device, mail, subscribed):
    mail.refusing = True
    device.share(threat())
    deliver(site)
    assert "has not gone through" in parent.read(child)
    mail.refusing = False
    deliver(site, minutes_later=6)
    assert len(mail.inbox) == 1
    assert "has not gone through" not in parent.read(child)


def test_a_destination_that_fails_its_test_is_not_saved(site, parent, mail):
    mail.refusing = True
    for destination in (f"{mail.url}&to=mum@example.org", "nonsense", "mum@example.org"):
        assert (
            'class="problem"' in parent.post("/account/notifications", destination=destination).text
        )
    assert site.stored("adults")[0]["notify_at"] is None


def test_an_invited_family_gives_an_address_and_cannot_choose_the_mail_server(site, mail):
    cookies = site.new_family("guest").http.cookies
    guest = Parent(site.another_worker(mail_url=mail.url).http(cookies=cookies))
    guest.post("/account/notifications", destination=f"{mail.url}&to=guest@example.org")
    assert mail.inbox == []
    guest.post("/account/notifications", destination="guest+feedveil@example.org")
    assert mail.inbox[0][0] == ["guest+feedveil@example.org"]


def test_the_overview_offers_notifications_until_they_are_on(site, parent, child, device):
    assert "Get a notification" in parent.read(child)
    site.execute(update(Adult).values(notify_at="mum@example.org"))
    assert "Get a notification" not in parent.read(child)
