"""Reading a report of the first release, which had a few fields in place of a whole message."""

from typing import Any

from feedveil.message import Assessment, Author, Message, Time


def unflatten(flat: Any) -> tuple[Message, Assessment | None]:
    """`flat` is a request's report, or a row of schema 0002. They name their fields alike."""
    sender = flat.sender or None
    # That release knew Discord's senders by their ids.
    is_id = flat.site == "Discord" and sender and sender.isdigit()
    message = Message(
        text=flat.text,
        site=flat.site,
        author=Author(id=sender) if is_id else Author(handle=sender),
        id=flat.link,
        time=flat.posted_at and Time(flat.posted_at, "minute"),
        aimed=flat.aimed,
    )
    if flat.score is None and not (flat.category or flat.model or flat.urgent):
        return message, None
    return message, Assessment(
        score=flat.score or 0.0,
        scores={},
        category=flat.category,
        urgent=flat.urgent,
        sensitive=flat.category in ("identity", "sexual"),
        unchecked=None,
        model=flat.model or "",
    )
