"""Telling a chat export from a table, by what is in it."""

import io
import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from zipfile import BadZipFile, ZipFile

from feedveil.inputs.chats.export import ChatExport, read_export
from feedveil.inputs.chats.files import MAX_BYTES_IN_MEMORY, signature
from feedveil.inputs.chats.formats import recognise
from feedveil.inputs.tables import Source

STANDARD_INPUT = Path("-")
_MARKUP = re.compile(r"\s*<(?:!doctype|html|\?xml)", re.IGNORECASE)


@contextmanager
def opened(paths: Sequence[Path], is_table: bool = False) -> Iterator[Source | ChatExport]:
    """A table is left for `read_table`. Several paths, or a folder, are the parts of one export."""
    if len(paths) > 1 or paths[0].is_dir():
        yield read_export(paths)
        return
    with ExitStack() as stack:
        is_named = paths[0] != STANDARD_INPUT
        source = Source(stack.enter_context(paths[0].open("rb")) if is_named else sys.stdin.buffer)
        if not (signature(source.head) or (not is_table and _is_document(source))):
            yield source
        elif is_named and source.size is not None:
            yield source if _is_workbook(source, paths[0]) else read_export(paths)
        else:
            # An archive is read from its end, which a pipe does not allow.
            copy = stack.enter_context(SpooledTemporaryFile(MAX_BYTES_IN_MEMORY))
            for chunk in source.chunks():
                copy.write(chunk)
            is_workbook = _is_workbook(source, copy)
            copy.seek(0)
            yield Source(copy, source.name) if is_workbook else read_export([(source.name, copy)])


def _is_document(source: Source) -> bool:
    """An export, or markup or JSON that is no table: to score its lines would mean nothing."""
    text = io.StringIO(source.head.decode("utf-8-sig", "replace"), newline=None).read()
    if re.match(r'\s*\{\s*"', text):
        first, _, rest = text.strip().partition("\n")
        with suppress(ValueError, RecursionError):
            json.loads(first)
            return not rest and bool(recognise(source.name, text))
        return not rest.startswith("{") and not source.name.endswith((".jsonl", ".ndjson"))
    is_markup = _MARKUP.match(text) or re.match(r"\s*\{\s*\n", text)
    format = recognise(Path(source.name).as_posix(), text) or {}
    # A table's cell can quote a whole chat.
    is_quoted = format.get("syntax") == "lines" and source.name.lower().endswith((".csv", ".tsv"))
    return bool(is_markup or format) and not is_quoted


def _is_workbook(source: Source, file: "Path | SpooledTemporaryFile[bytes]") -> bool:
    if signature(source.head) == "archive":
        with suppress(BadZipFile, NotImplementedError, ValueError), ZipFile(file) as archive:
            return any(name.startswith("xl/") for name in archive.namelist())
        return source.name.lower().endswith(".xlsx")
    return False
