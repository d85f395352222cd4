"""Writes the device API's objects as TypeScript, from the models that the server validates with."""

import json
import subprocess
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from feedveil_server.api.messages import Accept, Accepted, Audience, Receipt, Sync

EXTENSION = Path(__file__).parents[1] / "extension"
TARGET = EXTENSION / "src/sharing/protocol/wire.ts"
BANNER = "/** Generated from the server's api/messages.py by `make wire-types`. Do not edit. */"


class WithoutFieldTitles(GenerateJsonSchema):
    """Or each field would get a type of its own."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def typescript() -> str:
    modes: dict[Any, JsonSchemaMode] = {
        **dict.fromkeys([Accept, Sync], "validation"),
        **dict.fromkeys([Audience, Accepted, Receipt], "serialization"),
    }
    roots, schema = models_json_schema(list(modes.items()), schema_generator=WithoutFieldTitles)
    schema |= {"title": "Wire", "anyOf": list(roots.values())}
    options = ["--bannerComment", BANNER, "--additionalProperties=false", "--maxItems=-1"]
    types = _run(["json2ts", *options], json.dumps(schema))
    return _run(["biome", "format", f"--stdin-file-path={TARGET}"], types)


def _run(command: list[str], text: str) -> str:
    return subprocess.check_output(
        ["npx", "--no", "--", *command], input=text, text=True, cwd=EXTENSION
    )


if __name__ == "__main__":
    TARGET.write_text(typescript(), "utf-8")
