"""The objects inside sealed requests and replies. `make wire-types` gives them to TypeScript."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    ValidationError,
    WrapValidator,
    model_validator,
)

from feedveil.message import Origin, Precision, Unchecked
from feedveil_server.flat_reports import unflatten
from feedveil_server.vocabulary import Category, Level, Side

LARGEST_BATCH = 500
ID_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
LATEST = datetime(9000, 1, 1, tzinfo=UTC)


def _storable(value: Any) -> Any:
    return UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value


def _web_address(link: str) -> str:
    if not link.lower().startswith(("http://", "https://")):
        raise ValueError("Must start with http:// or https://")
    return link


def _reject_alone(entry: Any, validate: Callable[[Any], Any]) -> Any:
    """Turn an invalid entry into a `Rejection`, so that it cannot block a device's queue."""
    try:
        return validate(entry)
    except ValidationError as error:
        if isinstance(entry, dict) and re.fullmatch(ID_PATTERN, str(entry.get("id", ""))):
            return Rejection(id=str(entry["id"]), reason=explain(error))
        raise


def _either_report(entry: Any, validate: Callable[[Any], Any]) -> Any:
    is_flat = isinstance(entry, dict) and "message" not in entry
    return _reject_alone(entry, FlatReport.read if is_flat else validate)


def explain(error: ValidationError) -> str:
    """The first problem, without the value that caused it."""
    problem = error.errors()[0]
    field = ".".join(map(str, problem["loc"]))[:100]
    reason = problem["msg"].removeprefix("Value error, ")
    return f"{field}: {reason}" if field else reason


Storable = BeforeValidator(_storable)
Batch = Field(max_length=LARGEST_BATCH)
EntryId = Annotated[str, Field(pattern=ID_PATTERN)]
Moment = Annotated[AwareDatetime, Field(ge=EARLIEST, le=LATEST)]
Score = Annotated[float, Field(ge=0, le=1)]
Label = Annotated[str, Field(max_length=100), Storable]
Name = Annotated[str, Field(max_length=200), Storable]
Line = Annotated[str, Field(max_length=2000), Storable]
Link = Annotated[Line, AfterValidator(_web_address)]
Words = Annotated[str, Field(min_length=1, max_length=100_000), Storable]
Shared = Literal["by_child", "automatically"]
Sequence = Annotated[int, Field(ge=0, le=2**53 - 1, strict=True)]


class Request(BaseModel):
    # Whatever is not listed is refused, so nothing can ride along beyond a sharing level.
    model_config = ConfigDict(extra="forbid")


class LookUp(Request):
    pass


class PublicKey(BaseModel):
    kty: Literal["EC"]
    crv: Literal["P-256"]
    x: Annotated[str, Field(max_length=43)]
    y: Annotated[str, Field(max_length=43)]


class Accept(Request):
    public_key: PublicKey
    device_name: Annotated[str, Field(min_length=1, max_length=60), Storable]
    level: Level
    training: StrictBool


class Author(Request):
    id: Name | None
    handle: Name | None
    name: Name | None
    stated: StrictBool


class Conversation(Request):
    id: Line | None
    title: Name | None
    address: Link | None


class Time(Request):
    at: Moment
    precision: Precision
    stated: StrictBool


class Message(Request):
    text: Words
    site: Label
    author: Author
    conversation: Conversation
    id: Line | None
    time: Time | None
    aimed: StrictBool
    origin: Origin


class Assessment(Request):
    score: Score
    scores: dict[Category, Score]
    category: Category | None
    urgent: StrictBool
    sensitive: StrictBool
    unchecked: Unchecked | None
    model: Label


class Report(Request):
    id: EntryId
    shared: Shared
    seen_at: Moment
    message: Message
    assessment: Assessment | None
    kind: Category | None = None
    note: Line | None = None


class FlatReport(Request):
    """A report as the first release of the extension sends it."""

    id: EntryId
    shared: Shared
    text: Words
    site: Annotated[str, Field(min_length=1, max_length=100), Storable]
    seen_at: Moment
    aimed: StrictBool
    urgent: StrictBool
    category: Category | None
    sender: Name | None = None
    link: Link | None = None
    posted_at: Moment | None = None
    score: Score | None = None
    model: Label | None = None
    note: Line | None = None

    @classmethod
    def read(cls, entry: Any) -> Report:
        flat = cls.model_validate(entry)
        message, assessment = unflatten(flat)
        return Report.model_validate(
            {
                **flat.model_dump(include={"id", "shared", "seen_at", "note"}),
                "message": message.to_json(),
                "assessment": assessment and assessment.to_json(),
            }
        )


class UrgentAlert(Request):
    id: EntryId
    seen_at: Moment


class Count(Request):
    day: date
    count: Annotated[int, Field(ge=0, le=10**9, strict=True)]


class Known(Request):
    """What the device knows, so that the server can tell it what it does not."""

    sequence: Sequence
    revision: Label
    settled: StrictBool
    adults: Annotated[list[Name], Batch]
    ended_by: Side | None


EitherReport = WrapValidator(_either_report, json_schema_input_type=Report | FlatReport)


class Sync(Request):
    sequence: Annotated[Sequence, Field(ge=1)]
    level: Level
    training: StrictBool
    known: Known | None = None
    # After validation, these two also hold a Rejection in place of each invalid entry.
    reports: Annotated[list[Annotated[Report, EitherReport]], Batch] = []
    alerts: Annotated[list[Annotated[UrgentAlert, WrapValidator(_reject_alone)]], Batch] = []
    counts: Annotated[list[Count], Batch] = []
    withdraw: Annotated[list[EntryId], Batch] = []
    unpair: StrictBool = False

    @model_validator(mode="after")
    def _counts_fit_the_level(self) -> Self:
        if self.counts and self.level == "chosen":
            raise ValueError("counts: The level `chosen` does not allow them.")
        return self


class Reply(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Rejection(Reply):
    id: str
    reason: str


class Inventory(Reply):
    """What became of all that a device has sent."""

    held: list[str]
    withdrawn: list[str]
    deleted: list[str]
    counts: dict[str, int]


class Audience(Reply):
    """Who can read what is shared, and for how long."""

    child: str | None = None
    adults: list[str] = []
    retention_days: int | None = None


class UpdateKey(Reply):
    kty: Literal["OKP"]
    crv: Literal["Ed25519"]
    x: str


class Accepted(Audience):
    device_id: str
    device_key: str
    update_key: UpdateKey


class Receipt(Audience):
    paired: bool
    ended_by: Side | None
    stored: list[str] = []
    withdrawn: list[str] = []
    rejected: list[Rejection] = []
    revision: str
    inventory: Inventory | None = None
