"""The tables. Every change here needs a migration in migrations/versions/."""

from datetime import date, datetime
from secrets import token_hex
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from sqlalchemy import JSON, ForeignKey, Index, MetaData, Text, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, registry, relationship

from feedveil.message import Assessment, Message
from feedveil_server.storage.columns import AsJson, Moment, WholeNumber, now
from feedveil_server.vocabulary import Category, EventKind, Level, Origin, Side, Status

Id = Annotated[int, mapped_column(primary_key=True)]
FamilyId = Annotated[int, mapped_column(ForeignKey("families.id", ondelete="CASCADE"))]
ChildId = Annotated[int, mapped_column(ForeignKey("children.id", ondelete="CASCADE"))]
DeviceId = Annotated[str, mapped_column(ForeignKey("devices.id", ondelete="CASCADE"))]

# A page left open must never act on a new row that took a deleted one's id.
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}
ALL_ADULTS = 2**62
_COUNTED_BY = ("aimed", "status", "hidden", "newest_reader")


class Base(DeclarativeBase):
    registry = registry(
        metadata=MetaData(
            naming_convention={
                "pk": "pk_%(table_name)s",
                "fk": "fk_%(table_name)s_%(column_0_name)s",
                "uq": "uq_%(table_name)s_%(column_0_N_name)s",
                "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            }
        ),
        type_annotation_map={
            int: WholeNumber,
            datetime: Moment,
            **dict.fromkeys([str, Category, EventKind, Level, Origin, Side, Status], Text),
        },
    )


class Setting(Base):
    """A server-wide value. Secrets are here too, so that workers keep no state of their own."""

    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Family(Base):
    __tablename__ = "families"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    is_host: Mapped[bool]
    """Whether this family runs the server, as opposed to having been invited to it."""
    timezone: Mapped[str]
    retention_days: Mapped[int | None]

    adults: Mapped[list["Adult"]] = relationship(viewonly=True, order_by="Adult.id")
    children: Mapped[list["Child"]] = relationship(viewonly=True, order_by="Child.id")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


class Adult(Base):
    __tablename__ = "adults"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    family_id: Mapped[FamilyId] = mapped_column(index=True)
    name: Mapped[str]
    username: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str]
    session_token: Mapped[str] = mapped_column(unique=True)
    """What their cookie holds. Replacing it signs them out everywhere."""
    notify_at: Mapped[str | None]
    """An email address or an Apprise URL."""

    family: Mapped[Family] = relationship()
    notifications: Mapped[list["Notification"]] = relationship(viewonly=True)

    @property
    def is_founder(self) -> bool:
        return self.family.adults[0].id == self.id

    @property
    def notification_failed(self) -> bool:
        return any(one.failed and not one.on_desktop for one in self.notifications)


class Notification(Base):
    """Whether an adult is still to be told of urgent news, or of other news, in one way."""

    __tablename__ = "notifications"

    adult_id: Mapped[int] = mapped_column(
        ForeignKey("adults.id", ondelete="CASCADE"), primary_key=True
    )
    on_desktop: Mapped[bool] = mapped_column(primary_key=True)
    urgent: Mapped[bool] = mapped_column(primary_key=True)
    due: Mapped[bool]
    tried_at: Mapped[datetime | None]
    failed: Mapped[bool] = mapped_column(default=False)


class Invitation(Base):
    """A single-use link that makes an account: in `family_id`, or else in a new family."""

    __tablename__ = "invitations"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    family_id: Mapped[int | None] = mapped_column(ForeignKey("families.id", ondelete="CASCADE"))
    for_host: Mapped[bool]
    expires_at: Mapped[datetime]


class SignInAttempt(Base):
    __tablename__ = "sign_in_attempts"

    id: Mapped[Id]
    username_hash: Mapped[str] = mapped_column(index=True)
    ip_address: Mapped[str] = mapped_column(index=True)
    made_at: Mapped[datetime] = mapped_column(default=now)


class Child(Base):
    __tablename__ = "children"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    family_id: Mapped[FamilyId] = mapped_column(index=True)
    name: Mapped[str]

    family: Mapped[Family] = relationship()
    devices: Mapped[list["Device"]] = relationship(
        viewonly=True, order_by="Device.paired_at.desc()"
    )


class PairingCode(Base):
    __tablename__ = "pairing_codes"

    id: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[bytes]
    child_id: Mapped[ChildId]
    expires_at: Mapped[datetime]
    used_by: Mapped[str | None]
    """The thumbprint of the public key that accepted it."""
    device_id: Mapped[str | None]


class Device(Base):
    """A paired browser. It outlives its child's record, nameless, so that it can be told."""

    __tablename__ = "devices"

    id: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[bytes]
    child_id: Mapped[int | None] = mapped_column(
        ForeignKey("children.id", ondelete="SET NULL"), index=True
    )
    name: Mapped[str]
    level: Mapped[Level]
    training: Mapped[bool]
    sequence: Mapped[int] = mapped_column(default=0)
    paired_at: Mapped[datetime] = mapped_column(default=now)
    last_contact_at: Mapped[datetime] = mapped_column(default=now)
    ended_at: Mapped[datetime | None]
    ended_by: Mapped[Side | None]
    newest_reader: Mapped[int]
    """The id of the last adult to join of whom the child knows, in this browser."""
    revision: Mapped[str] = mapped_column(default=lambda: token_hex(8))
    """Changes whenever what we hold from this device changes without its knowing."""
    restored: Mapped[bool] = mapped_column(default=False)
    """A backup was put back, and the device has yet to say what it withdrew since."""

    @property
    def paired(self) -> bool:
        return self.ended_at is None


class Item(Base):
    """One message that a child shared or an adult added, however many browsers sent it."""

    __tablename__ = "items"
    __table_args__ = (
        Index("ix_items_by_time", "child_id", "happened_at", "id"),
        Index("ix_items_by_urgency", "child_id", "status", "urgent", "received_at"),
        Index("ix_items_by_origin", "child_id", "status", "origin", "received_at"),
        Index("ix_items_by_fingerprint", "fingerprint"),
        # These two hold all that the counts need, so counting reads no rows.
        Index("ix_items_by_sender", "child_id", "site", "sender_key", "day", "id", *_COUNTED_BY),
        Index("ix_items_by_day", "child_id", "day", "category", "size", *_COUNTED_BY),
        NEVER_REUSE_IDS,
    )

    id: Mapped[Id]
    child_id: Mapped[ChildId]
    device_id: Mapped[str | None] = mapped_column(ForeignKey("devices.id"))
    """The first browser to send it."""
    origin: Mapped[Origin]
    added_by: Mapped[str | None]
    status: Mapped[Status]
    reviewed_by: Mapped[str | None]
    hidden: Mapped[bool]
    """It came back with a backup, and may have been withdrawn since."""
    newest_reader: Mapped[int]
    """Adults who joined after the one with this id cannot read it."""
    seen_at: Mapped[datetime]
    received_at: Mapped[datetime]
    kind: Mapped[Category | None]
    """A person's word on the category. It counts for more than the model's."""

    # For queries. `storage.indexing` works these out from the rest.
    category: Mapped[Category | None]
    urgent: Mapped[bool]
    aimed: Mapped[bool]
    happened_at: Mapped[datetime]
    day: Mapped[date]
    site: Mapped[str]
    sender_key: Mapped[str]
    fingerprint: Mapped[str]
    size: Mapped[int]
    search_text: Mapped[str] = mapped_column(deferred=True)

    child_note: Mapped[str | None]
    assessment: Mapped[Assessment | None] = mapped_column(AsJson(Assessment))
    message: Mapped[Message] = mapped_column(AsJson(Message))

    notes: Mapped[list["Note"]] = relationship(viewonly=True, order_by="Note.id")

    @property
    def is_account(self) -> bool:
        """An adult's own account of something, and not a copy of a message."""
        # A message that was pasted into the phone page is typed too, but the model has read it.
        return self.origin == "by_adult" and self.message.origin == "typed" and not self.assessment

    @property
    def all_notes(self) -> str:
        """The child's note and the adults', a line each."""
        lines = [f"{note.author}: {note.text}" for note in self.notes]
        return "\n".join([self.child_note, *lines] if self.child_note else lines)


class Delivery(Base):
    """That a device sent an item. It outlives the item, so that a retry cannot bring that back."""

    __tablename__ = "deliveries"

    device_id: Mapped[DeviceId] = mapped_column(primary_key=True)
    report_id: Mapped[str] = mapped_column(primary_key=True)
    item_id: Mapped[int | None] = mapped_column(
        ForeignKey("items.id", ondelete="SET NULL"), index=True
    )
    fingerprint: Mapped[str | None] = mapped_column(index=True)
    withdrawn: Mapped[bool] = mapped_column(default=False)
    """With no item: whether the child took it back, as opposed to its being deleted here."""


class Event(Base):
    """A line in a child's history. It never holds a message, a sender, a site or a kind."""

    __tablename__ = "events"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    child_id: Mapped[ChildId] = mapped_column(index=True)
    at: Mapped[datetime] = mapped_column(default=now)
    kind: Mapped[EventKind]
    facts: Mapped[dict[str, Any]] = mapped_column(JSON)


class Note(Base):
    __tablename__ = "notes"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    item_id: Mapped[int] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), index=True)
    author: Mapped[str]
    written_at: Mapped[datetime] = mapped_column(default=now)
    text: Mapped[str]


class Alert(Base):
    """Word that something urgent was seen. It has nowhere to hold text, site, sender or kind."""

    __tablename__ = "alerts"
    __table_args__ = (
        UniqueConstraint("device_id", "report_id"),
        Index("ix_alerts_waiting", "child_id", "handled", "seen_at"),
        NEVER_REUSE_IDS,
    )

    id: Mapped[Id]
    child_id: Mapped[ChildId]
    device_id: Mapped[DeviceId]
    report_id: Mapped[str]
    seen_at: Mapped[datetime]
    received_at: Mapped[datetime]
    handled: Mapped[bool] = mapped_column(default=False)
    event_id: Mapped[int | None]
    """The line of the history that says who talked about it."""
    item_id: Mapped[int | None]
    """The post itself, if the child sent that too. It shows in the alert's place."""

    @property
    def happened_at(self) -> datetime:
        return min(self.seen_at, self.received_at)  # The device's clock may be fast.


class DailyCount(Base):
    """How many posts aimed at the child a device says that it flagged on a day."""

    __tablename__ = "daily_counts"

    child_id: Mapped[ChildId] = mapped_column(primary_key=True)
    day: Mapped[date] = mapped_column(primary_key=True)
    device_id: Mapped[DeviceId] = mapped_column(primary_key=True)
    total: Mapped[int]


class Update(Base):
    __tablename__ = "updates"

    version: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    model: Mapped[str]
    files: Mapped[dict[str, dict[str, str | int]]] = mapped_column(JSON)
    signed: Mapped[str]
    published_at: Mapped[datetime] = mapped_column(default=now)


class UpdateFile(Base):
    __tablename__ = "update_files"

    sha256: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[bytes]
