"""The GM's Table screen: the invitation, seats, games, house rules, types and files."""

from flask import Blueprint, make_response, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, Form, StringField

from webapp.play import joining, seating, tables
from webapp.play.permissions import require_gm
from webapp.store.seats import Seat
from webapp.web.forms.base import Scope
from webapp.web.forms.routes import forms_of
from webapp.web.http.access import COOKIE_PREFIX, cookie_key, host, seat_path, seated
from webapp.web.http.origins import origins
from webapp.web.live.sections import Drawing, Section
from webapp.web.screens import start
from webapp.web.screens.backups import backups_line
from webapp.web.screens.pages import fragment, live_screen, table_page

bp = Blueprint("table", __name__, url_prefix="/t/<table_id>")


class SeatingForm(Form):
    seat = StringField(default="")
    who = StringField(default="")
    request = StringField(default="")
    grant = BooleanField()


def _link(seat: Seat, path: str, title: str, advice: str) -> str:
    view = tables.look(host(), seat)
    seats = seating.seating(host(), seat) if seat.is_gm else None
    return fragment("table/link.html", view, origins=origins(), path=path, title=title, advice=advice, seating=seats)


@bp.get("/table")
@seated
def show(seat: Seat) -> ResponseReturnValue:
    require_gm(seat, "open the Table screen")
    view = tables.look(host(), seat)
    form = forms_of(host().book)["house_rules"](Scope(view))
    return table_page("table/page.html", view, form=form, backups=backups_line())


def _people(drawing: Drawing) -> dict[str, object]:
    invitation = f"/join/{joining.invitation_token(host(), drawing.view.seat)}"
    return {"seating": drawing.seating, "origins": origins(), "path": invitation}


LIVE = live_screen(
    lambda drawing: [("people",), ("games",), ("types",), ("blank",)] * drawing.view.seat.is_gm,
    people=Section("table/people.html", _people),
    games=Section("table/games.html"),
    types=Section("table/types.html"),
    blank=Section("table/blank.html"),
)


@bp.get("/invitation")
@seated
def invitation(seat: Seat) -> ResponseReturnValue:
    path = f"/join/{joining.invitation_token(host(), seat)}"
    return _link(seat, path, "Invite players", "Players scan this, give a name, and take a character.")


@bp.post("/invitation")
@seated
def replace_invitation(seat: Seat) -> ResponseReturnValue:
    joining.replace_invitation(host(), seat)
    return "", 204


@bp.get("/my-link")
@seated
def my_link(seat: Seat) -> ResponseReturnValue:
    advice = "This opens your own seat, and you stay signed in here. Anyone who has it can act as you."
    return _link(seat, seat_path(cookie_key(seat.table_id) or ""), "Open on another device", advice)


@bp.post("/seats/link")
@seated
def new_link(seat: Seat) -> ResponseReturnValue:
    player, key = seating.new_link(host(), seat, SeatingForm(request.form).data["seat"])
    advice = "Their old link no longer works. This one is shown only now."
    return _link(seat, seat_path(key), f"A new link for {player.name}", advice)


@bp.post("/seats/remove")
@seated
def remove_seat(seat: Seat) -> ResponseReturnValue:
    seating.remove_seat(host(), seat, SeatingForm(request.form).data["seat"])
    return "", 204


@bp.post("/seats/assign")
@seated
def assign(seat: Seat) -> ResponseReturnValue:
    form = SeatingForm(request.form)
    seating.assign(host(), seat, form.data["who"], form.data["seat"] or None)
    return "", 204


@bp.post("/seats/request")
@seated
def settle_request(seat: Seat) -> ResponseReturnValue:
    form = SeatingForm(request.form)
    joining.settle_request(host(), seat, form.data["request"], form.grant.data)
    return "", 204


@bp.get("/delete")
@seated
def offer_export(seat: Seat) -> ResponseReturnValue:
    require_gm(seat, "delete the table")
    return fragment("table/delete.html", tables.look(host(), seat))


@bp.post("/delete")
@seated
def delete(seat: Seat) -> ResponseReturnValue:
    tables.delete(host(), seat)
    # Start comes with this very reply, or the screen would first hear that it has lost its seat.
    response = make_response(start.show())
    response.headers["HX-Push-Url"] = "/"
    for cookie in request.cookies:
        if cookie.startswith(COOKIE_PREFIX + seat.table_id):
            response.delete_cookie(cookie)
    return response
