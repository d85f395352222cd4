"""From a file in any syntax to its threads of plain records."""

import csv
import io
import json
from collections.abc import Mapping
from typing import Any

import jmespath

from feedveil.inputs.chats.formats import Format
from feedveil.inputs.chats.lines import lines_threads
from feedveil.inputs.chats.markup import html_thread
from feedveil.inputs.chats.thread import Thread


def threads_of(format: Format, text: str) -> list[Thread]:
    if format["syntax"] == "lines":
        return lines_threads(format, text)
    if format["syntax"] == "html":
        return [html_thread(format, text)]
    if format["syntax"] == "json":
        return _json_threads(format, json.loads(text))
    separator = next(character for character in text if character in ",;\t")
    try:
        rows = csv.DictReader(io.StringIO(text.lstrip()), delimiter=separator, strict=True)
        return [Thread(list(rows))]
    except csv.Error as error:
        raise SyntaxError(str(error)) from error


def _json_threads(format: Format, root: object) -> list[Thread]:
    chats = jmespath.search(format["chats"], root) or []
    if isinstance(chats, dict):
        chats = [{"key": key, "value": value} for key, value in chats.items()]
    owner = format.get("owner") and jmespath.search(format["owner"], root)
    return [
        Thread(messages if isinstance(messages, list) else [], **chat, owner=owner)
        for chat in jmespath.search(f"[*].{_selection(format['chat'])}", chats) or []
        for messages in [chat.pop("messages")]
    ]


def fields_of(format: Format, records: list[Any]) -> list[dict[str, Any]]:
    if "message" not in format:
        return records
    steps = [_selection(format[step]) for step in ("prepare", "message") if step in format]
    return jmespath.search(f"[?{format.get('where', '@')}].{' | [*].'.join(steps)}", records)


def _selection(paths: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{name}: ({path})" for name, path in paths.items()) + "}"
