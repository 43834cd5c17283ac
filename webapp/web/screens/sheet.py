"""One character's sheet."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.play import tables
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.live.bases import about, in_outline, on_everything
from webapp.web.live.sections import Basis, Drawing, Section
from webapp.web.screens.pages import live_screen, table_page
from webapp.web.screens.spotlight import turn_of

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


def _whole(drawing: Drawing, id: str) -> Basis:
    return about(drawing, (id,), drawing.view.stamps.sheet(id))


def _figure_basis(drawing: Drawing, *ids: str) -> Basis:
    view, other = drawing.view, drawing.view.known(ids[0])
    return about(drawing, ids, view.stamps.within(other.id).faring, turn_of(view, other))


def _part_basis(drawing: Drawing, id: str, key: str) -> Basis:
    """While something waits, any change may move the boxes that it would mark."""
    if drawing.view.table.by_id[id].waiting:
        return _whole(drawing, id)
    stamps = drawing.view.stamps.within(id)
    return about(drawing, (id,), stamps.rest, stamps.parts[key])


def _story_basis(drawing: Drawing, id: str) -> Basis:
    return about(drawing, (id,), drawing.view.stamps.within(id).rest)


def _prompting(drawing: Drawing, id: str) -> Basis:
    """Only a card that waits, a turn, or something on the table names another character."""
    table = drawing.view.table
    who = table.by_id.get(id)
    if not who or who.waiting or table.turns.now == id or table.is_mid_play:
        return on_everything(drawing)
    return _whole(drawing, id)


def _strip_basis(drawing: Drawing, _id: str) -> Basis:
    return in_outline(drawing, drawing.view.table.turns.round)


def _roots(drawing: Drawing) -> list[tuple[str, ...]]:
    id = drawing.place.subject if drawing.place.subject in drawing.view.table.by_id else ""
    return [("sheet", id), ("strip", id), ("hit", id)]


LIVE = live_screen(
    _roots,
    sheet=Section("sheet/all.html", _of, in_outline),
    strip=Section("sheet/strip.html", _of, _strip_basis),
    figure=Section("sheet/figure.html", _figure, _figure_basis),
    who=Section("sheet/who.html", _of, _whole),
    head=Section("sheet/head.html", _of, _prompting),
    part=Section("games/{1}/sheet.html", _of, _part_basis),
    story=Section("sheet/story.html", _of, _story_basis),
    scars=Section("sheet/scars.html", _of, _whole),
    hit=Section("sheet/hit_button.html", _of, _prompting),
)
