"""Form fields that several pages share."""

from datetime import date
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from wtforms import DateField, Form, PasswordField, StringField, TextAreaField, ValidationError
from wtforms.validators import DataRequired, Length, Optional

from feedveil_server.family.accounts import LONGEST_PASSWORD, SHORTEST_PASSWORD

PLAUSIBLE_YEARS = range(2000, 2200)


def line(label: str, longest: int, *, required: bool = True, **options: Any) -> StringField:
    return StringField(label, _checks(longest, required), [_trim], **options)


def paragraph(label: str, longest: int, *, required: bool = True, **options: Any) -> TextAreaField:
    return TextAreaField(label, _checks(longest, required), [_trim], **options)


def new_password(label: str) -> PasswordField:
    return PasswordField(
        label,
        [DataRequired(), Length(SHORTEST_PASSWORD, LONGEST_PASSWORD)],
        description=f"At least {SHORTEST_PASSWORD} characters. A few unrelated words work well.",
        render_kw={"autocomplete": "new-password"},
    )


def current_password(label: str) -> PasswordField:
    return PasswordField(
        label,
        [DataRequired(), Length(max=LONGEST_PASSWORD)],
        render_kw={"autocomplete": "current-password"},
    )


def plausible_year(_form: Form, field: DateField) -> None:
    if isinstance(field.data, date) and field.data.year not in PLAUSIBLE_YEARS:
        raise ValidationError("Check the year.")


@cache
def time_zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {name: name.replace("_", " ") for name in names}


def _checks(longest: int, required: bool) -> list[Any]:
    return [DataRequired() if required else Optional(), Length(max=longest)]


def _trim(text: str | None) -> str:
    return (text or "").replace("\r\n", "\n").strip()
