"""The Rules screen, which shows the manual's own page."""

import re

from flask import Blueprint
from flask.typing import ResponseReturnValue
from markupsafe import Markup, escape

from webapp.play import tables
from webapp.rules.settings import Settings
from webapp.rules.steps import listed, titled
from webapp.store.documents import document
from webapp.store.seats import Seat
from webapp.web.access import host, seated
from webapp.web.manual import rules_html
from webapp.web.pages import page, table_page

bp = Blueprint("rules", __name__)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, dict):
        numbers = all(isinstance(each, int) for each in value.values())
        return ", ".join(f"{key} {each}" if numbers else each for key, each in value.items())
    if isinstance(value, list):
        return listed(titled(each["name"] if isinstance(each, dict) else each) for each in value) if value else "none"
    return str(value)


def _context(settings: Settings, lead: str) -> dict[str, object]:
    values = document(settings) | {"parts": [part.label for part in settings.parts]}

    def current(found: re.Match[str]) -> str:
        return f'<b class="setting">{lead}: {escape(_in_words(values[found[1]]))}.</b>'

    html = re.sub(rf"<code>({'|'.join(values)})</code>\.?", current, rules_html())
    rest = html.partition("</h1>")[2]
    return {"text": Markup(rest), "contents": re.findall(r'<h2 id="(\w+)">(.*?)</h2>', rest)}


@bp.get("/rules")
def show() -> ResponseReturnValue:
    return page("rules.html", **_context(Settings(), "Unless changed"))


@bp.get("/t/<table_id>/rules")
@seated
def show_at_table(seat: Seat) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    return table_page("rules.html", view, **_context(view.table.settings, "At this table"))
