"""A browser without the browser: it parses what the server sends, and sends back what the page's script would."""

import json
from dataclasses import dataclass
from io import BytesIO
from itertools import count
from urllib.parse import urlencode, urlsplit

from selectolax.lexbor import LexborHTMLParser
from werkzeug.datastructures import MultiDict

_keys = count()


def parsed(reply):
    return LexborHTMLParser(reply.text)


def words(node):
    return " ".join(node.text().split())


def _value_of(control):
    """What a control adds to its form's data, or None."""
    attributes = control.attributes
    if control.tag == "textarea":
        return control.text().replace("\n", "\r\n")
    if control.tag == "select":
        return (control.css_first("option[selected]") or control.css_first("option")).attributes["value"] or ""
    if attributes.get("type") in ("checkbox", "radio"):
        return attributes["value"] if "checked" in attributes else None
    return None if attributes.get("type") == "file" else (attributes.get("value") or "").replace("\n", "")


@dataclass
class Form:
    """The form in a reply. Each step gives the next reply's form, which is closed if the reply has none."""

    visitor: "Visitor"
    reply: object
    selector: str = "form"

    def __post_init__(self):
        self.status = self.reply.status_code
        self.node = parsed(self.reply).css_first(self.selector)
        self.closed = self.node is None and self.status == 200

    def controls(self, name=None):
        found = self.node.css("input[name], select[name], textarea[name]")
        return [control for control in found if name in (None, control.attributes["name"])]

    @property
    def values(self):
        pairs = ((control.attributes["name"], _value_of(control)) for control in self.controls())
        return MultiDict([(name, value) for name, value in pairs if value is not None])

    def options(self, name):
        nodes = [option for control in self.controls(name) for option in control.css("option") or [control]]
        return [node.attributes.get("value") or "" for node in nodes]

    @property
    def steps(self):
        return [words(step) for step in self.node.css(".result li")]

    @property
    def errors(self):
        """By the name of the field that each stands beside, or "" for the whole form's."""
        found = {}
        for error in self.node.css(".error"):
            id = error.attributes.get("id")
            beside = id and (self.node.css_first(f'[aria-describedby="{id}"]') or error.parent.css_first("[name]"))
            found[beside.attributes["name"] if beside else ""] = words(error)
        return found

    def _send(self, changes, extra):
        values = self.values
        for name, value in (changes or {}).items():
            assert self.controls(name), f"The form has no field {name}"
            if isinstance(value, bytes):
                value = (BytesIO(value), "upload.json")
            values.setlist(name, value if isinstance(value, list) else {True: ["y"], False: []}.get(value, [value]))
        values.update(extra)
        return Form(self.visitor, self.visitor.post(self.node.attributes["action"], values))

    def preview(self, changes=None):
        return self._send(changes, {"preview": "1"})

    def submit(self, changes=None):
        """The page closes an editor once all that was typed in it is stored."""
        form = self.change(changes)
        attributes = form.node.attributes if form.node else {}
        if form.status == 200 and attributes.get("data-form") == "saves" and "data-stays" not in attributes:
            form.closed = attributes["data-typed"] == "[]"
        return form

    def change(self, changes):
        """Leave an editor's field, which saves it and keeps the editor open."""
        return self._send(changes, {"save": f"save-{next(_keys)}"})


class Visitor:
    """With a cookie jar of its own. Given a seat of the API's, it opens that seat's link."""

    def __init__(self, app, seat=None):
        self.client, self.api = app.test_client(), seat
        self.base = f"/t/{seat.table_id}" if seat else ""
        self.load(urlsplit(seat.url).path if seat else "/")

    def load(self, path):
        reply = self.client.get(path, follow_redirects=True)
        page = parsed(reply)
        self.csrf = json.loads(page.body.attributes["hx-headers"])
        self.address = reply.request.url
        self.revision = page.css_first("#screen").attributes.get("data-revision", "")
        self.shown = page.css_first("#screen").attributes.get("data-shown", "")
        return reply

    @property
    def headers(self):
        screen = {"HX-Current-URL": self.address, "Scarbook-Revision": self.revision, "Scarbook-Shown": self.shown}
        return {"HX-Request": "true"} | screen | self.csrf

    def get(self, path):
        return self.client.get(path, headers=self.headers)

    def post(self, path, values=None):
        reply = self.client.post(path, data=values, headers=self.headers)
        self.shown = reply.headers.get("Scarbook-Shown", self.shown)
        return reply

    def form(self, name, who=(), **query):
        return Form(self, self.get(f"{self.base}/forms/{name}?{urlencode({'who': who} | query, doseq=True)}"))

    def start_form(self, id):
        return Form(self, self.load("/") if id == "import" else self.get(f"/{id}"), f"form#{id}")

    def invitation(self):
        return parsed(self.get(f"{self.base}/invitation")).css_first(".address").text()

    def tap(self, action, **extra):
        return self.post(f"{self.base}/do", {"action": json.dumps(action), "once": f"tap-{next(_keys)}"} | extra)

    def press(self, button):
        holder, data = button, button.attributes
        while "data-do" not in holder.attributes:
            holder = holder.parent
        action = json.loads(holder.attributes["data-do"]) | ({"by": int(data["data-by"])} if "data-by" in data else {})
        return self.tap(action, **{name: data.get(f"data-{name}", "") for name in ("seen", "sure", "ask")})

    def post_from(self, button):
        return self.post(button.attributes["data-post"], json.loads(button.attributes.get("data-values", "{}")))

    def crawl(self):
        """Every page and form that links and buttons lead to within the table, by address."""
        found, due = {}, [self.base]
        while due:
            if (path := due.pop()) in found:
                continue
            found[path] = reply = self.get(path)
            if reply.mimetype == "text/html":
                links = (node.attributes for node in parsed(reply).css("a[href], [hx-get]"))
                paths = ((link.get("hx-get") or link["href"]).partition("#")[0] for link in links)
                due += [path for path in paths if path.startswith(self.base) and ".pdf" not in path]
        return found


def button(reply, label):
    found = [node for node in parsed(reply).css("button") if label in (words(node), node.attributes.get("aria-label"))]
    assert found, f"There is no button {label}"
    return found[0]


def notice(reply):
    return words(parsed(reply).css_first("#notice p"))
