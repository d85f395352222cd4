"""A parent at the dashboard, over HTTP and without a browser."""

import html
import re

PASSWORD = "four quiet green hills"


def words(response):
    """What a page says, without its markup."""
    return " ".join(html.unescape(re.sub(r"</?bdi>|<[^>]+>", _gap, response.text)).split())


def _gap(tag):
    return "" if tag[0].endswith("bdi>") else " "


class Parent:
    def __init__(self, http, username="mum"):
        """`http` is an httpx2 client whose base is the server."""
        self.http = http
        self.username = username
        self.password = PASSWORD
        self._csrf_token = None

    def get(self, path, **query):
        return self._remember_token(
            self.http.get(path, params=query or None, follow_redirects=True)
        )

    def read(self, path, **query):
        """The words of a page, covered messages included."""
        return words(self.get(path, **query).raise_for_status())

    def post(self, path, **form):
        if self._csrf_token is None:
            self.get("/sign-in")
        data = {"csrf_token": self._csrf_token, **form}
        return self._remember_token(self.http.post(path, data=data, follow_redirects=True))

    def join(self, link, name="Mum", timezone="Europe/London"):
        form = {"name": name, "username": self.username, "password": self.password}
        page = self.post(link, **form, timezone=timezone).raise_for_status()
        assert "Sign out" in page.text, words(page)
        return self

    def sign_in(self):
        return self.post("/sign-in", username=self.username, password=self.password)

    def add_child(self, name="Sam"):
        """Returns the path of the child's pages, such as /children/1."""
        page = self.post("/children/new", name=name).raise_for_status()
        return page.url.path.removesuffix("/devices")

    def pairing_link(self, child):
        return self._link(self.post(f"{child}/devices/pair"))

    def invitation(self):
        return self._link(self.post("/settings/adults/invite", password=self.password))

    def unpair(self, child):
        """Unpair the child's most recently paired browser."""
        path = re.search(r'action="([^"]+/unpair)"', self.get(f"{child}/devices").text)[1]
        return self.post(path).raise_for_status()

    def items(self, child, **filters):
        """The paths of the items on the first page of the child's log, newest first."""
        page = self.get(f"{child}/log", **filters).raise_for_status()
        return [f"{child}/items/{id}" for id in re.findall(r'id="item-(\d+)"', page.text)]

    def review(self, item, status):
        return self.post(f"{item}/review", status=status).raise_for_status()

    def _link(self, page):
        return re.search(r'<code id="link">([^<]+)', page.raise_for_status().text)[1]

    def _remember_token(self, page):
        if page.headers.get("Content-Type", "").startswith("text/html"):
            token = re.search(r'name="csrf_token" value="([^"]+)"', page.text)
            self._csrf_token = token[1] if token else self._csrf_token
        return page
