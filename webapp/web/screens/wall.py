"""The shared screen, for a television or a projector, and the GM's controls for it."""

import secrets

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.play import seating, tables, watching
from webapp.store.seats import Seat
from webapp.web.http.access import host, repeatable_key, seat_path, seated
from webapp.web.http.origins import origins
from webapp.web.live.places import Place
from webapp.web.live.sections import Drawing, LiveScreen, Section
from webapp.web.screens.pages import fragment
from webapp.web.screens.staging import flanks, is_fighting, story_of

NAME = "screen"

bp = Blueprint("wall", __name__, url_prefix=f"/t/<table_id>/{NAME}")


@bp.app_template_global()
def watchers(gm: Seat) -> list[Seat]:
    return watching.watchers(host(), gm)


@bp.app_template_global()
def is_invitation_posted(seat: Seat) -> bool:
    return watching.posted(host(), seat.table_id) is not None


def seen_by(seat: Seat) -> Seat:
    """The seat only opens the door."""
    return watching.onlooker(seat.table_id)


def _context(drawing: Drawing) -> dict[str, object]:
    view = drawing.view
    posted = None if is_fighting(view) else watching.posted(host(), view.seat.table_id)
    story = story_of(view, after=posted.since if posted else 0)
    return {"flanks": flanks(view), "story": story, "posted": posted, "origins": posted and origins()}


LIVE = LiveScreen({"wall": Section("wall/all.html", _context)}, lambda drawing: [("wall",)] * drawing.view.seat.watches)


@bp.get("")
@seated
def show(seat: Seat) -> ResponseReturnValue:
    view = tables.look(host(), seen_by(seat))
    return fragment("wall/page.html", view, section=Drawing(view, Place(NAME)).section)


@bp.post("/link")
@seated
def new_link(seat: Seat) -> ResponseReturnValue:
    """A request that is sent again makes no second seat."""
    once = request.form.get("once") or secrets.token_hex(16)
    key = repeatable_key(request.path, once)
    watcher, _ = seating.add_seat(host(), seat, seating.NewSeat(name=watching.SCREEN_NAME, watch=True), key)
    advice = "Open this on the other device. It sees what players see, and can do nothing. It is shown only now."
    link = {"origins": origins(), "path": seat_path(key), "title": watcher.name, "advice": advice, "seating": None}
    return fragment("table/link.html", tables.look(host(), seat), **link)


@bp.post("/invitation")
@seated
def post_invitation(seat: Seat) -> ResponseReturnValue:
    watching.post_invitation(host(), seat, request.form.get("shown") == "yes")
    return "", 204
