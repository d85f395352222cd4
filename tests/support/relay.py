"""Stands between a browser and a real server, to record all that passes and to spoil some of it."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from joserfc import jwe
from joserfc.jwk import OctKey


@dataclass
class Passage:
    method: str
    path: str
    headers: dict
    body: bytes
    status: int
    reply: bytes


class Relay(ThreadingHTTPServer):
    """Use it in a `with` block. Give the browser its `url` in place of the server's."""

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.server = server
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.passages = []
        self.is_up = True
        # Given each Passage, it returns the reply's body, or None to hang up without one.
        self.spoil = lambda passage: passage.reply
        self.client = server.http()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
        self.client.close()

    def through(self, link):
        """One of the server's links, by way of the relay."""
        return link.replace(self.server.url, self.url)

    def syncs(self):
        """Every sync request that the server received, opened with the server's own keys."""
        keys = {device["id"]: device["key"] for device in self.server.stored("devices")}

        def key_for(token):
            return OctKey.import_key(keys[token.headers()["kid"]])

        return [
            json.loads(jwe.decrypt_compact(passage.body, key_for).plaintext)
            for passage in list(self.passages)
            if (passage.method, passage.path) == ("POST", "/api/v1/sync")
        ]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        relay = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not relay.is_up:
            return
        headers = {name.lower(): value for name, value in self.headers.items() if name != "Host"}
        answer = relay.client.request(self.command, self.path, headers=headers, content=body)
        passage = Passage(
            self.command, self.path, headers, body, answer.status_code, answer.content
        )
        relay.passages.append(passage)
        reply = passage.reply if self.command == "OPTIONS" else relay.spoil(passage)
        if reply is None:
            return
        self.send_response_only(answer.status_code)
        for name, value in answer.headers.items():
            if name not in ("content-length", "transfer-encoding", "connection"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_POST = do_OPTIONS = do_GET
