"""The sockets that the server listens on, each with a Cheroot WSGI server behind it."""

import ssl
from threading import Thread
from urllib.parse import urlsplit

from cheroot.server import HeaderReader, HTTPConnection, HTTPRequest
from cheroot.ssl.builtin import BuiltinSSLAdapter
from cheroot.wsgi import Server
from flask import Flask

from feedveil import FeedveilError
from feedveil_server.config import LARGEST_UPLOAD, LOOPBACK, Config
from feedveil_server.logs import log

THREADS = 10
LARGEST_HEADERS = 64 * 2**10
# Flask refuses far smaller bodies, in JSON. Past this size, Cheroot does not even read them.
LARGEST_BODY = 16 * 2**20


class CannotListen(FeedveilError):
    pass


class _HeaderReader(HeaderReader):
    """WSGI spells X_Forwarded_For like X-Forwarded-For, so a client could overrule the proxy."""

    def _allow_header(self, key_name: bytes) -> bool:
        return b"_" not in key_name  # Cheroot's DropUnderscoreHeaderReader fails on bytes.


class _Request(HTTPRequest):
    header_reader = _HeaderReader()

    def send_headers(self) -> None:
        # To keep a connection open, Cheroot reads the rest of a refused body into memory.
        self.close_connection |= getattr(self.rfile, "remaining", 0) > LARGEST_BODY
        super().send_headers()


class _Connection(HTTPConnection):
    RequestHandlerClass = _Request


class Listeners:
    def __init__(self, app: Flask, config: Config) -> None:
        self._app = app
        self._config = config
        self._fixed: list[Server] = []
        self._on_network: dict[str, Server] = {}
        self._unusable: set[str] = set()

    def start(self) -> None:
        config = self._config
        if not config.certificate:
            self._fixed.append(self._listen(config.host, config.port))
            if not config.public_url and config.host not in (LOOPBACK, "0.0.0.0", "::"):
                # Without HTTPS, this is the only place where the dashboard can be opened.
                self._fixed.append(self._listen(LOOPBACK, config.port))
            return
        host = "0.0.0.0" if config.host == LOOPBACK else config.host
        port = urlsplit(config.dashboard_url).port or 443
        self._fixed.append(self._listen(host, port, _load_certificate(config)))
        if port != config.port:
            self._fixed.append(self._listen(LOOPBACK, config.port))

    def follow(self, ip_addresses: list[str]) -> None:
        """Also listen on exactly these, which change as the parent or the Wi-Fi does."""
        for ip_address in self._on_network.keys() - ip_addresses:
            self._on_network.pop(ip_address).stop()
        for ip_address in set(ip_addresses) - self._on_network.keys():
            try:
                self._on_network[ip_address] = self._listen(ip_address, self._config.port)
            except CannotListen as error:
                if ip_address not in self._unusable:
                    log.warning("%s", error)
                self._unusable.add(ip_address)

    def close(self) -> None:
        for server in [*self._fixed, *self._on_network.values()]:
            server.stop()

    def _listen(self, host: str, port: int, tls: BuiltinSSLAdapter | None = None) -> Server:
        server = Server((host, port), self._app, THREADS, "Feedveil", request_queue_size=128)
        server.ConnectionClass = _Connection
        server.max_request_header_size = LARGEST_HEADERS
        # Only someone at this computer can upload a backup or a model.
        server.max_request_body_size = LARGEST_UPLOAD if host == LOOPBACK else LARGEST_BODY
        server.ssl_adapter = tls
        try:
            server.prepare()
        except OSError as error:
            raise CannotListen(
                f"Cannot listen on {host}:{port}. If Feedveil is not already running, choose "
                f"another port. ({str(error).rpartition(']')[2].strip(' )')})"
            ) from None
        Thread(target=server.serve, daemon=True).start()
        return server


def _load_certificate(config: Config) -> BuiltinSSLAdapter:
    try:
        return BuiltinSSLAdapter(str(config.certificate), str(config.key or config.certificate))
    except ssl.SSLError:
        raise FeedveilError(
            f"{config.certificate} is not a PEM certificate, or its key is missing or wrong."
        ) from None
