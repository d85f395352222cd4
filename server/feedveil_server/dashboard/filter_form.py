"""The log's filters, as they travel in a query string."""

from typing import Any

from flask import abort, request
from wtforms import BooleanField, DateField, Form, HiddenField, SearchField, SelectField
from wtforms.validators import Length, Optional

from feedveil_server import wording
from feedveil_server.dashboard.fields import plausible_year
from feedveil_server.family.log import Filters


class FilterForm(Form):
    words = SearchField("Search", [Length(max=200)], default="")
    category = SelectField("Kind", choices={"": "Any", **wording.CATEGORIES}, default="")
    status = SelectField("Review", choices={"": "Any", **wording.STATUSES}, default="")
    first_day = DateField("From", [Optional(), plausible_year])
    last_day = DateField("To", [Optional(), plausible_year])
    urgent = BooleanField("Urgent only")
    sent = BooleanField("Only what your child chose to send")
    sender = HiddenField()
    site = HiddenField()

    @classmethod
    def from_request(cls) -> "FilterForm":
        form = cls(request.args)
        if not form.validate():
            name, problems = next(iter(form.errors.items()))
            abort(400, f"The filter “{form[name].label.text}” cannot be used. {problems[0]}")
        return form

    def filters(self) -> Filters:
        sender = (self.sender.data or "", self.site.data or "")
        return Filters(
            words=self.words.data or "",
            category=self.category.data,
            status=self.status.data,
            urgent=self.urgent.data,
            origin="by_child" if self.sent.data else "",
            # An unknown author is a site with no sender.
            sender=sender if any(sender) else None,
            first_day=self.first_day.data,
            last_day=self.last_day.data,
        )

    def query(self) -> dict[str, Any]:
        """The filters in use, for links that keep them."""
        return {name: request.args[name] for name in self.data if request.args.get(name)}
