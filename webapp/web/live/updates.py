"""Bringing a screen up to date in the reply to one of its requests, with only the sections that differ."""

import re

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from webapp.engine.headlines import roll_in
from webapp.engine.values import find
from webapp.play import tables
from webapp.play.moments import MAX_CATCH_UP, Moment, News, moment_since
from webapp.play.perform import Done, already_done
from webapp.play.prompts import prompts_for
from webapp.play.visibility import View
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.live import shown, telling
from webapp.web.live.places import open_place
from webapp.web.live.sections import Drawing
from webapp.web.screens.headlines import account_of
from webapp.web.screens.masthead import masthead_of
from webapp.web.screens.pages import fragment

bp = Blueprint("live", __name__, url_prefix="/t/<table_id>")


def _number(given: str) -> int | None:
    return int(given) if re.fullmatch("[0-9]{1,9}", given) else None


def revision_in(given: str) -> int:
    """One that is missing counts as long ago."""
    revision = _number(given)
    return -MAX_CATCH_UP - 1 if revision is None else revision


def _shown_revision() -> int:
    return revision_in(request.headers.get("Scarbook-Revision", ""))


def _updated(view: View, moment: Moment | None, *extra: str) -> Response:
    drawing = Drawing(view, open_place(), moment)
    sections, token = shown.changes_since(request.headers.get("Scarbook-Shown", ""), drawing)
    headers = {"Scarbook-Revision": str(view.revision), "Scarbook-Shown": token}
    return Response(b"".join(sections) + "".join(extra).encode(), 200, headers)


def question(response: Response) -> Response:
    """Marks a reply that has changed nothing, and waits for a yes."""
    response.headers["Scarbook-Question"] = "yes"
    return response


def _result_of_roll(done: Done) -> str:
    rolled = roll_in(done.headlines)
    who = rolled and find(done.view.table.characters, rolled.about[0])
    if not who:
        return ""
    sent = {each["path"][3] for each in done.changes if each["path"][:3] == ["characters", who.id, "waiting"]}
    left = [prompt for prompt in prompts_for(done.view, who) if prompt.waiting.id in sent]
    return fragment("fragments/rolled.html", done.view, done=done, rolled=rolled, who=who, left=left)


def after(done: Done, *extra: str, since: int | None = None) -> Response:
    """The reply to an action: what it changed, the offer to undo it, and whatever else the screen has missed.

    `since` is the first of a run of entries that this one ends, such as the saves of one text. Undo takes them all.
    """
    seat, revision = done.view.seat, _shown_revision()
    if revision + 1 == done.entry == done.view.revision:
        moment, found = done.moment, News(done.view, [], ())
    else:
        moment = moment_since(host(), seat.table_id, revision)
        found = moment.news_for(seat, told=done.entry)
    account = account_of(done.steps, done.headlines + telling.news_in(found))
    latest = fragment("fragments/latest.html", found.view, account=account, done=done, since=since)
    spoken = telling.spoken(open_place(), found, done.steps)
    return _updated(found.view, moment, latest, spoken, *extra, _result_of_roll(done))


@bp.get("/news")
@seated
def news(seat: Seat) -> ResponseReturnValue:
    """For a screen that has no stream, or cannot use what came down it."""
    moment = moment_since(host(), seat.table_id, _shown_revision())
    found, undo = moment.news_for(seat), _number(request.headers.get("Scarbook-Undo", ""))
    return _updated(found.view, moment, telling.told(open_place(), found, undo))


@bp.get("/needs")
@seated
def needs(seat: Seat) -> ResponseReturnValue:
    """For a hidden tab, which has no stream and draws nothing."""
    view = tables.look(host(), seat)
    masthead = masthead_of(Drawing(view, open_place()))
    return {"title": masthead.title, "needs": masthead.needs, "revision": view.revision}


@bp.post("/landed")
@seated
def landed(seat: Seat) -> ResponseReturnValue:
    """For a tap that is too old to send unasked: did it arrive after all? A seat learns only of its own keys."""
    done = already_done(host(), seat, request.form.get("key", ""))
    return after(done) if done else ("", 204)
