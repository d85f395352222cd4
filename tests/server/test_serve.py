"""`feedveil serve` as a process, with real sockets on loopback."""

import re
import signal
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import trustme
from click.testing import CliRunner

from feedveil.cli import main
from feedveil_server import network
from feedveil_server.listeners import Listeners
from support.device import Device, report
from support.parent import Parent
from support.server import Server, free_port, http_client, wait_for

# All of 127/8 is loopback on Linux, so this stands in for the computer's address at home.
HOME_ADDRESS = "127.0.0.2"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Needs Linux's wide loopback.")


def listening(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def test_a_first_run_and_a_second(tmp_path):
    with Server(tmp_path) as server:
        assert server.http().get("/healthz").json() == {"status": "ok"}
        parent = server.set_up()
        child = parent.add_child()
        link = parent.pairing_link(child)
        device = Device(server.http(), link)
        kept, withdrawn = report("a private insult"), report("take this back")
        device.share(kept, withdrawn)
        parent.read(f"{child}/log", words="private")
        files = list(server.data_dir.glob("feedveil.*"))
        assert all(path.stat().st_mode & 0o077 == 0 for path in [server.data_dir, *files])
        device.sync(withdraw=[withdrawn["id"]])
        wait_for(lambda: not any(b"take this back" in path.read_bytes() for path in files))
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    with server:
        assert "a private insult" in parent.read(f"{child}/log")
        device.share(report())
    assert server.output.count("/join/") == 1
    assert not re.search(f"Traceback|private|{parent.password}|{link[-14:]}", server.output)


def test_with_no_options_the_data_is_in_the_users_own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    server = Server(tmp_path)
    server.data_options = []
    with server:
        [file] = tmp_path.glob("**/feedveil/server/feedveil.sqlite3")
        second = subprocess.run(server.process.args, capture_output=True, text=True)
    assert file.parent.stat().st_mode & 0o777 == 0o700
    assert second.returncode == 1
    assert re.fullmatch(r"Error: Cannot listen on .* already in use\)\n", second.stderr)


def test_the_demo_is_marked_and_leaves_real_data_alone(tmp_path):
    with Server(tmp_path, "--demo") as server:
        visitor = Parent(server.http())
        assert re.search("made-up sample data.*Sam .sample.", visitor.read("/"))
        visitor.review(visitor.items("/children/1")[0], "confirmed")
        assert visitor.post("/children/1/devices/pair").status_code == 403
    assert not server.data_dir.exists()


@linux_only
def test_the_network_is_heard_only_while_the_parent_allows_it(site, parent, child, monkeypatch):
    monkeypatch.setattr(network, "private_ip_addresses", lambda: [HOME_ADDRESS])
    worker = site.another_worker(port=free_port())
    with closing(Listeners(worker.app, worker.config)) as listeners:

        def heard():
            with site.database.session() as session:
                listeners.follow(network.allowed_ip_addresses(session, worker.config))
            return listening(HOME_ADDRESS, worker.config.port)

        listeners.start()
        assert not heard()
        assert (
            f"http://{HOME_ADDRESS}:8470/pair#"
            in parent.post(f"{child}/devices/pair", where="network").text
        )
        assert heard()
        at_home = http_client(f"http://{HOME_ADDRESS}:{worker.config.port}")
        Device(at_home, parent.pairing_link(child)).share(report())
        parent.post("/settings/network")
        assert not heard()
        assert listening("127.0.0.1", worker.config.port)


def test_an_invited_family_is_not_sent_to_the_hosts_own_network(site, parent, monkeypatch):
    monkeypatch.setattr(network, "private_ip_addresses", lambda: [HOME_ADDRESS])
    parent.post("/settings/network", allow="yes")
    guest = site.another_worker(public_url="https://feedveil.test").new_family("guest")
    page = guest.post(f"{guest.add_child()}/devices/pair").text
    assert "https://feedveil.test/pair#" in page
    assert HOME_ADDRESS not in page


@linux_only
def test_the_set_up_link_is_still_heard_beside_a_chosen_host(site):
    worker = site.another_worker(host=HOME_ADDRESS, port=free_port())
    with closing(Listeners(worker.app, worker.config)) as listeners:
        listeners.start()
        assert all(listening(host, worker.config.port) for host in (HOME_ADDRESS, "127.0.0.1"))


@linux_only
def test_a_phone_reaches_the_dashboard_over_https(tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    pem = tmp_path / "server.pem"
    authority.issue_cert(HOME_ADDRESS).private_key_and_cert_chain_pem.write_to_path(pem)
    url = f"https://{HOME_ADDRESS}:{free_port()}"
    with Server(
        tmp_path, "--host", HOME_ADDRESS, "--public-url", url, "--certificate", pem
    ) as server:
        phone = Parent(http_client(url, verify=trusting, headers={"Referer": url}))
        phone.join(server.setup_link)
        assert [(c.name, c.secure) for c in phone.http.cookies.jar] == [("__Host-feedveil", True)]
        assert phone.pairing_link(phone.add_child()).startswith(f"{url}/pair#")
        assert phone.http.get("/sign-in", headers={"Host": "other.test"}).status_code == 400
        assert server.http().get("/sign-in").status_code == 200


def test_workers_start_together_and_share_everything(tmp_path, new_postgres_database):
    url = new_postgres_database()
    workers = [Server(tmp_path / name, database_url=url) for name in "ab"]
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        first, second = pool.map(stack.enter_context, workers)
        parent = first.set_up()
        child = parent.add_child()
        device = Device(second.http(), parent.pairing_link(child))
        device.http = first.http()
        device.share(report())
        parent.http.base_url = second.url
        assert len(parent.items(child)) == 1
        assert device.update_key == first.http().get("/api/v1/updates/key").json()
    assert not first.data_dir.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            ["serve", "--database-url", "mysql://user:secret@127.0.0.1/x"],
            "must look like postgresql",
        ),
        (["serve", "--public-url", "http://feedveil.test"], "must look like https"),
        (["serve", "--certificate", __file__], "needs --public-url"),
        (["serve", "--proxy", "localhost"], "must be one IP address"),
        (["backup"], "There is no Feedveil server"),
        (["publish"], "Give one of"),
    ],
)
def test_a_mistake_gets_one_clear_line(tmp_path, arguments, cause):
    result = CliRunner().invoke(main, [*arguments, "--data-dir", str(tmp_path)])
    assert result.exit_code != 0
    assert cause in result.output
    assert "secret" not in result.output


@pytest.mark.parametrize(
    "name", ["serve", "publish", "invite", "reset-password", "backup", "restore"]
)
def test_every_option_is_documented(name):
    page = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
    for option in main.get_command(None, name).params:
        for word in filter(None, [*option.opts, option.envvar]):
            assert word.lower() in page.lower()
