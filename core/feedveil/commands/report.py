"""`feedveil report`: the evidence report, from a chat export or a table."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from datetime import tzinfo
from pathlib import Path

import click

from feedveil.commands import options
from feedveil.commands.judging import judged, message_work
from feedveil.commands.output import destination, format_named_by, tell, write_whole
from feedveil.commands.reading import export_messages, table_log
from feedveil.detector import Detector, Verdict
from feedveil.errors import FeedveilError
from feedveil.evidence import Exhibit, Preface, report_csv, report_html
from feedveil.inputs.opening import opened
from feedveil.inputs.tables import Source
from feedveil.message import Author, Message, plain_name

SUFFIXES = {".html": "html", ".htm": "html", ".csv": "csv"}
MOST_NAMES = 20


@click.command()
@options.files
@click.option(
    "--me",
    "names",
    metavar="NAME",
    multiple=True,
    required=True,
    help="Whom the report is about, as FILE names them. Repeat it for each of their names.",
)
@click.option("--wrote-nothing", is_flag=True, help="They sent none of FILE's messages.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["html", "csv"]),
    help="The report, or its spreadsheet.  [default: as --output is named, or html]",
)
@options.output
@click.option("--chat", "chats", metavar="NAME", multiple=True, help="Only this chat. Repeatable.")
@click.option(
    "--context",
    type=click.IntRange(0, 20),
    default=0,
    help="Also print this many messages before and after each flagged one.",
)
@click.option("--everything", is_flag=True, help="Include messages that were aimed at others.")
@click.option("--prepared-by", metavar="NAME", default="")
@click.option("--introduction", metavar="TEXT", default="")
@options.table
@options.log
@options.times
@options.model
def report(
    files: tuple[Path, ...],
    names: tuple[str, ...],
    wrote_nothing: bool,
    output_format: str | None,
    output: Path | None,
    chats: tuple[str, ...],
    context: int,
    everything: bool,
    prepared_by: str,
    introduction: str,
    input_format: str | None,
    sheet: str | None,
    no_times: bool,
    date_order: str | None,
    time_zone: tzinfo | None,
    strictness: str,
    fast: bool,
    bundle: Path | None,
    **columns: str | None,
) -> None:
    """Write a report of the flagged messages in FILE, to print or take to a school.

    FILE is a chat export (a file, a zip or a folder), or a table of messages.
    """
    output_format = output_format or (format_named_by(output, SUFFIXES) if output else "html")
    detector = Detector(bundle, strictness, fast)
    is_table = bool(input_format) or any(columns.values())
    turns: list[Hashable] | None = None
    with destination(output, files) as out, opened(files, is_table) as found:
        if out.isatty():
            raise click.UsageError("Name the file to write, as in --output report.html.")
        if isinstance(found, Source):
            optional = ("sender", "recipient", "time")
            with table_log(found, columns, input_format, sheet, optional, no_times) as log:
                messages, turns = log.messages(names, date_order, time_zone)
                for role in sorted({"sender", "time"} - log.table.found.keys()):
                    tell(f"No {role} is known. If a column holds it, add --{role}-column.")
            me = _keys_of(names, Counter(each.author for each in messages), may_be_absent=True)
            if not (messages and (everything or any(each.aimed for each in messages))):
                raise FeedveilError(f"{found.name} has no message that was sent to {names[0]}.")
        else:
            me = _keys_of(names, found.people, wrote_nothing or bool(found.me)) or found.me
            messages = export_messages(found, me, date_order, time_zone)
            # To choose one public channel is to say that it concerns them.
            everything |= bool(chats) or len(found.chats) == 1
        _check_chats(chats, messages)
        with judged(message_work(messages, detector, turns), detector, progress=True) as batches:
            verdicts = [verdict for _, some in batches for verdict in some]
        flagged = [
            place
            for place, each in enumerate(messages)
            if verdicts[place].flagged and each.author.key not in me and _is_in(chats, each)
        ]
        chosen = [place for place in flagged if everything or messages[place].aimed]
        exhibits = _exhibits(messages, verdicts, chosen, context, detector.manifest.version)
        if output_format == "csv":
            write_whole(out, report_csv(exhibits, time_zone))
        else:
            preface = Preface(names[0], prepared_by, introduction)
            write_whole(out, report_html(exhibits, preface, time_zone))
    tell(f"Messages read: {len(messages):,}. Flagged, and in the report: {len(chosen):,}.")
    if others := len(flagged) - len(chosen):
        tell(
            f"Flagged, but not aimed at {names[0]}: {others:,}. To include them, add --everything."
        )


def _keys_of(names: Sequence[str], people: Mapping[Author, int], may_be_absent: bool) -> list[str]:
    """A mistyped name would put the person's own words into the report as someone else's."""
    keys: list[str] = []
    for name in names:
        wanted = plain_name(name).lstrip("~ \u202f")
        fitting = {
            each.key
            for each in people
            for known in (each.id, each.handle, each.name)
            if known and each.key and plain_name(known).lstrip("~ \u202f") == wanted
        }
        if len(fitting) > 1:
            ids = ", ".join(sorted(key.partition(":")[2] for key in fitting))
            raise FeedveilError(f"Several accounts are called {name}. Give --me one of: {ids}.")
        keys += fitting
    if not (keys or may_be_absent or len(people) == 1):
        busiest = sorted(people, key=lambda each: -people[each])[:MOST_NAMES]
        raise FeedveilError(
            f"Nobody called {names[0]} wrote in this export. Give --me one of these names, or add "
            f"--wrote-nothing: {', '.join(repr(each.shown) for each in busiest if each.shown)}."
        )
    return keys


def _is_in(chats: Collection[str], message: Message) -> bool:
    return not chats or plain_name(message.conversation.title or "") in map(plain_name, chats)


def _check_chats(chats: Collection[str], messages: Sequence[Message]) -> None:
    titles = dict.fromkeys(each.conversation.title or "" for each in messages)
    for chat in chats:
        if plain_name(chat) not in map(plain_name, titles):
            known = ", ".join(map(repr, list(titles)[:MOST_NAMES]))
            raise FeedveilError(f"There is no chat called {chat}. The chats are: {known}.")


def _exhibits(
    messages: Sequence[Message],
    verdicts: Sequence[Verdict],
    chosen: Sequence[int],
    context: int,
    model: str,
) -> list[Exhibit]:
    exhibits = {
        near: Exhibit(messages[near], context=True)
        for place in chosen
        for near in range(max(0, place - context), min(len(messages), place + context + 1))
        if messages[near].conversation == messages[place].conversation
    }
    for place in chosen:
        exhibits[place] = Exhibit(messages[place], verdicts[place].as_assessment(model))
    return [exhibits[place] for place in sorted(exhibits)]
