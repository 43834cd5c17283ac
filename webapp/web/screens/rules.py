"""The Rules screen, which shows the manual's own pages for the games that a table plays."""

import re
from collections.abc import Collection, Iterator

from flask import Blueprint, get_template_attribute, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.engine.settings import Settings
from webapp.engine.steps import listed, titled
from webapp.play import tables
from webapp.store.documents import document
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.live.bases import in_outline
from webapp.web.live.cutting import apart
from webapp.web.live.sections import Drawing, Section
from webapp.web.screens.manual import SettingDetails, own_anchors, own_sections, rules_html
from webapp.web.screens.pages import live_screen, page, table_page

bp = Blueprint("rules", __name__)

_AT_TABLE = "At this table"
_ROW = re.compile(r"<td>(\w+)</td>\s*<td>(\d+)</td>")


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, dict):
        numbers = all(isinstance(each, int) for each in value.values())
        return ", ".join(f"{key} {each}" if numbers else str(each) for key, each in value.items())
    if isinstance(value, list):
        return (
            listed(titled(str(each["name"] if isinstance(each, dict) else each)) for each in value) if value else "none"
        )
    return str(value)


def _settings(html: str, settings: Settings, lead: str) -> dict[str, str]:
    """What stands in place of each setting's name in the manual."""
    games = settings.book.games
    values = document(settings) | {"parts": [games[key].part.label for key in settings.parts]}
    details = {
        each.name: each.describe(getattr(settings, each.name))
        for game in games.values()
        for each in game.adapters
        if isinstance(each, SettingDetails)
    }
    draw = get_template_attribute("house_rule.html", "setting")
    named = (name for name in values if f"<code>{name}</code>" in html)
    return {name: draw(name, lead, _in_words(values[name]), details.get(name, ())) for name in named}


def _tables(html: str, settings: Settings) -> Iterator[tuple[str, str]]:
    """Each of the manual's tables that lists the numbers of one setting, and the same with the numbers in force."""
    for name, value in document(settings).items():
        for table in re.findall(r"<table>.*?</table>", html, re.DOTALL):
            if isinstance(value, dict) and value and [key for key, _ in _ROW.findall(table)] == list(value):
                yield table, _with_numbers(table, value).replace("<table", f'<table id="numbers-{name}" data-live')


def _with_numbers(table: str, numbers: dict[str, int]) -> str:
    return _ROW.sub(lambda row: f"<td>{row[1]}</td><td>{numbers[row[1]]}</td>", table)


def _contents(html: str) -> Iterator[tuple[str, Markup, list[tuple[str, Markup]]]]:
    """Each section's id and name, with those of its rules."""
    for id, name, body in re.findall(r'<h2 id="(\w+)">(.*?)</h2>(.*?)(?=<h2|$)', html, re.DOTALL):
        rules = re.findall(r'<h3 id="(\w+)">.*?</span> (.*?)</h3>', body)
        yield id, Markup(name), [(code, Markup(title)) for code, title in rules]


def _context(settings: Settings, keys: Collection[str], lead: str, asked: str | None) -> dict[str, object]:
    """Several games' rules are too heavy for a first load, so a page has those of one, which `?of=` chooses."""
    book = settings.book
    pages = {key: own_anchors(book, key) for key in book.games if key in keys}
    manual, chosen = rules_html(book, frozenset(keys)), asked if asked in pages else next(iter(pages), None)
    for section in (each for key in pages if key != chosen for each in own_sections(book, key)):
        manual = manual.replace(section, "")
    html, drawn = manual.partition("</h1>")[2], _settings(manual, settings, lead)
    for stock, in_force in _tables(manual, settings):
        html = html.replace(stock, apart(in_force))
    html = re.sub(rf"<code>({'|'.join(drawn)})</code>\.?", lambda found: apart(drawn[found[1]]), html)
    return {"text": Markup(html), "contents": list(_contents(manual)), "pages": pages, "chosen": chosen}


def _at_table(drawing: Drawing) -> dict[str, object]:
    table = drawing.view.table
    return _context(table.settings, table.parts_in_play, _AT_TABLE, drawing.place.argument("of"))


LIVE = live_screen(
    lambda drawing: [("manual",)],
    manual=Section("manual.html", _at_table, lambda drawing: in_outline(drawing, hash(drawing.place.query))),
)


@bp.get("/rules")
def show() -> ResponseReturnValue:
    book = host().book
    return page("rules.html", **_context(book.settings(), book.games, "Unless changed", request.args.get("of")))


@bp.get("/t/<table_id>/rules")
@seated
def show_at_table(seat: Seat) -> ResponseReturnValue:
    return table_page("rules.html", tables.look(host(), seat))
