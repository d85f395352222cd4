"""The log's items as the exhibits of a report."""

from feedveil.evidence import Exhibit
from feedveil_server.storage.models import Item


def exhibit_of(item: Item, with_notes: bool = False) -> Exhibit:
    return Exhibit(
        item.message,
        item.assessment,
        seen_at=item.seen_at,
        kind=item.kind,
        confirmed=item.status == "confirmed",
        note=item.all_notes if with_notes else "",
        # An adult has said that it is not bullying.
        context=item.status == "dismissed",
        account_by=(item.added_by or "an adult") if item.is_account else None,
    )
