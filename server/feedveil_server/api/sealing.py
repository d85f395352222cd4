"""Opening a device's request and sealing the reply, as JWE."""

import json
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from flask import Response, abort, request
from joserfc import jwe
from joserfc.errors import JoseError
from joserfc.jwk import OctKey
from pydantic import BaseModel, ValidationError
from sqlalchemy import select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from feedveil_server import rate_limits
from feedveil_server.api.errors import SealedError
from feedveil_server.api.messages import explain
from feedveil_server.context import database
from feedveil_server.logs import log
from feedveil_server.storage.database import DISK_FULL, is_disk_full
from feedveil_server.storage.models import Device, PairingCode

MEDIA_TYPE = "application/jose"
LARGEST_BODY = 2 * 2**20

Message = TypeVar("Message", bound=BaseModel)

registry = jwe.JWERegistry(algorithms=["dir", "A256GCM"])
registry.max_ciphertext_length = LARGEST_BODY


def exchange(
    key_holder: type[Device | PairingCode],
    message_type: type[Message],
    answer: Callable[[Session, str, Message], BaseModel],
) -> Response:
    """Open the request, `answer` it in one transaction, and seal the reply once that is on disk."""
    token = request.get_data().strip()
    key_id, key, plaintext = _open(token, key_holder)
    rate_limits.spend(rate_limits.PER_DEVICE, key_id)
    try:
        message = _parse(plaintext, message_type)
        status, body = 200, _commit(lambda session: answer(session, key_id, message))
    except SealedError as error:
        status, body = error.status, error.body
    header = {"alg": "dir", "enc": "A256GCM", "kid": key_id, "typ": "feedveil-reply"}
    reply = json.dumps({**body, "reply_to": token.rpartition(b".")[2].decode()})
    return Response(jwe.encrypt_compact(header, reply, key), status, mimetype=MEDIA_TYPE)


def _open(token: bytes, key_holder: type[Device | PairingCode]) -> tuple[str, OctKey, bytes]:
    key: OctKey | None = None
    key_id = ""

    def find_key(recipient: Any) -> OctKey:
        nonlocal key, key_id
        header = recipient.headers()
        key_id = header["kid"]
        if header.keys() != {"alg", "enc", "kid", "typ"} or header["typ"] != "feedveil-request":
            raise ValueError("Not a request's header")
        if not key_id.isalnum():
            raise ValueError("Not a key's id")
        secret = database().look_up(select(key_holder.key).where(key_holder.id == key_id))
        key = OctKey.import_key(secret or _refuse_unknown_key())
        return key

    try:
        plaintext = jwe.decrypt_compact(token, find_key, registry=registry).plaintext
    except (JoseError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        # The header is any JSON that a stranger cares to send, so it can fail in any of these ways.
        if key is None:
            _refuse(400, "The body is not a sealed Feedveil request.")
        _refuse_unknown_key()
    assert key is not None
    return key_id, key, plaintext or b""


def _refuse_unknown_key() -> NoReturn:
    _refuse(401, "This server does not know that code or device.")


def _refuse(status: int, message: str) -> NoReturn:
    rate_limits.spend(rate_limits.UNOPENED_PER_IP_ADDRESS, request.remote_addr)
    abort(status, message)


def _parse(plaintext: bytes, message_type: type[Message]) -> Message:
    try:
        # Not pydantic's own parser, which refuses the lone surrogates that a page's text can hold.
        return message_type.model_validate(json.loads(plaintext))
    except ValidationError as error:
        raise SealedError(422, "invalid", explain(error)) from None
    except (ValueError, RecursionError):
        raise SealedError(422, "invalid", "The sealed content is not usable JSON.") from None


def _commit(work: Callable[[Session], BaseModel]) -> dict[str, Any]:
    try:
        with database().writing() as session:
            return work(session).model_dump(mode="json")
    except OperationalError as error:
        if not is_disk_full(error):
            raise
        log.error(DISK_FULL)
        raise SealedError(507, "disk_full", DISK_FULL) from None
