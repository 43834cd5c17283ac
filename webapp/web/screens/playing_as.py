"""Who a browser plays at a table: a hero that it takes, or a player whom the GM stands in for."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from webapp.engine.refusal import Overtaken
from webapp.play import seating, stand_in, tables
from webapp.play.actions import read_action
from webapp.play.perform import perform
from webapp.play.permissions import require_gm
from webapp.store.seats import Seat
from webapp.web.http.access import cookie_key, gm_cookie, host, seated
from webapp.web.screens.pages import enter, go_to
from webapp.web.screens.welcome import ready_made

bp = Blueprint("playing_as", __name__, url_prefix="/t/<table_id>")


@bp.post("/take")
@seated
def take(seat: Seat) -> ResponseReturnValue:
    """A ready-made hero, or one at the table whom nobody plays."""
    view, wanted = tables.look(host(), seat), request.form.get("plays", "")
    offers = ready_made(view.table.settings.parts, [who.name for who in view.cast])
    if offer := next((each for each in offers if each.value == wanted), None):
        action = read_action(host().book, {"do": "add_character", "character": offer.sheet, "numbered": True})
        added = perform(host(), seat, action, request.form.get("once")).new_characters
        if not added:
            raise Overtaken("That tap has already been used for something else. Pick the character again.")
        wanted = added[0]
    else:
        seating.claim(host(), seat, wanted)
    return go_to(url_for("sheet.show", who=wanted))


@bp.post("/as-player")
@seated
def as_player(seat: Seat) -> ResponseReturnValue:
    return enter(*stand_in.take(host(), seat, request.form.get("who", "")))


@bp.post("/as-gm")
@seated
def as_gm(seat: Seat) -> ResponseReturnValue:
    """The way back is the GM's own key, which this browser has kept. The borrowed seat opens nothing."""
    key = request.cookies.get(gm_cookie(seat.table_id))
    gm = seating.seat_for(host(), key, seat.table_id) if key else seat
    require_gm(gm, "see the table as the GM")
    stand_in.leave(host(), gm)
    return enter(gm, key or cookie_key(seat.table_id) or "")
