"""Sitting down: by a seat's own link, or by the invitation."""

from contextlib import suppress

from flask import Blueprint, make_response, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import Form, RadioField

from webapp.play import seating
from webapp.play.errors import Unseated
from webapp.play.seating import Invitation, NewSeat
from webapp.rules.refusal import Refusal
from webapp.web.access import cookie_key, host, keep_cookie
from webapp.web.forms.fields import name_field, offered
from webapp.web.pages import enter, go_to, page

bp = Blueprint("join", __name__)

NEW = "+"
ASKING_COOKIE = "asking"


class Join(Form):
    name = name_field("Your name")
    plays = RadioField("Who will you play?", validate_choice=False)
    character = name_field("Your new character's name", required=False)

    def offer(self, invitation: Invitation) -> "Join":
        self.plays.choices = offered([*invitation.free.items(), (NEW, "A new character")])
        if not invitation.free and not self.plays.data:
            self.plays.data = NEW
        return self


@bp.get("/seat/<key>")
def open_seat(key: str) -> ResponseReturnValue:
    """The key goes into a cookie, and so leaves the address bar."""
    return enter(seating.seat_for(host(), key), key)


@bp.get("/join/<token>")
def show(token: str) -> ResponseReturnValue:
    invitation, seat = seating.open_invitation(host(), token), None
    if key := cookie_key(invitation.table_id):
        with suppress(Unseated):
            seat = seating.seat_for(host(), key, invitation.table_id)
    if seat and not seat.is_gm:
        return go_to(f"/t/{seat.table_id}/home")
    return page("join/page.html", invitation=invitation, token=token, form=Join().offer(invitation), as_gm=seat)


@bp.post("/join/<token>")
def join(token: str) -> ResponseReturnValue:
    invitation = seating.open_invitation(host(), token)
    form = Join(request.form).offer(invitation)
    if form.validate():
        name, plays = form.data["name"], form.plays.data
        try:
            if plays == NEW:
                return enter(*seating.join(host(), invitation, NewSeat(name=name), form.character.data or name))
            if plays:
                return enter(*seating.join(host(), invitation, NewSeat(name=name, plays=(plays,))))
            form.plays.errors = ["Pick a character, or a new one."]
        except Refusal as refusal:
            form.plays.errors = [str(refusal)]
    return render_template("join/form.html", form=form, token=token), 422


@bp.post("/join/<token>/ask")
def ask(token: str) -> ResponseReturnValue:
    key = seating.ask_for_seat(host(), seating.open_invitation(host(), token), request.form.get("seat", ""))
    response = make_response(render_template("join/asked.html", waiting=True))
    keep_cookie(response, ASKING_COOKIE, key)
    return response


@bp.get("/asking")
def asking() -> ResponseReturnValue:
    """Has the GM granted the seat that this browser asked for?"""
    key = request.cookies.get(ASKING_COOKIE, "")
    with suppress(Unseated):
        seating.seat_for(host(), key, granted=False)
        return "", 204
    with suppress(Unseated):
        return enter(seating.seat_for(host(), key), key)
    return render_template("join/asked.html", waiting=False)
