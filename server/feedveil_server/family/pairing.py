"""Starting and ending a pairing. docs/api.md describes the exchange."""

import secrets
import textwrap
from datetime import timedelta

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from sqlalchemy.orm import Session

from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Child, Device, PairingCode
from feedveil_server.vocabulary import Level, Side

CROCKFORD_BASE32 = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 28
CODE_LIFETIME = timedelta(minutes=30)
MOST_PAIRED_DEVICES = 20
TOO_MANY_DEVICES = f"Up to {MOST_PAIRED_DEVICES} browsers can be paired. Unpair one first."


def offer(session: Session, child: Child) -> str:
    """A new code, in groups for typing. Only what is derived from it is stored."""
    code = "".join(secrets.choice(CROCKFORD_BASE32) for _ in range(CODE_LENGTH))
    session.add(
        PairingCode(
            id=_derive(code, b"feedveil pairing id", 16).hex(),
            key=_derive(code, b"feedveil pairing key", 32),
            child_id=child.id,
            expires_at=now() + CODE_LIFETIME,
        )
    )
    return "-".join(textwrap.wrap(code, 4))


def has_too_many_devices(child: Child) -> bool:
    return sum(device.paired for device in child.devices) >= MOST_PAIRED_DEVICES


def add_device(session: Session, child: Child, name: str, level: Level, training: bool) -> Device:
    device = Device(
        id=secrets.token_hex(16),
        key=secrets.token_bytes(32),
        child_id=child.id,
        name=name,
        level=level,
        training=training,
    )
    session.add(device)
    session.flush()
    return device


def unpair(device: Device, by: Side) -> None:
    if device.paired:
        device.ended_at = now()
        device.ended_by = by
        # The child could no longer take their consent back, so it ends here.
        device.training = False


def _derive(code: str, purpose: bytes, length: int) -> bytes:
    return HKDF(SHA256(), length, salt=None, info=purpose).derive(code.encode())
