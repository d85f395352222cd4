"""The objects inside sealed requests and replies."""

import re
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
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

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


def _reject_alone(entry: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """Turn an invalid entry into a `Rejection`, so that it cannot block a device's queue."""
    try:
        return validate(entry)
    except ValidationError as error:
        if isinstance(entry, dict) and re.fullmatch(ID_PATTERN, str(entry.get("id", ""))):
            return Rejection(id=str(entry["id"]), reason=explain(error))
        raise


def explain(error: ValidationError) -> str:
    """The first problem, without the value that caused it."""
    problem = error.errors()[0]
    field = ".".join(map(str, problem["loc"]))[:100]
    reason = problem["msg"].removeprefix("Value error, ")
    return f"{field}: {reason}" if field else reason


Storable = BeforeValidator(_storable)
Batch = Field(max_length=LARGEST_BATCH)
EntryId = Annotated[str, Field(pattern=ID_PATTERN)]
Time = Annotated[AwareDatetime, Field(ge=EARLIEST, le=LATEST)]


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


class Report(Request):
    id: EntryId
    shared: Literal["by_child", "automatically"]
    text: Annotated[str, Field(min_length=1, max_length=100_000), Storable]
    site: Annotated[str, Field(min_length=1, max_length=100), Storable]
    seen_at: Time
    aimed: StrictBool
    urgent: StrictBool
    category: Category | None
    sender: Annotated[str, Field(max_length=200), Storable] | None = None
    link: Annotated[str, Field(max_length=2000), Storable, AfterValidator(_web_address)] | None = (
        None
    )
    posted_at: Time | None = None
    score: Annotated[float, Field(ge=0, le=1)] | None = None
    model: Annotated[str, Field(max_length=100), Storable] | None = None
    note: Annotated[str, Field(max_length=2000), Storable] | None = None


class UrgentAlert(Request):
    id: EntryId
    seen_at: Time


class Count(Request):
    day: date
    count: Annotated[int, Field(ge=0, le=10**9, strict=True)]


class Sync(Request):
    sequence: Annotated[int, Field(ge=1, le=2**53 - 1, strict=True)]
    level: Level
    training: StrictBool
    # After validation, these two also hold a Rejection in place of each invalid entry.
    reports: Annotated[list[Annotated[Report, WrapValidator(_reject_alone)]], Batch] = []
    alerts: Annotated[list[Annotated[UrgentAlert, WrapValidator(_reject_alone)]], Batch] = []
    counts: Annotated[list[Count], Batch] = []
    withdraw: Annotated[list[EntryId], Batch] = []
    unpair: StrictBool = False

    @model_validator(mode="after")
    def _counts_fit_the_level(self) -> Self:
        if self.counts and self.level == "chosen":
            raise ValueError("counts: The level `chosen` does not allow them.")
        return self


class Rejection(BaseModel):
    id: str
    reason: str


class Audience(BaseModel):
    """Who can read what is shared, and for how long."""

    child: str | None = None
    adults: list[str] = []
    retention_days: int | None = None


class Accepted(Audience):
    device_id: str
    device_key: str
    update_key: dict[str, Any]


class Receipt(Audience):
    paired: bool
    ended_by: Side | None
    stored: list[str] = []
    withdrawn: list[str] = []
    rejected: list[Rejection] = []
