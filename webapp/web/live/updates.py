"""Bringing an open screen up to date, with only the fragments that differ."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from flask import Blueprint, Response, current_app, request
from flask.typing import ResponseReturnValue

from webapp.engine.fields import set_by_moves
from webapp.engine.headlines import Headline, roll_in
from webapp.engine.refusal import Forbidden, Refusal
from webapp.engine.steps import Step
from webapp.engine.values import find
from webapp.play import log as play_log
from webapp.play import seating, tables
from webapp.play.perform import Done, already_done, preview
from webapp.play.prompts import prompts_for
from webapp.play.undo.planning import Undo
from webapp.play.visibility import View
from webapp.store.entries import Change
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.live.stream import event_stream
from webapp.web.screens.games import screens_of
from webapp.web.screens.headlines import account_of, is_news
from webapp.web.screens.masthead import masthead_of
from webapp.web.screens.pages import fragment

bp = Blueprint("live", __name__, url_prefix="/t/<table_id>")

MOST_ANNOUNCED = 20

Redraw = Callable[[View, list[Change] | None, str], str]
"""From the changes that a screen has not shown (None for all) and its subject, to the fragments."""


def open_screen() -> tuple[str, str]:
    """The screen that this request came from, and its subject: a character, if any."""
    found = re.match(r"[^?#]*?/t/[^/?#]+/?([a-z]*)/?([^/?#]*)", request.headers.get("HX-Current-URL", ""))
    return (found[1], unquote(found[2])) if found else ("none", "")


def _number_in(header: str) -> int | None:
    given = request.headers.get(header, "")
    return int(given) if re.fullmatch("[0-9]{1,9}", given) else None


def _shown_revision() -> int:
    shown = _number_in("Scarbook-Revision")
    return -tables.MAX_CATCH_UP - 1 if shown is None else shown


def _shows_on_top(view: View, change: Change) -> bool:
    path = change["path"]
    if len(path) <= 3 or path[2] == "waiting" or path[-1] == "state":
        return True
    return view.seat.is_gm and path[2] in host().book.games and screens_of(path[2]).needs_rulings


def _top(view: View, changes: list[Change] | None, name: str, subject: str) -> str:
    """The table's name, links that depend on whom the seat plays, and what the seat is needed for."""
    if name == "none" or (changes is not None and not any(_shows_on_top(view, change) for change in changes)):
        return ""
    screen = name or "dashboard"
    return fragment("top.html", view, screen=screen, masthead=masthead_of(view, screen, subject))


def updated(view: View, changes: list[Change] | None, *extra: str, status: int = 200) -> Response:
    name, subject = open_screen()
    if "Scarbook-Redraw" in request.headers:
        changes = None
    redraw: Redraw | None = current_app.extensions["scarbook.redraws"].get(name)
    redrawn = redraw(view, changes, subject) if redraw else ""
    redrawn += _top(view, changes, name, subject)
    if changes is None and view.seat.is_gm:
        redrawn += fragment("table/requests.html", view, seating=seating.seating(host(), view.seat))
    return Response(redrawn + "".join(extra), status, {"Scarbook-Revision": str(view.revision)})


def question(response: Response) -> Response:
    """Marks a reply that has changed nothing, and waits for a yes."""
    response.headers["Scarbook-Question"] = "yes"
    return response


def _concerning_screen(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """A sheet hears of its own character, and of the whole table."""
    name, subject = open_screen()
    if name == "sheet":
        return tuple(step for step in steps if subject in step.reveals or not step.about)
    return steps[:MOST_ANNOUNCED]


def _news_in(found: tables.News) -> tuple[Headline, ...]:
    """What every screen shows."""
    return tuple(filter(is_news, found.headlines))


def _spoken(found: tables.News, own: tuple[Step, ...] = ()) -> str:
    steps, news = _concerning_screen(found.steps) + own, _news_in(found)[:MOST_ANNOUNCED]
    return fragment("fragments/announcer.html", found.view, steps=steps, news=news)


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
    # What a seat may not undo has changed more than it can see.
    if _shown_revision() + 1 == done.entry == done.view.revision and done.may_undo:
        found = tables.News(done.view, done.changes, ())
    else:
        found = tables.news_since(host(), done.view.seat, _shown_revision(), told=done.entry)
    account = account_of(done.steps, done.headlines + _news_in(found))
    latest = fragment("fragments/latest.html", found.view, account=account, done=done, since=since)
    return updated(found.view, found.changes, latest, _spoken(found, done.steps), *extra, _result_of_roll(done))


def _may_hide_someone(changes: list[Change]) -> bool:
    return any(change["path"][-1] in ("shown", "kind") for change in changes)


def _settles_what_was_sent(seat: Seat, change: Change) -> bool:
    gone = change.get("before") if "after" not in change else None
    waiting = [gone, *gone.get("waiting", ())] if isinstance(gone, dict) else []
    return any(each.get("sender") == seat.id for each in waiting)


def _has_passed_to_gm(seat: Seat, found: tables.News, entry: int) -> bool:
    """Whether play on the table has gone on from a player's entry, as a reveal does from a sealed choice."""
    played = set_by_moves(type(found.view.table))
    if seat.is_gm or not (found.changes is None or any(change["path"][0] in played for change in found.changes)):
        return False
    try:
        preview(host(), seat, Undo(entry=entry, with_later=True))
    except Refusal as refusal:
        return isinstance(refusal, Forbidden)
    return False


def _undo_is_spent(seat: Seat, found: tables.News) -> bool:
    """Whether someone else has undone the entry that the bar offers to undo, or has put it out of reach."""
    entry = _number_in("Scarbook-Undo")
    if entry and _has_passed_to_gm(seat, found, entry):
        return True
    if entry is None or (found.changes is not None and not any(step.rule == "G7" for step in found.steps)):
        return False
    return any(line.undone for line in play_log.read(host(), seat, entry + 1, most=1) if line.entry == entry)


def _about_or_struck_by(id: str, headlines: tuple[Headline, ...]) -> tuple[Headline, ...]:
    """An attacker hears how their victim fares, whoever made the hit land."""
    met = {(other,) for each in headlines if each.about[:1] == (id,) for other in each.about}
    return tuple(each for each in headlines if id in each.about or each.about in met)


def _bar(seat: Seat, found: tables.News) -> str:
    """What was last told goes once it may be untrue, or name someone hidden, even with nothing to take its place."""
    screen, subject = open_screen()
    steps = _concerning_screen(found.steps) if screen == "sheet" else ()
    headlines = _about_or_struck_by(subject, found.headlines) if steps else ()
    is_spent = _undo_is_spent(seat, found)
    is_answered = is_spent or any(_settles_what_was_sent(seat, change) for change in found.changes or ())
    if _news_in(found):
        steps, headlines = found.steps[:MOST_ANNOUNCED], tuple(dict.fromkeys(_news_in(found) + headlines))
    elif is_answered and not steps:
        steps, headlines = found.steps[:MOST_ANNOUNCED], found.headlines
    elif not steps and found.changes is not None and (seat.is_gm or not _may_hide_someone(found.changes)):
        return ""
    account = account_of(steps, headlines)
    return fragment(f"fragments/{'latest' if is_spent else 'told'}.html", found.view, account=account)


@bp.get("/news")
@seated
def news(seat: Seat) -> ResponseReturnValue:
    found = tables.news_since(host(), seat, _shown_revision())
    bar = _bar(seat, found)
    return updated(found.view, found.changes, bar, _spoken(found) if bar or _concerning_screen(found.steps) else "")


@bp.get("/needs")
@seated
def needs(seat: Seat) -> ResponseReturnValue:
    """For a hidden tab, which has no stream and draws nothing."""
    view, (screen, subject) = tables.look(host(), seat), open_screen()
    masthead = masthead_of(view, screen if screen not in ("", "none") else "dashboard", subject)
    return {"title": masthead.title, "needs": masthead.needs, "revision": view.revision}


@bp.post("/landed")
@seated
def landed(seat: Seat) -> ResponseReturnValue:
    """For a tap that is too old to send unasked: did it arrive after all? A seat learns only of its own keys."""
    done = already_done(host(), seat, request.form.get("key", ""))
    return after(done) if done else ("", 204)


@bp.get("/events")
@seated
def events(seat: Seat) -> ResponseReturnValue:
    return event_stream(seat, for_screen=True)
