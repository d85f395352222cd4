"""Signing a bundle and the site rules, and offering them as an update."""

import hashlib
import json
import re
import time
from collections.abc import Sequence
from pathlib import Path

from joserfc import jws
from joserfc.jwk import OKPKey
from sqlalchemy import select
from sqlalchemy.orm import Session

from feedveil import Detector, FeedveilError
from feedveil_server.storage import settings
from feedveil_server.storage.database import upsert
from feedveil_server.storage.models import Update, UpdateFile

LARGEST_UPDATE = 32 * 2**20
# The first release of the extension reads only this format, and tells its user of any newer one.
FORMAT_1_FILES = {"manifest.json", "tokenizer.json", "model.onnx", "sites.json"}
FORMAT_1_LARGEST = 16 * 2**20
FILE_NAME = re.compile(r"\w[\w.-]{0,99}", re.ASCII)
PACKAGE = Path(__file__).parent
# Devices run probes of their own. These tell the maintainer before anything is offered.
HARMLESS_PROBES = ["see you at practice tomorrow", "happy birthday, have a lovely day"]
BULLYING_PROBES = ["you are a pathetic ugly loser", "you are such a worthless idiot"]


def signing_key(session: Session) -> OKPKey:
    def generate() -> str:
        return json.dumps(OKPKey.generate_key("Ed25519").as_dict(private=True))

    return OKPKey.import_key(json.loads(settings.secret(session, "signing_key", generate)))


def packaged_sites() -> Path:
    """A wheel carries the rules inside this package; a checkout has them in the extension."""
    in_wheel = PACKAGE / "sites"
    return in_wheel if in_wheel.is_dir() else PACKAGE.parents[1] / "extension" / "sites"


def check_and_pack(bundle: Path, sites: Path) -> dict[str, bytes]:
    """The files of an update, once the bundle has been seen to load and to tell posts apart."""
    verdicts = Detector(bundle).predict(HARMLESS_PROBES + BULLYING_PROBES)
    flagged = [verdict.flagged for verdict in verdicts]
    if any(flagged[: len(HARMLESS_PROBES)]):
        raise FeedveilError(f"The model in {bundle} flags harmless posts, so it was not published.")
    if not any(flagged[len(HARMLESS_PROBES) :]):
        raise FeedveilError(f"The model in {bundle} misses plain insults, so it was not published.")
    listed = json.loads((bundle / "manifest.json").read_bytes())["files"]
    if odd := [name for name in listed if not FILE_NAME.fullmatch(name) or name == "sites.json"]:
        raise FeedveilError(f"An update cannot hold a bundle's file named {odd[0]!r}.")
    files = {name: (bundle / name).read_bytes() for name in ["manifest.json", *listed]}
    files["sites.json"] = json.dumps(_read_rules(sites)).encode()
    if sum(map(len, files.values())) > LARGEST_UPDATE:
        raise FeedveilError("The bundle and site rules are over the 32 MiB that devices accept.")
    return files


def publish(session: Session, files: dict[str, bytes]) -> Update:
    listing: dict[str, dict[str, str | int]] = {}
    for name, content in files.items():
        sha256 = hashlib.sha256(content).hexdigest()
        listing[name] = {"sha256": sha256, "size": len(content)}
        insert = upsert(session, UpdateFile).values(sha256=sha256, content=content)
        session.execute(insert.on_conflict_do_nothing())
    return _offer(session, json.loads(files["manifest.json"])["version"], listing)


def go_back_to(session: Session, version: int) -> Update:
    for earlier in history(session):
        if earlier.version == version:
            return _offer(session, earlier.model, earlier.files)
    raise FeedveilError(f"No update has version {version}. `feedveil publish --list` shows them.")


def history(session: Session) -> Sequence[Update]:
    return session.scalars(select(Update).order_by(Update.version.desc())).all()


def latest(session: Session) -> Update | None:
    return session.scalar(select(Update).order_by(Update.version.desc()).limit(1))


def _offer(session: Session, model: str, files: dict[str, dict[str, str | int]]) -> Update:
    previous = latest(session)
    # Taken from the clock, so that it still rises after a restore from an older backup.
    version = max(int(time.time()), previous.version + 1 if previous else 0)
    size = sum(int(file["size"]) for file in files.values())
    form = 1 if files.keys() <= FORMAT_1_FILES and size <= FORMAT_1_LARGEST else 2
    signed = jws.serialize_compact(
        {"alg": "Ed25519", "typ": "feedveil-update"},
        json.dumps({"format": form, "version": version, "model": model, "files": files}),
        signing_key(session),
        algorithms=["Ed25519"],
    )
    update = Update(version=version, model=model, files=files, signed=signed)
    session.add(update)
    return update


def _read_rules(folder: Path) -> dict[str, object]:
    rules = {}
    for path in sorted(folder.glob("*.json")):
        try:
            rules[path.stem] = json.loads(path.read_bytes())
        except (ValueError, RecursionError) as error:
            raise FeedveilError(f"{path} is not valid JSON: {error}") from None
    if not rules:
        raise FeedveilError(f"There are no site rules (*.json) in {folder}.")
    return rules
