"""One character's sheet."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.engine.values import find
from webapp.games.parts import Part
from webapp.play import tables
from webapp.play.visibility import View
from webapp.store.entries import Change
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.screens.pages import fragment, table_page

bp = Blueprint("sheet", __name__, url_prefix="/t/<table_id>")

_PARTS = frozenset(map(str, Part))


def _context(view: View, id: str) -> dict[str, object]:
    who = find(view.table.characters, id)
    mine = id in view.mine
    return {"who": who, "mine": mine, "acts": mine and who and not who.out_of_play}


@bp.get("/sheet/<who>")
@seated
def show(seat: Seat, who: str) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    response = table_page("sheet/page.html", view, **_context(view, who))
    response.status_code = 200 if find(view.table.characters, who) else 404
    return response


def _sections(changes: list[Change], id: str) -> set[tuple[str, str]] | None:
    """The partials that show these changes, each with its merit if it is one row. None is the whole sheet."""
    sections = set()
    for change in changes:
        path = change["path"]
        if path[0] == "characters" and path[1] != id:
            continue
        if len(path) < 4 or path[0] != "characters" or path[3] == "state":
            return None
        if path[3] == "tracks" and isinstance(change.get("before"), dict) and "after" in change:
            sections.add(("merit", path[4]))
        else:
            sections.add((path[2] if path[2] in _PARTS else "hit_button", ""))
        sections.add(("head", ""))
    return sections


def redraw(view: View, changes: list[Change] | None, id: str) -> str:
    context = _context(view, id)
    sections = _sections(changes, id) if changes is not None and context["who"] else None
    if sections is None:
        sections = {("all", ""), ("hit_button", "")}
    return "".join(fragment(f"sheet/{name}.html", view, item=item, **context) for name, item in sections)
