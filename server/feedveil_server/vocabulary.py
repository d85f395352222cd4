"""The fixed words that the API, the database and the dashboard share."""

from typing import Literal

Level = Literal["chosen", "alerts", "flagged"]
Category = Literal["insult", "exclusion", "identity", "sexual", "threat", "self_harm", "blackmail"]
Origin = Literal["automatically", "by_child", "by_adult"]
Status = Literal["new", "confirmed", "dismissed"]
Side = Literal["child", "adult"]

URGENT_CATEGORIES = frozenset({"threat", "self_harm", "blackmail"})
# These could out a child to their own family, so they never travel without the child's approval.
PRIVATE_CATEGORIES = frozenset({"identity", "sexual"})

UNKNOWN_SENDER = ""
NO_CATEGORY = "other"
