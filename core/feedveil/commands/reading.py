"""What the commands share in reading a user's file, and what they say about it."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import tzinfo

from feedveil.commands.output import tell
from feedveil.inputs.chats.conversations import messages_of
from feedveil.inputs.chats.export import ChatExport
from feedveil.inputs.tables import Source, read_table
from feedveil.inputs.tables.log import Log, log_columns
from feedveil.message import Message

MOST_NOTES = 12


def export_messages(
    export: ChatExport, me: Collection[str], date_order: str | None, zone: tzinfo | None
) -> list[Message]:
    messages = messages_of(export, me, date_order, zone)
    tell(*export.warnings[:MOST_NOTES])
    if export.needs_zone and not zone:
        tell(
            "The export does not state its time zone, so this computer's is used. "
            "If the phone was in another, add --time-zone."
        )
    return messages


@contextmanager
def table_log(
    source: Source,
    chosen: Mapping[str, str | None],
    kind: str | None,
    sheet: str | None,
    optional: Collection[str] = (),
    untimed: bool = False,
) -> Iterator[Log]:
    """Says which columns were chosen at the start, and which rows were left out at the end."""
    wanted = {role: name for role, name in chosen.items() if not (untimed and role == "time")}
    log = Log(read_table(source, log_columns(wanted, optional), kind, sheet), untimed)
    notes = log.table.notes
    tell(*notes, *(log.time_note if "time" in wanted else ()))
    notes.clear()
    yield log
    tell(*notes[:MOST_NOTES], *(["There are more like these."] if notes[MOST_NOTES:] else []))
