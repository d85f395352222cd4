"""What a report is made from."""

from dataclasses import dataclass
from datetime import datetime

from feedveil.contract import GRAVE
from feedveil.message import Assessment, Message


@dataclass(frozen=True, slots=True)
class Exhibit:
    """One message in a report, with what the model and people said of it."""

    message: Message
    assessment: Assessment | None = None
    # When Feedveil first saw it. No pattern is drawn from this.
    seen_at: datetime | None = None
    # By default the message's id, if that is a web address.
    link: str | None = None
    # The category that a person chose, in place of the model's.
    kind: str | None = None
    confirmed: bool = False
    note: str = ""
    # A neighbouring message: printed in its place, and never counted.
    context: bool = False
    # The adult whose own account of an incident this is. The message's site is then the place.
    account_by: str | None = None
    # A PNG, JPEG or WebP data: URL.
    picture: str | None = None
    # What the page said in place of a time, such as "2h".
    time_in_words: str | None = None

    @property
    def flagged_as(self) -> str | None:
        return self.assessment.category if self.assessment else None

    @property
    def category(self) -> str | None:
        return None if self.context else self.kind or self.flagged_as

    @property
    def urgent(self) -> bool:
        if self.category != self.flagged_as:
            return self.category in GRAVE
        return bool(self.assessment and self.assessment.urgent)

    @property
    def counted(self) -> bool:
        return not self.context and not self.account_by


@dataclass(frozen=True)
class Preface:
    # The person whom the messages were sent to.
    about: str = ""
    prepared_by: str = ""
    introduction: str = ""
