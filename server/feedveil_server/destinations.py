"""Where a notification can go, and sending one there. Each is stored as an address or a URL."""

import logging
import re
import secrets
from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode

from feedveil_server.config import Config

if TYPE_CHECKING:
    from apprise import NotifyBase

EMAIL_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", re.ASCII)
HOST_NAME = re.compile(r"[\w-]+(\.[\w-]+)*", re.ASCII)
# Anyone who knows an ntfy topic can read it, so it is generated.
TOPIC = re.compile(r"feedveil(-[a-z2-9]{4}){4}")
TOPIC_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
# Other Apprise URLs can name any host or local file, which only the server's owner may do.
PUSHOVER = re.compile(r"pover://\w+@\w+", re.ASCII)
TLS_PORT, STARTTLS_PORT = 465, 587
MAIL_SERVERS = {
    r"(gmail|googlemail)\.com": ("smtp.gmail.com", STARTTLS_PORT),
    r"(icloud|me|mac)\.com": ("smtp.mail.me.com", STARTTLS_PORT),
    r"yahoo\.(com|ca|ie|in|de|fr|es|it|co\.(uk|in|nz)|com\.(au|br|mx|ph|sg))"
    r"|(ymail|rocketmail)\.com": ("smtp.mail.yahoo.com", TLS_PORT),
    r"aol\.(com|co\.uk)": ("smtp.aol.com", TLS_PORT),
    r"fastmail\.(com|fm|co\.uk|com\.au)": ("smtp.fastmail.com", TLS_PORT),
    r"gmx\.(com|co\.uk|fr)": ("mail.gmx.com", STARTTLS_PORT),
    r"gmx\.(net|de|at|ch)": ("mail.gmx.net", STARTTLS_PORT),
}
REFUSES_APP_PASSWORDS = re.compile(r".*@(outlook|hotmail|live|msn)(\.com?)?(\.\w\w)?", re.I)

# Apprise logs URLs, and they hold passwords.
logging.getLogger("apprise").propagate = False


def new_topic() -> str:
    groups = ("".join(secrets.choice(TOPIC_LETTERS) for _ in range(4)) for _ in range(4))
    return "-".join(["feedveil", *groups])


def mail_server_of(address: str) -> tuple[str, int] | None:
    domain = address.rpartition("@")[2].lower()
    return next((at for known, at in MAIL_SERVERS.items() if re.fullmatch(known, domain)), None)


def mail_url(account: str, password: str, to: str, host: str, port: int) -> str:
    mode = "ssl" if port == TLS_PORT else "starttls"
    query = urlencode({"smtp": host, "from": account, "to": to, "mode": mode}, quote_via=quote)
    return f"mailtos://{quote(account, safe='')}:{quote(password, safe='')}@{host}:{port}?{query}"


def describe(destination: str) -> str:
    """Without its secrets."""
    if EMAIL_ADDRESS.fullmatch(destination) or destination.startswith("mailto"):
        return "by email"
    return "to the ntfy app" if destination.startswith("ntfy") else "to another service"


def is_usable(destination: str, config: Config) -> bool:
    return _service(destination, config) is not None


def send(destination: str, title: str, sentence: str, config: Config) -> bool:
    service = _service(destination, config)
    where = f"at {config.public_url}" if config.public_url else "on the computer that runs Feedveil"
    body = f"{sentence} Your dashboard is {where}"
    return bool(service is not None and service.notify(title=title, body=body))


def _service(destination: str, config: Config) -> "NotifyBase | None":
    from apprise import Apprise, AppriseAsset  # Slow to import, and many families never use it.

    if EMAIL_ADDRESS.fullmatch(destination) and config.mail_url:
        separator = "&" if "?" in config.mail_url else "?"
        destination = f"{config.mail_url}{separator}to={quote(destination)}"
    if re.match(r"ntfy://[^?]*[\s,]", destination):  # Each word would become a public topic.
        return None
    service = Apprise.instantiate(destination, asset=AppriseAsset(app_id="Feedveil"))
    if service is None or not service.password:
        return service
    if getattr(service, "secure_mode", None) == "insecure":
        # A mail server that cannot do this gets no password.
        service.secure_mode = "starttls"  # type: ignore[attr-defined]
    elif service.protocol and not service.secure:
        return None
    return service
