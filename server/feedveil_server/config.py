"""What one running server was started with."""

from dataclasses import dataclass
from pathlib import Path

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8470
LARGEST_UPLOAD = 4 * 2**30


@dataclass(frozen=True)
class Config:
    """Each field is an option of `feedveil serve`; docs/hosting.md describes them."""

    host: str = LOOPBACK
    port: int = DEFAULT_PORT
    public_url: str | None = None
    certificate: Path | None = None
    key: Path | None = None
    proxy: str = LOOPBACK
    mail_url: str | None = None
    demo: bool = False

    @property
    def local_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def dashboard_url(self) -> str:
        return self.public_url or self.local_url

    @property
    def behind_proxy(self) -> bool:
        return self.public_url is not None and self.certificate is None
