"""The data that Python and the extension both read. README.md, beside this file, describes it."""

import json
from importlib.resources import files
from typing import Any


def read_text(name: str) -> str:
    return (files(__name__) / name).read_text("utf-8")


def read_json(name: str) -> Any:
    return json.loads(read_text(name))


_CATEGORIES: dict[str, dict[str, Any]] = read_json("categories.json")

# In the order of the model's scores.
CATEGORIES = tuple(_CATEGORIES)
CATEGORY_NAMES: dict[str, str] = {key: each["name"] for key, each in _CATEGORIES.items()}
CATEGORY_LABELS: dict[str, str] = {key: each["one"] for key, each in _CATEGORIES.items()}
GRAVE = tuple(key for key, each in _CATEGORIES.items() if each["grave"])
SENSITIVE = tuple(key for key, each in _CATEGORIES.items() if each["sensitive"])

WORDING: dict[str, Any] = read_json("wording.json")
