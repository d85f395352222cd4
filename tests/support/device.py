"""A device, written from docs/api.md and sharing no code with the server."""

import json
import uuid
from datetime import UTC, datetime, timedelta

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from joserfc import jwe
from joserfc.jwk import ECKey, OctKey

REGISTRY = jwe.JWERegistry()
REGISTRY.max_ciphertext_length = 2**24


def ago(**elapsed):
    return (datetime.now(UTC) - timedelta(**elapsed)).isoformat(timespec="milliseconds")


def report(text="nobody wants you here", **changes):
    """A flat one, as the first release of the extension sends it."""
    return {
        "id": str(uuid.uuid4()),
        "shared": "automatically",
        "text": text,
        "sender": "@kai",
        "site": "Instagram",
        "seen_at": ago(minutes=5),
        "category": "exclusion",
        "urgent": False,
        "aimed": True,
        "score": 0.93,
        "model": "test",
        **changes,
    }


def whole(text="nobody wants you here", *, message=None, assessment=None, author=None, **changes):
    """A report with its whole message and assessment."""
    return {
        "id": str(uuid.uuid4()),
        "shared": "automatically",
        "seen_at": ago(minutes=5),
        "message": {
            "text": text,
            "site": "Discord",
            "author": {
                "id": "81",
                "handle": None,
                "name": "Kai",
                "stated": False,
                **(author or {}),
            },
            "conversation": {"id": "7", "title": "Year 9", "address": "https://example.org/7"},
            "id": str(uuid.uuid4()),
            "time": {"at": ago(minutes=6), "precision": "second", "stated": False},
            "aimed": True,
            "origin": "page",
            **(message or {}),
        },
        "assessment": {
            "score": 0.93,
            "scores": {"exclusion": 0.93, "insult": 0.4},
            "category": "exclusion",
            "urgent": False,
            "sensitive": False,
            "unchecked": None,
            "model": "test",
            **(assessment or {}),
        },
        **changes,
    }


def again(report, **changes):
    """The same post, as another browser or a new pairing sends it."""
    return {**report, "id": str(uuid.uuid4()), **changes}


def threat(text="i will hurt you after school", **changes):
    return report(text, category="threat", urgent=True, **changes)


def alert(**changes):
    return {"id": str(uuid.uuid4()), "seen_at": ago(minutes=5), **changes}


class Channel:
    """Sealed requests under one key."""

    def __init__(self, http, key_id, key):
        self.http = http
        self.id = key_id
        self.key = OctKey.import_key(key)

    def seal(self, message, **header):
        header = {
            "alg": "dir",
            "enc": "A256GCM",
            "kid": self.id,
            "typ": "feedveil-request",
            **header,
        }
        plaintext = message if isinstance(message, bytes) else json.dumps(message)
        return jwe.encrypt_compact(header, plaintext, self.key)

    def deliver(self, path, token):
        """The reply's object, with its `status` and whether it was `sealed`."""
        headers = {"Content-Type": "application/jose"}
        response = self.http.post(f"/api/v1/{path}", content=token, headers=headers)
        if response.headers["Content-Type"] != "application/jose":
            return {"status": response.status_code, "sealed": False, **response.json()}
        opened = jwe.decrypt_compact(response.content, self.key, registry=REGISTRY)
        reply = json.loads(opened.plaintext)
        assert opened.protected["typ"] == "feedveil-reply"
        assert reply.pop("reply_to") == token.rpartition(".")[2]
        return {"status": response.status_code, "sealed": True, **reply}

    def send(self, path, message):
        return self.deliver(path, self.seal(message))


class Pairing(Channel):
    def __init__(self, http, link):
        code = link.partition("#")[2].replace("-", "").encode()
        key_id = HKDF(SHA256(), 16, b"", b"feedveil pairing id").derive(code).hex()
        super().__init__(
            http, key_id, HKDF(SHA256(), 32, b"", b"feedveil pairing key").derive(code)
        )
        self.private_key = ECKey.generate_key("P-256")

    def look_up(self):
        return self.send("pairing/lookup", {})

    def accept(self, level="flagged", training=False, **changes):
        public_key = self.private_key.as_dict(private=False)
        message = {"public_key": public_key, "device_name": "Chrome on Linux", **changes}
        return self.send("pairing/accept", {**message, "level": level, "training": training})


class Device(Channel):
    def __init__(self, http, link, level="flagged", training=False):
        """Pairs with the link."""
        pairing = Pairing(http, link)
        accepted = pairing.accept(level, training)
        key = jwe.decrypt_compact(accepted["device_key"], pairing.private_key).plaintext
        super().__init__(http, accepted["device_id"], key)
        self.update_key = accepted["update_key"]
        self.level = level
        self.training = training
        self.sequence = 0

    def message(self, **parts):
        self.sequence += 1
        return {"sequence": self.sequence, "level": self.level, "training": self.training, **parts}

    def sync(self, **parts):
        return self.send("sync", self.message(**parts))

    def tell(self, revision="", *, settled=True, adults=(), sequence=None, **parts):
        """A sync that says what this device knows."""
        known = {"revision": revision, "settled": settled, "adults": adults, "ended_by": None}
        return self.sync(known={**known, "sequence": sequence or 0}, **parts)

    def share(self, *reports):
        reply = self.sync(reports=reports)
        assert reply.get("stored") == [report["id"] for report in reports], reply
