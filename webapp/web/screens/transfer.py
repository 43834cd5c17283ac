"""Taking a table, a character or the log away as a file."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.engine.foes import encounter_in
from webapp.engine.text import isolated
from webapp.play import log, tables
from webapp.play.permissions import require_gm
from webapp.play.portraits import album
from webapp.store import enclosures, files
from webapp.store.documents import document
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.http.arguments import id_argument
from webapp.web.http.downloads import download
from webapp.web.screens.markdown import as_text

bp = Blueprint("transfer", __name__, url_prefix="/t/<table_id>")


@bp.get("/export.json")
@seated
def export(seat: Seat) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    name, written = view.table.name, view.document()
    if id := id_argument("who"):
        who = view.table.character(id)
        name, written = who.name, view.document_of(who)
    elif "encounter" in request.args:
        require_gm(seat, "export an encounter")
        alone = encounter_in(view.table, request.args["encounter"])
        name, written = alone.name, document(alone)
    written |= enclosures.written(album.seen_in(host(), view, (each.get("portrait") for each in written["characters"])))
    return download(files.write_table(host().book, written), name, "json", "application/json")


def _zone(at: datetime) -> str:
    offset = at.strftime("%z")
    return "UTC" if offset == "+0000" else f"UTC{offset[:3]}:{offset[3:5]}"


def _markdown(title: str, chunks: Iterable[list[log.Line]]) -> Iterator[bytes]:
    """Times are the host's, so each day's heading names the zone."""
    yield f"# {as_text(isolated(title))}\n".encode()
    heading = None
    for lines in chunks:
        text = []
        for line in lines:
            at = line.at.astimezone()
            if (day := f"{at.date()} ({_zone(at)})") != heading:
                heading = day
                text.append(f"\n## {day}\n\n")
            steps = " ".join(as_text(step.text) for step in line.steps)
            undone = " *(undone)*" * line.undone
            text.append(f"- Entry {line.entry}, {at:%H:%M} **{as_text(isolated(line.by))}**: {steps}{undone}\n")
        yield "".join(text).encode()


@bp.get("/log.md")
@seated
def log_as_markdown(seat: Seat) -> ResponseReturnValue:
    view, about = tables.look(host(), seat), id_argument("who")
    title = f"{view.table.name}: {log.require_known(host(), seat, about)}" if about else view.table.name
    text = _markdown(title, log.whole(host(), seat, view.revision, about))
    return download(text, f"{title} log", "md", "text/markdown")
