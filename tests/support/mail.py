"""A mail server on loopback, which keeps what it is sent."""

import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from support.server import free_port


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"mailto://127.0.0.1:{self.port}?from=feedveil@example.org"
        self.inbox = []
        self.logins = []
        self.refusing = False

    async def handle_DATA(self, server, session, envelope):
        if self.refusing:
            return "451 Try later"
        mail = message_from_bytes(envelope.content, policy=policy.default)
        self.inbox.append((envelope.rcpt_tos, f"{mail}\n{mail.get_body().get_content()}"))
        return "250 OK"

    def authenticate(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login.decode(), given.password.decode(), bool(session.ssl)))
        return AuthResult(success=True)


@contextmanager
def mail_server(authority_file=None):
    """It would take a password in the clear. With a file for its authority, it has STARTTLS too."""
    server, tls = MailServer(), None
    if authority_file:
        authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(tls)
        authority.cert_pem.write_to_path(authority_file)
    controller = Controller(
        server,
        "127.0.0.1",
        server.port,
        server_hostname="localhost",
        tls_context=tls,
        authenticator=server.authenticate,
        auth_require_tls=False,
    )
    controller.start()
    try:
        yield server
    finally:
        controller.stop()
