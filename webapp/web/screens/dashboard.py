"""Everyone at a glance: the GM's dashboard, which players see as the party."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from webapp.play import tables
from webapp.play.permissions import require_gm
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.live.bases import about, in_outline, on_everything
from webapp.web.live.sections import Basis, Drawing, Section
from webapp.web.screens.lately import lately
from webapp.web.screens.pages import fragment, live_screen, table_page
from webapp.web.screens.spotlight import turn_of

bp = Blueprint("dashboard", __name__, url_prefix="/t/<table_id>")


@bp.get("")
@seated
def show(seat: Seat) -> ResponseReturnValue:
    return table_page("dashboard/page.html", tables.look(host(), seat))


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


def _seating(drawing: Drawing) -> dict[str, object]:
    return {"seating": drawing.seating}


def _frame(drawing: Drawing) -> Basis:
    return in_outline(drawing, bool(drawing.seating.players))


def _card(drawing: Drawing, id: str) -> dict[str, object]:
    return {"who": drawing.view.known(id), "seating": drawing.seating}


def _card_basis(drawing: Drawing, id: str) -> Basis:
    """Only the GM is shown who is away."""
    player = drawing.seating.player_of(id)
    is_here = player and drawing.view.seat.is_gm and player.id in drawing.seating.connected
    view = drawing.view
    return about(drawing, (id,), view.stamps.sheet(id), turn_of(view, view.known(id)), player and player.name, is_here)


def _waits_basis(drawing: Drawing) -> Basis:
    return on_everything(drawing, *drawing.seating.players, *drawing.seating.requests)


def _clock_basis(drawing: Drawing) -> Basis:
    return in_outline(drawing, drawing.view.table.turns.round, drawing.view.stamps.due)


def _play_basis(drawing: Drawing) -> Basis:
    return on_everything(drawing) if drawing.view.table.is_mid_play else in_outline(drawing)


LIVE = live_screen(
    lambda drawing: [("dashboard",)],
    dashboard=Section("dashboard/all.html", _seating, _frame),
    clock=Section("dashboard/clock.html", basis=_clock_basis),
    facts=Section("dashboard/facts.html", basis=on_everything),
    turns=Section("dashboard/turns.html", basis=lambda drawing: in_outline(drawing, drawing.view.table.turns)),
    play=Section("dashboard/play.html", basis=_play_basis),
    card=Section("dashboard/card.html", _card, _card_basis),
    foes=Section("dashboard/foes.html", basis=in_outline),
    waits=Section("dashboard/waits.html", _seating, _waits_basis),
    recent=Section("dashboard/recent.html", lately, lambda drawing: in_outline(drawing, drawing.view.revision)),
)
