"""What counts as a pattern. The extension's report reads the same file."""

from datetime import timedelta

from feedveil.contract import read_json

_RULES = read_json("patterns.json")

WITH_A_DAY = frozenset(_RULES["precisions_with_a_day"])
WITH_A_MINUTE = frozenset(_RULES["precisions_with_a_minute"])
REPEATED_MESSAGES: int = _RULES["repeated_messages"]
PILE_ON_SENDERS: int = _RULES["pile_on_senders"]
PILE_ON_WINDOW = timedelta(minutes=_RULES["pile_on_minutes"])
TREND_MESSAGES: int = _RULES["trend_messages"]
TREND_DAYS: list[int] = _RULES["trend_days"]
CALM_MESSAGES: int = _RULES["calm_messages"]
RECURRING_MESSAGES: int = _RULES["recurring_messages"]
RECURRING_WORDS_SHOWN: int = _RULES["recurring_words_shown"]
# So that one long message neither slows the rest nor outweighs them.
CHARACTERS_READ: int = _RULES["characters_read"]
WORD_LENGTHS = range(_RULES["word_length"][0], _RULES["word_length"][1] + 1)
NOT_SAID: str = _RULES["not_said"]
STOP_WORDS = frozenset(_RULES["stop_words"].split())
