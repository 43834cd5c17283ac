"""One character's sheet."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.engine.sheet import Character
from webapp.engine.values import find
from webapp.play import tables
from webapp.play.visibility import View
from webapp.store.entries import Change
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.screens.games import screens_of
from webapp.web.screens.pages import fragment, table_page

bp = Blueprint("sheet", __name__, url_prefix="/t/<table_id>")


def _context(view: View, id: str) -> dict[str, object]:
    who = find(view.table.characters, id)
    mine = id in view.mine
    return {"who": who, "mine": mine, "acts": mine and who and not who.out_of_play}


@bp.get("/sheet/<who>")
@seated
def show(seat: Seat, who: str) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    response = table_page("sheet/page.html", view, **_context(view, who))
    if not (seat.watches or find(view.table.characters, who)):
        response.status_code = 404
    return response


def _in_strip(view: View, path: list[str]) -> tuple[str, str]:
    """A hero keeps their place in the strip until their state changes, but any change may fell a foe."""
    hero = (
        find(view.table.characters, path[1]) if path[0] == "characters" and path[3:4] not in ([], ["state"]) else None
    )
    return ("sheet/figure.html", hero.id) if hero and hero.is_pc and not hero.out_of_play else ("sheet/strip.html", "")


def _sections(view: View, changes: list[Change], who: Character) -> set[tuple[str, str]] | None:
    """The partials that show these changes, each with its item if it is one row. None is the whole sheet."""
    sections = set()
    for change in changes:
        path = change["path"]
        sections.add(_in_strip(view, path))
        if (len(path) <= 3 and view.table.is_mid_play) or view.table.turns.now == who.id:
            sections.add(("sheet/head.html", ""))
        # Only a card that waits, or something on the table, names another character.
        if path[0] == "characters" and path[1] != who.id and (len(path) > 3 or not who.waiting):
            continue
        # While something waits, any change may move the boxes that it would mark.
        if len(path) < 4 or path[0] != "characters" or path[3] == "state" or path[2] == "waiting" or who.waiting:
            return None
        rows = screens_of(path[2]).rows if path[2] in host().book.games else None
        if rows is None:
            sections.add(("sheet/story.html", ""))
        elif path[3] in rows and isinstance(change.get("before"), dict) and "after" in change:
            sections.add((rows[path[3]], path[4]))
        else:
            sections.add((f"games/{path[2]}/sheet.html", ""))
        sections |= {("sheet/head.html", ""), ("sheet/who.html", ""), ("sheet/hit_button.html", "")}
    return sections


def redraw(view: View, changes: list[Change] | None, id: str) -> str:
    context, who = _context(view, id), find(view.table.characters, id)
    sections = _sections(view, changes, who) if changes is not None and who else None
    if sections is None:
        sections = {(f"sheet/{name}.html", "") for name in ("all", "strip", "hit_button")}
        # Whenever a character comes or goes, the whole of the top is drawn, with the name in it.
        if who and changes and not any(change["path"] == ["characters", id] for change in changes):
            sections.add(("sheet/who.html", ""))
    return "".join(fragment(name, view, item=item, **context) for name, item in sorted(sections))
