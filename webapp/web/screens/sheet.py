"""One character's sheet."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.engine.sheet import Character
from webapp.play import tables
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.live.bases import about, in_outline, is_mid_play, on_everything
from webapp.web.live.sections import Basis, Drawing, Section
from webapp.web.screens.pages import live_screen, table_page

bp = Blueprint("sheet", __name__, url_prefix="/t/<table_id>")


@bp.get("/sheet/<who>")
@seated
def show(seat: Seat, who: str) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    response = table_page("sheet/page.html", view, shown=who if who in view.table.by_id else "")
    if not (seat.watches or who in view.table.by_id):
        response.status_code = 404
    return response


def _of(drawing: Drawing, id: str, *_part: str) -> dict[str, object]:
    """An empty id is a sheet that the seat cannot see."""
    who, mine = drawing.view.table.by_id.get(id), id in drawing.view.mine
    return {"who": who, "mine": mine, "acts": mine and who and not who.out_of_play}


def _figure(drawing: Drawing, other: str, id: str = "") -> dict[str, object]:
    return _of(drawing, id) | {"other": drawing.view.known(other)}


def _frame(drawing: Drawing, _id: str) -> Basis:
    return in_outline(drawing)


def _alone(drawing: Drawing, id: str, *_part: str) -> Basis:
    return about(drawing, id)


def _prompting(drawing: Drawing, id: str) -> Basis:
    """Only a card that waits, a turn, or something on the table names another character."""
    table = drawing.view.table
    who: Character | None = table.by_id.get(id)
    if not who or who.waiting or table.turns.now == id or drawing.once(is_mid_play):
        return on_everything(drawing)
    return about(drawing, id)


def _roots(drawing: Drawing) -> list[tuple[str, ...]]:
    id = drawing.place.subject if drawing.place.subject in drawing.view.table.by_id else ""
    return [("sheet", id), ("strip", id), ("hit", id)]


LIVE = live_screen(
    _roots,
    sheet=Section("sheet/all.html", _of, _frame),
    strip=Section("sheet/strip.html", _of, _frame),
    figure=Section("sheet/figure.html", _figure, about),
    who=Section("sheet/who.html", _of, _alone),
    head=Section("sheet/head.html", _of, _prompting),
    part=Section("games/{1}/sheet.html", _of, _alone),
    story=Section("sheet/story.html", _of, _alone),
    hit=Section("sheet/hit_button.html", _of, _prompting),
)
