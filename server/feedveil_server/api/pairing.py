"""The two requests with which a child accepts a pairing code."""

from typing import Any

from flask import Blueprint, Response
from joserfc import jwe
from joserfc.errors import JoseError
from joserfc.jwk import ECKey
from sqlalchemy.orm import Session

from feedveil_server import updates
from feedveil_server.api.errors import SealedError
from feedveil_server.api.messages import Accept, Accepted, Audience, LookUp, PublicKey, UpdateKey
from feedveil_server.api.sealing import exchange
from feedveil_server.family import pairing
from feedveil_server.storage.columns import now
from feedveil_server.storage.models import Child, Device, PairingCode

blueprint = Blueprint("pairing", __name__, url_prefix="/api/v1")


@blueprint.post("/pairing/lookup")
def lookup() -> Response:
    return exchange(PairingCode, LookUp, _look_up)


@blueprint.post("/pairing/accept")
def accept() -> Response:
    return exchange(PairingCode, Accept, _accept)


def audience(child: Child) -> dict[str, Any]:
    return {
        "child": child.name,
        "adults": [adult.name for adult in child.family.adults],
        "retention_days": child.family.retention_days,
    }


def _look_up(session: Session, code_id: str, _message: LookUp) -> Audience:
    code = _usable_code(session, code_id, thumbprint=None)
    return Audience(**audience(session.get_one(Child, code.child_id)))


def _accept(session: Session, code_id: str, message: Accept) -> Accepted:
    public_key = _import(message.public_key)
    code = _usable_code(session, code_id, public_key.thumbprint())
    child = session.get_one(Child, code.child_id)
    if code.device_id:  # Our first reply was lost.
        device = session.get_one(Device, code.device_id)
    elif pairing.has_too_many_devices(child):
        raise SealedError(422, "invalid", pairing.TOO_MANY_DEVICES)
    else:
        device = pairing.add_device(
            session, child, message.device_name, message.level, message.training
        )
        code.used_by, code.device_id = public_key.thumbprint(), device.id
    return Accepted(
        **audience(child),
        device_id=device.id,
        device_key=jwe.encrypt_compact(
            {"alg": "ECDH-ES", "enc": "A256GCM"}, device.key, public_key
        ),
        update_key=UpdateKey.model_validate(updates.signing_key(session).as_dict(private=False)),
    )


def _usable_code(session: Session, code_id: str, thumbprint: str | None) -> PairingCode:
    code = session.get(PairingCode, code_id, with_for_update=True)
    if code and code.used_by not in (None, thumbprint):
        raise SealedError(410, "code_used", "This link has already been used. Ask for a new one.")
    if code is None or code.expires_at < now():
        raise SealedError(410, "code_expired", "This link has expired. Ask for a new one.")
    return code


def _import(public_key: PublicKey) -> ECKey:
    try:
        return ECKey.import_key(public_key.model_dump())
    except (JoseError, ValueError):
        raise SealedError(422, "invalid", "public_key: Not a point on P-256.") from None
