"""A session's recap, as a page and as Markdown."""

from collections.abc import Iterator

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from webapp.engine.text import isolated, isolated_whole
from webapp.play import recaps, tables
from webapp.play.recaps import Recap
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.http.downloads import download
from webapp.web.live.sections import Drawing, Section
from webapp.web.screens.headlines import said
from webapp.web.screens.markdown import as_chat_text
from webapp.web.screens.pages import live_screen, table_page

bp = Blueprint("recap", __name__, url_prefix="/t/<table_id>/recap")

CUT = "There was more than a recap has room for. The log has the rest."


def _own(words: str) -> str:
    return as_chat_text(isolated_whole(words))


def _heading(numbered: str, title: str) -> str:
    return f"{numbered}: {_own(title)}" if title else numbered


def _blocks(recap: Recap) -> Iterator[str]:
    yield "# " + _heading(f"{_own(recap.view.table.name)}, session {recap.session}", recap.clock.titles.session)
    for scene in recap.scenes:
        yield "## " + _heading(f"Scene {scene.clock.scene}", scene.clock.titles.scene)
        if scene.headlines:
            yield "\n".join(f"- {as_chat_text(said(each).text)}" for each in scene.headlines)
    if recap.scars:
        yield "## New scars"
    for who, scar in recap.scars:
        story = f"\n> {_own(scar.story)}" if scar.story.strip() else ""
        yield f"**{_own(who.name)}**: {as_chat_text(isolated(scar.name))}{story}"
    if recap.is_cut:
        yield CUT


def _markdown(recap: Recap) -> str:
    return "\n\n".join(_blocks(recap)) + "\n"


@bp.get("/<int:session>")
@seated
def show(seat: Seat, session: int) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    return table_page("recap/page.html", view) if recaps.exists(host(), view, session) else abort(404)


@bp.get("/<int:session>.md")
@seated
def as_markdown(seat: Seat, session: int) -> ResponseReturnValue:
    recap = recaps.of_session(host(), seat, session) or abort(404)
    return download(_markdown(recap).encode(), f"{recap.view.table.name} session {session}", "md", "text/markdown")


def _context(drawing: Drawing) -> dict[str, object]:
    """An undo may take back the session while its recap is open."""
    session = drawing.place.subject
    is_number = session.isdecimal() and len(session) < 9
    recap = recaps.of_session(host(), drawing.view.seat, int(session)) if is_number else None
    return {"recap": recap, "markdown": recap and _markdown(recap), "said": said, "cut": CUT}


LIVE = live_screen(lambda _: [("recap",)], recap=Section("recap/live.html", _context))
