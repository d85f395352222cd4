"""The second step of reading an export: with the user's answers, the messages themselves."""

import re
import zlib
from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache

from feedveil.errors import FeedveilError
from feedveil.inputs.chats.export import ChatExport
from feedveil.inputs.chats.merge import Chat
from feedveil.inputs.chats.times import Stamp
from feedveil.message import Conversation, Message, Time, plain_name


def messages_of(
    export: ChatExport, me: Collection[str], date_order: str | None, zone: tzinfo | None
) -> list[Message]:
    """One chat after another, each oldest first. `me` holds the keys of the user's accounts."""
    if export.date_orders and date_order not in export.date_orders:
        drafts = (d for chat in export.chats for d, orders in chat.drafts if len(orders) > 1)
        stamps = (d.stamp for d in drafts if d.stamp and len(set(d.stamp.readings.values())) > 1)
        example = next((stamp.written for stamp in stamps), "")
        raise FeedveilError(
            f"Nothing shows which figure is the day in dates such as {example!r}. "
            f"Add {' or '.join(f'--date-order {order}' for order in export.date_orders)}."
        )
    names = {_spaced(plain_name(each.shown or "")) for each in export.people if each.key in me}
    return [each for chat in export.chats for each in _messages(chat, me, names, date_order, zone)]


def _messages(
    chat: Chat, me: Collection[str], names: set[str], date_order: str | None, zone: tzinfo | None
) -> list[Message]:
    conversation = Conversation(chat.id, chat.title)
    key_of = cache(lambda author: author.key or "")
    my_ids = {draft.id for draft, _ in chat.drafts if draft.id and key_of(draft.author) in me}
    repeats: Counter[str] = Counter()
    rows, instant = [], 0
    for draft, orders in chat.drafts:
        stamp, key, time = draft.stamp, key_of(draft.author), None
        clock = stamp and stamp.readings.get(date_order if date_order in orders else orders[0])
        if stamp and clock:
            time = _time(stamp, clock, zone, instant)
            instant = int(time.at.timestamp()) * 1000 + clock % 1000
        # The zone is no part of it, so that a second import with another zone adds nothing.
        checksum = zlib.crc32(f"{key}\n{draft.text}".encode())
        likeness = f"{clock or 0}-{checksum:x}"
        repeats[likeness] += 1
        aimed = key not in me and (
            not draft.is_public
            or draft.reply_to in my_ids
            or any(name in _spaced(draft.text) for name in names)
        )
        own_id = draft.id or f"{likeness}-{repeats[likeness]}"
        parts = draft.text, chat.site, draft.author, conversation, own_id, time, aimed
        rows.append((instant, Message(*parts, origin="import")))
    return [message for _, message in sorted(rows, key=lambda row: row[0])]


def _time(stamp: Stamp, clock: int, zone: tzinfo | None, previous: int) -> Time:
    """When clocks go back an hour comes twice, and the message before shows which is meant."""
    shown = datetime(1970, 1, 1) + timedelta(seconds=clock // 1000)
    if stamp.offset is not None:
        return Time(
            shown.replace(tzinfo=timezone(timedelta(minutes=stamp.offset))), stamp.precision
        )
    local = shown.replace(tzinfo=zone)
    instant = local.timestamp()
    if instant * 1000 < previous <= local.replace(fold=1).timestamp() * 1000:
        instant = local.replace(fold=1).timestamp()
    offset = timedelta(seconds=clock // 1000 - instant)
    return Time(shown.replace(tzinfo=timezone(offset)), stamp.precision)


def _spaced(text: str) -> str:
    return " " + re.sub("[ -/:-@\n’]+", " ", text.lower()).strip() + " "
