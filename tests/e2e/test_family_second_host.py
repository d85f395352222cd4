"""Pairing between two hosts: network namespaces that this test makes, joined only to each other.

Run as a script, this file is what happens on each host.
"""

import os
import subprocess
import sys

import httpx2
import pytest

from support.app import INSULT
from support.browser import eventually
from support.chromium import Chromium
from support.family import FamilyPage, open_feed
from support.parent import words
from support.server import Server, http_client

PARENT, CHILD = "192.168.77.1", "192.168.77.2"


def ip(*commands):
    for command in commands:
        subprocess.run(["ip", *command.split()], check=True)


def at_the_parents(folder):
    ip("link set lo up")
    with Server(folder) as server:
        mum = server.set_up()
        sam = mum.add_child()
        unplugged = words(mum.post(f"{sam}/devices/pair", where="network"))
        assert "will not work on another computer, because this one is not on a home" in unplugged

        command = ["unshare", "--net", sys.executable, "-u", __file__]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as child:
            assert child.stdout.readline() == "started\n"
            ip(f"link add parent type veth peer name child netns {child.pid}")
            ip(f"address add {PARENT}/24 dev parent", "link set parent up")
            link = mum.pairing_link(sam)
            assert link.startswith(f"http://{PARENT}:{server.port}/pair#")
            child.communicate(link)
        assert child.returncode == 0
        assert INSULT in mum.read(f"{sam}/log")


def at_the_childs():
    print("started")
    link = input()
    ip("link set lo up", f"address add {CHILD}/24 dev child", "link set child up")
    server = http_client(link.partition("/pair")[0])
    eventually(lambda: answers(server))
    assert server.get("/sign-in").status_code == 403
    chromium = Chromium(
        flags=[
            f"--proxy-bypass-list=<-loopback>;127.0.0.1;{PARENT}",
            f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE {PARENT}",
        ]
    )
    try:
        family = FamilyPage(chromium)
        family.pair(link, "flagged")
        open_feed(chromium, ("kai", f"@me {INSULT}"))
        family.wait_for_items(2)
    finally:
        chromium.close()


def answers(server):
    try:
        return server.get("/healthz").is_success
    except httpx2.TransportError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="Network namespaces are Linux's.")
def test_a_browser_on_another_host_pairs_and_shares(tmp_path):
    as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
    command = ["unshare", *as_root, "--net", sys.executable, __file__, tmp_path]
    paths = {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin",
    }
    subprocess.run(command, env={**os.environ, **paths}, check=True, timeout=180)


if __name__ == "__main__":
    at_the_parents(sys.argv[1]) if sys.argv[1:] else at_the_childs()
