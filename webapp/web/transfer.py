"""Taking a table, a character or the log away as a file."""

import re

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.play import log, tables
from webapp.store import files
from webapp.store.seats import Seat
from webapp.web.access import host, seated
from webapp.web.arguments import id_argument
from webapp.web.downloads import download

bp = Blueprint("transfer", __name__, url_prefix="/t/<table_id>")


@bp.get("/export.json")
@seated
def export(seat: Seat) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    name, written = view.table.name, view.document()
    if id := id_argument("who"):
        who = view.table.character(id)
        name, written = who.name, files.alone(view.table, who)
    return download(files.write_table(written), name, "json", "application/json")


def _as_text(words: str) -> str:
    """Escaped, so that Markdown shows what was typed."""
    return re.sub(r"[\\`*_\[\]<>&~|#$]", r"\\\g<0>", " ".join(words.split()))


@bp.get("/log.md")
@seated
def log_as_markdown(seat: Seat) -> ResponseReturnValue:
    name = tables.look(host(), seat).table.name
    lines: list[log.Line] = []
    while page := log.read(host(), seat, lines[-1].entry if lines else None, most=2000):
        lines += page
    text, day = [f"# {_as_text(name)}"], None
    for line in reversed(lines):
        at = line.at.astimezone()
        if at.date() != day:
            day = at.date()
            text.append(f"\n## {day}\n")
        steps = " ".join(_as_text(step.text) for step in line.steps)
        text.append(f"- {at:%H:%M} **{_as_text(line.by)}**: {steps}{' *(undone)*' * line.undone}")
    return download("\n".join([*text, ""]).encode(), f"{name} log", "md", "text/markdown")
