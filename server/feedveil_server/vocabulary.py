"""The fixed words that the API, the database and the dashboard share."""

from typing import TYPE_CHECKING, Literal

from feedveil.contract import CATEGORIES

Level = Literal["chosen", "alerts", "flagged"]
Origin = Literal["automatically", "by_child", "by_adult"]
Status = Literal["new", "confirmed", "dismissed"]
Side = Literal["child", "adult"]
EventKind = Literal[
    "paired", "level", "withdrew", "unpaired", "deleted", "talked", "restored", "revealed"
]

# A type checker cannot read the contract.
if TYPE_CHECKING:
    Category = str
else:
    Category = Literal[CATEGORIES]

NO_CATEGORY = "other"
