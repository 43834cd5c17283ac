"""Bringing an open screen up to date, with only the fragments that differ."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from webapp.play import tables
from webapp.play.perform import Done
from webapp.play.sight import View
from webapp.rules.steps import Step
from webapp.store.entries import Change
from webapp.store.seats import Seat
from webapp.web.access import host, seated
from webapp.web.pages import fragment
from webapp.web.screens import dashboard, log, sheet, table
from webapp.web.stream import event_stream

bp = Blueprint("live", __name__, url_prefix="/t/<table_id>")

MOST_ANNOUNCED = 20

Redraw = Callable[[View, list[Change] | None, str], str]
"""From the changes that a screen has not shown (None for all) and its subject, to the fragments."""

_SCREENS: dict[str, Redraw] = {"": dashboard.redraw, "sheet": sheet.redraw, "log": log.redraw, "table": table.redraw}


def open_screen() -> tuple[str, str]:
    """The screen that this request came from, and its subject: a character, if any."""
    found = re.match(r"[^?#]*?/t/[^/?#]+/?([a-z]*)/?([^/?#]*)", request.headers.get("HX-Current-URL", ""))
    return (found[1], unquote(found[2])) if found else ("none", "")


def _shown_revision() -> int:
    given = request.headers.get("Scarbook-Revision", "")
    return int(given) if re.fullmatch("[0-9]{1,12}", given) else -tables.MAX_CATCH_UP - 1


def _shows_on_top(view: View, change: Change) -> bool:
    path = change["path"]
    return len(path) <= 2 or (view.seat.is_gm and (path[2] in ("waiting", "pulp") or path[-1] == "state"))


def _top(view: View, changes: list[Change] | None, name: str, subject: str) -> str:
    """The table's name, links that depend on whom the seat plays, and the GM's count of what waits."""
    if name == "none" or (changes is not None and not any(_shows_on_top(view, change) for change in changes)):
        return ""
    return fragment("top.html", view, screen=name or "dashboard", mine=subject in view.mine)


def updated(view: View, changes: list[Change] | None, *extra: str, status: int = 200) -> Response:
    name, subject = open_screen()
    if "Scarbook-Redraw" in request.headers:
        changes = None
    redrawn = _SCREENS[name](view, changes, subject) if name in _SCREENS else ""
    redrawn += _top(view, changes, name, subject)
    return Response(redrawn + "".join(extra), status, {"Scarbook-Revision": str(view.revision)})


def _concerning_screen(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """A sheet hears of its own character, and of the whole table."""
    name, subject = open_screen()
    if name == "sheet":
        return tuple(step for step in steps if subject in step.reveals or not (step.reveals or step.names))
    return steps[:MOST_ANNOUNCED]


def after(done: Done, *extra: str) -> Response:
    """The reply to an action: what it changed, the offer to undo it, and whatever else the screen has missed."""
    if _shown_revision() + 1 == done.entry == done.view.revision:
        found = tables.News(done.view, done.changes, ())
    else:
        found = tables.news_since(host(), done.view.seat, _shown_revision(), told=done.entry)
    latest = fragment("fragments/latest.html", found.view, steps=done.steps, entry=done.entry)
    spoken = fragment("fragments/announcer.html", found.view, steps=_concerning_screen(found.steps) + done.steps)
    return updated(found.view, found.changes, latest, spoken, *extra)


def _may_hide_someone(changes: list[Change] | None) -> bool:
    return changes is None or any(change["path"][-1] in ("shown", "kind") for change in changes)


@bp.get("/news")
@seated
def news(seat: Seat) -> ResponseReturnValue:
    found = tables.news_since(host(), seat, _shown_revision())
    steps = _concerning_screen(found.steps)
    in_the_bar = steps if open_screen()[0] == "sheet" else ()
    # What was last told may name someone who has just been hidden, so it goes even with nothing to take its place.
    outdated = not seat.is_gm and _may_hide_someone(found.changes)
    told = fragment("fragments/told.html", found.view, steps=in_the_bar) if in_the_bar or outdated else ""
    spoken = fragment("fragments/announcer.html", found.view, steps=steps) if steps or outdated else ""
    return updated(found.view, found.changes, told, spoken)


@bp.get("/events")
@seated
def events(seat: Seat) -> ResponseReturnValue:
    return event_stream(seat, for_screen=True)
