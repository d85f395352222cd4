import json
from datetime import date

from feedveil.patterns.findings import Findings


def render(findings: Findings) -> str:
    # ASCII only, so that no name can act on a terminal.
    return json.dumps(findings, default=_plain) + "\n"


def _plain(value: object) -> object:
    return value.isoformat() if isinstance(value, date) else vars(value)
