"""The fixed words that the API, the database and the dashboard share."""

from typing import TYPE_CHECKING, Literal

from feedveil.contract import CATEGORIES

Level = Literal["chosen", "alerts", "flagged"]
Origin = Literal["automatically", "by_child", "by_adult"]
Status = Literal["new", "confirmed", "dismissed"]
Side = Literal["child", "adult"]

# A type checker cannot read the contract.
if TYPE_CHECKING:
    Category = str
else:
    Category = Literal[CATEGORIES]

# These could out a child to their own family, so they never travel without the child's approval.
PRIVATE_CATEGORIES = frozenset({"identity", "sexual"})

UNKNOWN_SENDER = ""
NO_CATEGORY = "other"
