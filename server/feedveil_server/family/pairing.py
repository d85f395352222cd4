"""Starting and ending a pairing. docs/api.md describes the exchange."""

import secrets
import textwrap
from collections.abc import Iterable
from datetime import timedelta
from itertools import chain, count

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from sqlalchemy.orm import Session

from feedveil_server.family import history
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
    taken = {device.name for device in child.devices if device.paired}
    names = chain([name], (f"{name} {number}" for number in count(2)))
    device = Device(
        id=secrets.token_hex(16),
        key=secrets.token_bytes(32),
        child_id=child.id,
        name=next(free for free in names if free not in taken),
        level=level,
        training=training,
        newest_reader=child.family.adults[-1].id,
    )
    session.add(device)
    session.flush()
    history.add(session, child.id, "paired", browser=device.name, level=level)
    return device


def set_level(session: Session, child: Child, device: Device, level: Level) -> None:
    if level != device.level:
        history.add(session, child.id, "level", browser=device.name, level=level, was=device.level)
        device.level = level


def unpair(session: Session, child: Child, device: Device, by: Side, adult: str = "") -> None:
    if device.paired:
        device.ended_at = now()
        device.ended_by = by
        # The child could no longer take their consent back, so it ends here.
        device.training = False
        history.add(session, child.id, "unpaired", browser=device.name, side=by, by=adult)


def revise(devices: Iterable[Device]) -> None:
    """Have each ask, when it next connects, what became of all that it sent."""
    for device in devices:
        device.revision = secrets.token_hex(8)


def _derive(code: str, purpose: bytes, length: int) -> bytes:
    return HKDF(SHA256(), length, salt=None, info=purpose).derive(code.encode())
