"""The log: who did what, and Undo."""

import re
from itertools import groupby

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.engine.table import Clock
from webapp.play import chronology, log, tables
from webapp.play.log import Line
from webapp.play.visibility import View
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.http.arguments import number_argument
from webapp.web.live.sections import Drawing, Section
from webapp.web.screens.headlines import Run, runs_in
from webapp.web.screens.pages import live_screen, table_page

bp = Blueprint("log", __name__, url_prefix="/t/<table_id>")


def _placed_by(lines: list[Line]) -> dict[int, int]:
    """Hand edits in a row all stand where the last does, so setting the clock in steps makes one heading."""
    last: dict[int, int] = {}
    for run in runs_in(lines):
        for line in run.lines:
            last[line.entry] = line.entry if line is run.lines[0] else last.get(line.entry + 1, line.entry)
    return last


def _in_sessions(view: View, lines: list[Line]) -> list[list[tuple[Clock, list[Run]]]]:
    """Each session is a list of scenes."""
    placed_by = _placed_by(lines)
    clocks = chronology.clocks_at(host(), view, set(placed_by.values()))
    by_scene = groupby(lines, lambda line: clocks[placed_by[line.entry]])
    scenes = [(clock, list(runs_in(list(within)))) for clock, within in by_scene]
    return [list(within) for _, within in groupby(scenes, lambda scene: scene[0].session)]


def _context(drawing: Drawing) -> dict[str, object]:
    view, who, older = drawing.view, drawing.place.subject, drawing.place.argument("before")
    before = int(older) if re.fullmatch("[0-9]{1,12}", older) else None
    about = who if re.fullmatch(r"[\w-]+", who) else None
    lines = log.read(host(), view.seat, before, about, news=True)
    has_older = bool(lines and log.read(host(), view.seat, lines[-1].entry, about, most=1, news=True))
    deleted = log.deleted(host(), view.seat)
    names = deleted | {who.id: who.name for who in view.cast}
    shown: dict[str, object] = {
        "lines": lines,
        "sessions": _in_sessions(view, lines),
        "has_older": has_older,
        "deleted": deleted,
    }
    return shown | {"about": about, "about_name": names.get(about or ""), "before": before}


@bp.get("/log")
@bp.get("/log/<who>")
@seated
def show(seat: Seat, who: str = "") -> ResponseReturnValue:
    number_argument("before")  # Refuses one that is not a number.
    return table_page("log/page.html", tables.look(host(), seat))


LIVE = live_screen(lambda drawing: [("log",)], log=Section("log/all.html", _context))
