"""What counts as a pattern. The extension's report reads the same file."""

import json
from datetime import timedelta
from importlib.resources import files

_RULES = json.loads((files("feedveil") / "contract" / "patterns.json").read_text("utf-8"))

REPEATED_MESSAGES: int = _RULES["repeated_messages"]
PILE_ON_SENDERS: int = _RULES["pile_on_senders"]
PILE_ON_WINDOW = timedelta(minutes=_RULES["pile_on_minutes"])
TREND_MESSAGES: int = _RULES["trend_messages"]
TREND_DAYS: list[int] = _RULES["trend_days"]
CALM_MESSAGES: int = _RULES["calm_messages"]
RECURRING_MESSAGES: int = _RULES["recurring_messages"]
STOP_WORDS = frozenset(_RULES["stop_words"].split())
