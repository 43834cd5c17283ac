"""Sitting down: by a seat's own link, or by the invitation."""

import secrets
from contextlib import suppress

from flask import Blueprint, abort, g, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, RadioField

from webapp.engine.refusal import Forbidden, Refusal
from webapp.play import joining, seating
from webapp.play.errors import Unseated
from webapp.play.joining import Invitation
from webapp.play.seating import NewSeat
from webapp.store.seats import Seat
from webapp.web.forms.fields import name_field
from webapp.web.http.access import cookie_key, host, repeatable_key, sign_in
from webapp.web.http.guards import count_wrong_key
from webapp.web.screens.pages import enter, go_to, page
from webapp.web.screens.welcome import ready_made, unclaimed

bp = Blueprint("join", __name__)

BUILD = "+"
JOINING = "joining"
STALE_INVITATION = "This invitation no longer works: the GM has replaced it, or deleted the table. Ask for the new one."
ONLY_WATCHES = "This browser only watches the table. To play, use another browser, or ask the GM to revoke its link."


class Join(Form):
    name = name_field("Your name")
    plays = RadioField("Who will you play?", validate_choice=False)

    def offer(self, invitation: Invitation) -> "Join":
        self.free, self.ready_made = unclaimed(invitation.free), ready_made(invitation.parts, invitation.heroes)
        if not (self.free or self.ready_made):
            self.plays.data = BUILD
        return self


@bp.get("/seat/<key>")
def open_seat(key: str) -> ResponseReturnValue:
    """The key goes into a cookie, and so leaves the address bar. A watcher's never displaces a better seat."""
    seat = seating.seat_for(host(), key)
    if not seat.watches:
        return enter(seat, key)
    held = _held_at(seat.table_id)
    onward = go_to(url_for("wall.show", table_id=seat.table_id))
    return onward if held and not held.watches else sign_in(onward, seat, key)


def _joining_key(table_id: str) -> str:
    """The key that this browser's next seat at the table will have, however often it asks or reloads."""
    once = session.setdefault(JOINING, secrets.token_hex(16))
    return repeatable_key(table_id, once)


def _seat_with(key: str | None, table_id: str, granted: bool = True) -> Seat | None:
    with suppress(Unseated):
        return seating.seat_for(host(), key, table_id, granted)
    return None


def _held_at(table_id: str) -> Seat | None:
    """The seat that this browser already has there."""
    return _seat_with(cookie_key(table_id), table_id)


def _sit_down(seat: Seat, key: str) -> ResponseReturnValue:
    del session[JOINING]
    return enter(seat, key)


def _invitation(token: str) -> Invitation:
    try:
        invitation = joining.open_invitation(host(), token)
    except Unseated:
        count_wrong_key()
        abort(401, STALE_INVITATION)
    held = _held_at(invitation.table_id)
    if held and held.watches:
        raise Forbidden(ONLY_WATCHES)
    g.heroes = tuple(invitation.heroes)  # They share out the colours for faces.
    return invitation


@bp.get("/join/<token>")
def show(token: str) -> ResponseReturnValue:
    invitation = _invitation(token)
    table_id = invitation.table_id
    held, key = _held_at(table_id), _joining_key(table_id)
    if held and not held.is_gm:
        return go_to(url_for("dashboard.home", table_id=table_id))
    if seat := _seat_with(key, table_id):
        return _sit_down(seat, key)
    context = {"form": Join().offer(invitation), "as_gm": held, "asked": _seat_with(key, table_id, granted=False)}
    return page("join/page.html", invitation=invitation, token=token, table_id=table_id, **context)


def _join(invitation: Invitation, key: str, form: Join) -> ResponseReturnValue:
    plays = form.plays.data
    if not plays:
        raise Refusal("Pick a character, or build your own.")
    sheet = next((offer.sheet for offer in form.ready_made if offer.value == plays), None)
    new = NewSeat(name=form.data["name"], plays=() if sheet or plays == BUILD else (plays,))
    seat = joining.join(host(), invitation, key, new, sheet)
    if seat.plays:
        return _sit_down(seat, key)
    del session[JOINING]
    return sign_in(go_to(url_for("dashboard.show", table_id=seat.table_id, build=1)), seat, key)


@bp.post("/join/<token>")
def join(token: str) -> ResponseReturnValue:
    invitation = _invitation(token)
    held = _held_at(invitation.table_id)
    if held and not held.is_gm:  # The first reply's cookie arrived, and the rest of it did not.
        return go_to(url_for("dashboard.home", table_id=held.table_id))
    form, key = Join(request.form).offer(invitation), _joining_key(invitation.table_id)
    if form.validate():
        try:
            return _join(invitation, key, form)
        except Refusal as refusal:
            form.plays.errors = [str(refusal)]
    return render_template("join/form.html", form=form, token=token), 422


@bp.post("/join/<token>/ask")
def ask(token: str) -> ResponseReturnValue:
    invitation = _invitation(token)
    joining.ask_for_seat(host(), invitation, _joining_key(invitation.table_id), request.form.get("seat", ""))
    return render_template("join/asked.html", asked=True, table_id=invitation.table_id)


@bp.get("/asking")
def asking() -> ResponseReturnValue:
    """Has the GM granted the seat that this browser asked for?"""
    table_id = request.args.get("table", "")
    key = _joining_key(table_id)
    if _seat_with(key, table_id, granted=False):
        return "", 204
    if seat := _seat_with(key, table_id):
        return _sit_down(seat, key)
    return render_template("join/asked.html", asked=False)
