import json
import re
from datetime import timedelta

import pytest
import requests
from sqlalchemy import update

from feedveil_server import destinations
from feedveil_server.config import Config
from feedveil_server.family import notifications
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Adult, Notification
from support.device import alert, report, threat
from support.mail import mail_server
from support.parent import Parent, words

PAGE = "/account/notifications"
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


@pytest.fixture
def mail():
    with mail_server() as server:
        yield server


@pytest.fixture(autouse=True)
def pushed(monkeypatch):
    """Stands in for every push service, so that no request leaves the test."""
    sent = []

    def answer(_adapter, request, **_):
        sent.append(request)
        response = requests.Response()
        response.status_code, response._content = 200, b"{}"
        return response

    monkeypatch.setattr(requests.adapters.HTTPAdapter, "send", answer)
    return sent


@pytest.fixture
def subscribed(parent, mail):
    page = parent.post(PAGE, way="other", destination=f"{mail.url}&to=mum@example.org")
    assert "Notifications are on" in words(page)
    assert "Notifications are working" in mail.inbox.pop()[1]


def deliver(site, seconds_later=0):
    if seconds_later:
        site.execute(update(Notification).values(tried_at=now() - timedelta(seconds=seconds_later)))
    for urgent in (True, False):
        notifications.send_due(site.database, site.config, urgent=urgent)


def subjects(mail):
    return [re.search("Subject: Feedveil: (.*)", text)[1] for _, text in mail.inbox]


def test_an_urgent_post_sends_mail_with_none_of_its_details(site, device, mail, subscribed):
    device.share(threat("i will hurt you"))
    deliver(site)
    [(recipients, text)] = mail.inbox
    assert recipients == ["mum@example.org"]
    assert "Something urgent is waiting" in text
    assert not re.search("hurt|@kai|Instagram|Sam |hreat|http", text)


def test_what_does_and_does_not_notify(site, device, mail, subscribed):
    warning = alert()
    for news, expected in [
        ({"reports": [report()]}, []),
        ({"reports": [report(shared="by_child")]}, ["something new"]),
        ({"alerts": [warning]}, ["urgent"]),
        ({"alerts": [warning]}, []),
        ({"unpair": True}, ["something new"]),
    ]:
        mail.inbox.clear()
        device.sync(**news)
        deliver(site, seconds_later=301)
        assert subjects(mail) == expected, news


def test_urgent_news_has_a_limit_of_its_own(site, device, mail, subscribed):
    for post in (report(shared="by_child"), threat(), threat(), report(shared="by_child")):
        device.share(post)
        deliver(site)
    assert subjects(mail) == ["something new", "urgent"]
    deliver(site, seconds_later=50)
    assert subjects(mail)[2:] == ["urgent"]
    deliver(site, seconds_later=301)
    assert subjects(mail)[3:] == ["something new"]


def test_a_clock_that_is_set_back_mutes_nothing(site, device, mail, subscribed):
    device.share(threat())
    deliver(site, seconds_later=-60)
    assert subjects(mail) == ["urgent"]


def test_a_failure_is_shown_and_retried(site, parent, child, device, mail, subscribed):
    mail.refusing = True
    device.share(threat())
    deliver(site)
    assert "has not gone through" in parent.read(child)
    mail.refusing = False
    deliver(site, seconds_later=50)
    assert subjects(mail) == ["urgent"]
    assert "has not gone through" not in parent.read(child)


def test_an_adult_of_whom_the_child_has_not_been_told_hears_nothing(site, parent, device, mail):
    aunt = Parent(site.http(), "jo").join(parent.invitation(), name="Auntie")
    aunt.post(PAGE, way="other", destination=f"{mail.url}&to=jo@example.org")
    device.sync(unpair=True)
    deliver(site)
    assert subjects(mail) == ["a test"]


def test_a_phone_gets_one_generated_topic_and_no_link_to_this_computer(
    site, parent, device, pushed
):
    page = parent.get(PAGE).text
    [topic] = set(re.findall(r"feedveil-[\w-]{19}", page))
    assert 'class="segno"' in page
    assert topic in parent.read(PAGE)
    parent.post(PAGE, way="phone", topic="my long name")
    parent.post(PAGE, way="other", destination="ntfy://my long name")
    assert not destinations.send("ntfy://my long name", "stored earlier", "", site.config)
    assert pushed == []
    assert "go to the ntfy app" in words(parent.post(PAGE, way="phone", topic=topic))
    device.share(threat())
    deliver(site)
    assert [request.url for request in pushed] == ["https://ntfy.sh/"] * 2
    push = json.loads(pushed[1].body)
    assert (push["topic"], push["title"]) == (topic, "Feedveil: urgent")
    assert "127.0.0.1" not in push["message"]


def test_a_public_address_is_linked(pushed):
    destinations.send("ntfy://a-topic", "", "Look.", Config(public_url="https://feedveil.test"))
    assert json.loads(pushed[0].body)["message"].endswith("at https://feedveil.test")


@pytest.mark.parametrize("encrypted", [True, False])
def test_a_password_goes_only_over_tls(site, parent, encrypted, tmp_path, monkeypatch, pushed):
    password = "a b%20c/@:&+#?="
    with mail_server(encrypted and tmp_path / "authority.pem") as mail:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        form = {"account": "mum+fv@example.org", "server": "127.0.0.1", "port": mail.port}
        page = parent.post(PAGE, way="email", app_password=password, **form)
        stored_earlier = mail.url.replace("//", "//mum:secret@")
        assert destinations.send(stored_earlier, "", "", site.config) == encrypted
    assert ("Notifications are on" in words(page)) == encrypted
    logins = [("mum+fv@example.org", password, True), ("mum", "secret", True)]
    assert mail.logins == (logins if encrypted else [])
    assert [to for to, _ in mail.inbox[:1]] == [["mum+fv@example.org"]] * encrypted
    page = parent.post(PAGE, way="other", destination="json://mum:secret@127.0.0.1")
    assert ("encrypted form" in words(page), pushed) == (True, [])


@pytest.mark.parametrize(
    ("account", "server"),
    [
        ("mum@icloud.com", ("smtp.mail.me.com", 587, "starttls")),
        ("Mum@Yahoo.co.uk", ("smtp.mail.yahoo.com", 465, "ssl")),
        ("mum@gmail.com", ("smtp.gmail.com", 587, "starttls")),
    ],
)
def test_a_known_provider_needs_no_server_name(account, server):
    url = destinations.mail_url(account, "secret", account, *destinations.mail_server_of(account))
    service = destinations._service(url, Config())
    assert (service.smtp_host, service.port, service.secure_mode) == server
    assert service.user == account


def test_what_cannot_work_is_explained_and_not_saved(site, parent, mail):
    mail.refusing = True
    for form, cause in [
        ({"way": "email", "account": "mum@hotmail.co.uk"}, "Outlook and Hotmail do not"),
        ({"way": "email", "account": "mum@example.org"}, "does not know this provider"),
        ({"way": "email", "account": "mum"}, "not an email address"),
        ({"way": "other", "destination": "nonsense"}, "cannot send there"),
        ({"way": "other", "destination": mail.url}, "could not be sent"),
    ]:
        assert cause in words(parent.post(PAGE, app_password="secret", **form))
    assert site.stored("adults")[0]["notify_at"] is None


def test_an_invited_family_gives_an_address_and_cannot_choose_the_mail_server(site, mail):
    cookies = site.new_family("guest").http.cookies
    guest = Parent(site.another_worker(mail_url=mail.url).http(cookies=cookies))
    guest.post(PAGE, way="other", destination=f"{mail.url}&to=guest@example.org")
    assert mail.inbox == []
    guest.post(PAGE, way="email", to="guest+feedveil@example.org")
    assert mail.inbox[0][0] == ["guest+feedveil@example.org"]


def test_the_overview_offers_notifications_until_they_are_on(site, parent, child, device):
    assert "Get a notification" in parent.read(child)
    site.execute(update(Adult).values(notify_at="mum@example.org"))
    assert "Get a notification" not in parent.read(child)
