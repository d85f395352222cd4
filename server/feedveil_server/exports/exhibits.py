"""The log's items as the exhibits of a report."""

from feedveil.evidence import Exhibit
from feedveil.message import Assessment, Author, Message, Time
from feedveil_server.storage.models import Item


def exhibit_of(item: Item, with_notes: bool = False) -> Exhibit:
    by_adult = item.origin == "by_adult"
    at = item.seen_at if by_adult else item.posted_at
    message = Message(
        text=item.text,
        site=item.site,
        author=Author(handle=item.sender or None, stated=by_adult),
        time=Time(at, stated=by_adult) if at else None,
        aimed=item.aimed,
        origin="typed" if by_adult else "page",
    )
    assessment = Assessment(
        item.score or 0, {}, item.category, item.urgent, True, None, item.model or ""
    )
    return Exhibit(
        message,
        None if by_adult else assessment,
        seen_at=item.seen_at,
        link=item.link,
        kind=item.category if by_adult else None,
        confirmed=item.status == "confirmed",
        note=item.all_notes if with_notes else "",
        # An adult has said that it is not bullying.
        context=item.status == "dismissed",
        account_by="an adult" if by_adult else None,
    )
