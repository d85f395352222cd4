"""Where an adult's notifications go: a phone, an email address or another service."""

import segno
from flask import Blueprint, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from sqlalchemy import delete
from werkzeug import Response
from wtforms import HiddenField, IntegerField, PasswordField, StringField, ValidationError
from wtforms.validators import DataRequired, Length, NumberRange, Optional, Regexp

from feedveil_server import destinations, rate_limits
from feedveil_server.context import config
from feedveil_server.dashboard import fields
from feedveil_server.dashboard.gate import not_in_demo
from feedveil_server.dashboard.sessions import me
from feedveil_server.dashboard.transaction import db, saved
from feedveil_server.storage.models import Notification
from feedveil_server.storage.scrubbing import request_scrub

AS_TYPED = {"autocomplete": "off", "autocapitalize": "none"}

blueprint = Blueprint("notifications", __name__, url_prefix="/account/notifications")


def _address(label: str, **options: str | bool) -> StringField:
    return fields.line(label, 200, render_kw={**AS_TYPED, "type": "email"}, **options)  # type: ignore[arg-type]


def _check_address(_form: FlaskForm, field: StringField) -> None:
    if not destinations.EMAIL_ADDRESS.fullmatch(field.data):
        raise ValidationError("That is not an email address.")


class PhoneForm(FlaskForm):
    topic = HiddenField(validators=[Regexp(rf"{destinations.TOPIC.pattern}\Z")])

    def url(self) -> str:
        return f"ntfy://{self.topic.data}?priority=high"


class AddressForm(FlaskForm):
    """For a server that has an email account of its own."""

    to = _address("Your email address")
    validate_to = _check_address

    def url(self) -> str:
        return self.to.data


class MailAccountForm(FlaskForm):
    account = _address("Send from this email account")
    app_password = PasswordField(
        "Its app password",
        [DataRequired(), Length(max=200)],
        description="Not your usual password. Make one in that account's security settings.",
        render_kw=AS_TYPED,
    )
    to = _address("Send to", required=False, description="Leave empty to use the same address.")
    server = fields.line(
        "Outgoing mail server",
        200,
        required=False,
        description="Leave empty for Gmail, iCloud, Yahoo, AOL, Fastmail or GMX.",
        render_kw=AS_TYPED,
    )
    port = IntegerField("Its port", [Optional(), NumberRange(1, 65535)], description="Usually 587.")
    validate_to = _check_address

    def validate_account(self, field: StringField) -> None:
        _check_address(self, field)
        if destinations.REFUSES_APP_PASSWORDS.fullmatch(field.data):
            raise ValidationError(
                "Outlook and Hotmail do not let programs send with a password. Use your phone, "
                "or send from another account and put this address under “Send to”."
            )
        if not (self.server.data or destinations.mail_server_of(field.data)):
            raise ValidationError(
                "Feedveil does not know this provider. Its help pages name its outgoing (SMTP) "
                "mail server: enter that below."
            )

    def validate_server(self, field: StringField) -> None:
        if not destinations.HOST_NAME.fullmatch(field.data):
            raise ValidationError("It looks like smtp.example.org.")

    def url(self) -> str:
        account = self.account.data
        known = None if self.server.data else destinations.mail_server_of(account)
        server = known or (self.server.data, self.port.data or destinations.STARTTLS_PORT)
        to = self.to.data or account
        return destinations.mail_url(account, self.app_password.data, to, *server)


class OtherForm(FlaskForm):
    destination = fields.line("The service's address", 500, render_kw=AS_TYPED)

    def validate_destination(self, field: StringField) -> None:
        if field.data.lower().startswith("ntfy://"):
            raise ValidationError("For ntfy, use “On your phone” above, or ntfys:// for your own.")
        if not (me().family.is_host or destinations.PUSHOVER.fullmatch(field.data)):
            raise ValidationError("It must look like pover://user@token.")
        if not destinations.is_usable(field.data, config()):
            raise ValidationError(
                "Feedveil cannot send there. If the address holds a password, use the service's "
                "encrypted form, such as jsons:// in place of json://."
            )

    def url(self) -> str:
        return self.destination.data


@blueprint.route("", methods=["GET", "POST"])
@not_in_demo
def choose() -> ResponseReturnValue:
    kinds: dict[str, type[FlaskForm]] = {"phone": PhoneForm, "other": OtherForm}
    if config().mail_url or me().family.is_host:
        kinds["email"] = AddressForm if config().mail_url else MailAccountForm
    way = request.form.get("way", "")
    forms = {name: kind() if name == way else kind(formdata=None) for name, kind in kinds.items()}
    failed = False
    if way in forms and forms[way].validate():
        rate_limits.spend(rate_limits.TEST_NOTIFICATIONS_PER_ADULT, me().id)
        db().commit()  # Sending can be slow, and must not hold the write lock.
        url = forms[way].url()
        if destinations.send(url, "Feedveil: a test", "Notifications are working.", config()):
            return _notify_at(url, "We sent a test. Notifications are on.")
        failed = True
    in_use = destinations.TOPIC.search(me().notify_at or "")
    # Kept, so that a topic which the phone has just subscribed to outlasts a reload.
    topic = in_use[0] if in_use else session.setdefault("topic", destinations.new_topic())
    forms["phone"].topic.data = topic
    return render_template(
        "notifications.html",
        ways=forms,
        way=way,
        failed=failed,
        current=me().notify_at and destinations.describe(me().notify_at or ""),
        topic=topic,
        qr_code=segno.make(f"ntfy://ntfy.sh/{topic}").svg_inline(scale=5, light="#fff"),
    )


@blueprint.post("/off")
def stop() -> Response:
    session.pop("topic", None)
    return _notify_at(None, "Notifications are off.")


def _notify_at(destination: str | None, message: str) -> Response:
    me().notify_at = destination
    request_scrub(db())  # The old address can hold a mail password.
    db().execute(delete(Notification).filter_by(adult_id=me().id, on_desktop=False))
    return saved(message, url_for(".choose"))
