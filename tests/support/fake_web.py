"""A loopback proxy that stands in for the internet: it serves fixtures and refuses all else."""

import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type

import trustme


class FakeWeb(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages = {}
        self.refused = []
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert("fixture.invalid").configure_cert(self.tls)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def serve(self, url, body, headers=None):
        """`body` is text, or a function that yields it piece by piece."""
        self.pages[url] = (body, headers or {})

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, request, client_address, server, origin=""):
        # A proxy is sent whole addresses, but only paths once inside an HTTPS tunnel.
        self.origin = origin
        super().__init__(request, client_address, server)

    def handle(self):
        # Browsers open spare connections and drop them.
        with suppress(OSError):
            super().handle()

    def do_CONNECT(self):
        origin = "https://" + self.path.removesuffix(":443")
        self.send_response(200)
        self.end_headers()
        with self.server.tls.wrap_socket(self.connection, server_side=True) as tunnel:
            _Handler(tunnel, self.client_address, self.server, origin)

    def do_GET(self):
        url = self.origin + self.path
        if url not in self.server.pages:
            self.server.refused.append(url)
            self.send_error(404)
            return
        body, headers = self.server.pages[url]
        self.send_response(200)
        content_type = f"{guess_type(url.split('/', 3)[3])[0] or 'text/html'}; charset=utf-8"
        for name, value in {"Content-Type": content_type, **headers}.items():
            self.send_header(name, value)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        for piece in body() if callable(body) else [body]:
            self.wfile.write(piece.encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass
