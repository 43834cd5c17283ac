"""Everyone at a glance: the GM's dashboard, which players see as the party."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from webapp.play import seating, tables
from webapp.play.permissions import require_gm
from webapp.play.visibility import View
from webapp.store.entries import Change
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.screens.pages import fragment, table_page
from webapp.web.screens.sides import sides

bp = Blueprint("dashboard", __name__, url_prefix="/t/<table_id>")


def _context(view: View) -> dict[str, object]:
    return {"seating": seating.seating(host(), view.seat)}


@bp.get("")
@seated
def show(seat: Seat) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    return table_page("dashboard/page.html", view, **_context(view))


@bp.get("/home")
@seated
def home(seat: Seat) -> ResponseReturnValue:
    """The dashboard for a GM, their own sheet for a player, and the shared screen for a watcher."""
    if seat.watches:
        return redirect(url_for("wall.show"), 303)
    mine = tables.look(host(), seat).mine
    first = next((id for id in seat.plays if id in mine), None)
    return redirect(url_for("sheet.show", who=first) if first else url_for(".show"), 303)


@bp.get("/keys")
@seated
def keys(seat: Seat) -> ResponseReturnValue:
    require_gm(seat)
    return fragment("dashboard/keys.html", tables.look(host(), seat))


def redraw(view: View, changes: list[Change] | None, _subject: str) -> str:
    context = _context(view)
    paths = [change["path"] for change in changes or ()]
    if changes is None or any(path[0] != "characters" or len(path) < 4 or path[3] == "state" for path in paths):
        return fragment("dashboard/all.html", view, **context)
    touched = {path[1] for path in paths}
    heroes = [who for who in sides(view).heroes if who.id in touched]
    cards = (fragment("dashboard/card.html", view, who=who, **context) for who in heroes)
    # Any change to a foe may fell it or bring it back, which moves it to another list.
    sections = ("waits", "recent", *["play"] * view.table.is_mid_play, *["foes"] * (len(heroes) < len(touched)))
    sections += ("turns",) * bool(view.table.turns.round)
    return "".join((*cards, *(fragment(f"dashboard/{name}.html", view, **context) for name in sections)))
