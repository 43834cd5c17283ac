"""What a screen is told of other people's actions: in the bar, and to a screen reader."""

from webapp.engine.fields import set_by_moves
from webapp.engine.headlines import Headline
from webapp.engine.refusal import Forbidden, Refusal
from webapp.engine.steps import Step
from webapp.play import log
from webapp.play.moments import News
from webapp.play.perform import preview
from webapp.play.undo.planning import Undo
from webapp.store.entries import Change
from webapp.store.seats import Seat
from webapp.web.http.access import host
from webapp.web.live.places import Place
from webapp.web.screens.headlines import account_of, is_news
from webapp.web.screens.pages import fragment

MOST_ANNOUNCED = 20


def _concerning(place: Place, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """A sheet hears of its own character, and of the whole table."""
    if place.screen == "sheet":
        return tuple(step for step in steps if place.subject in step.reveals or not step.about)
    return steps[:MOST_ANNOUNCED]


def news_in(found: News) -> tuple[Headline, ...]:
    """What every screen shows."""
    return tuple(filter(is_news, found.headlines))


def spoken(place: Place, found: News, own: tuple[Step, ...] = ()) -> str:
    steps, news = _concerning(place, found.steps) + own, news_in(found)[:MOST_ANNOUNCED]
    return fragment("fragments/announcer.html", found.view, steps=steps, news=news)


def _may_hide_someone(changes: list[Change]) -> bool:
    return any(change["path"][-1] in ("shown", "kind") for change in changes)


def _settles_what_was_sent(seat: Seat, change: Change) -> bool:
    gone = change.get("before") if "after" not in change else None
    waiting = [gone, *gone.get("waiting", ())] if isinstance(gone, dict) else []
    return any(each.get("sender") == seat.id for each in waiting)


def _moves_play_on(found: News) -> bool:
    """Whether play on the table may have gone on from a player's entry, as a reveal does from a sealed choice."""
    played = set_by_moves(type(found.view.table))
    return not found.view.seat.is_gm and (
        found.changes is None or any(change["path"][0] in played for change in found.changes)
    )


def _takes_something_back(found: News) -> bool:
    return found.changes is None or any(step.rule == "G7" for step in found.steps)


def may_spend_undo(found: News) -> bool:
    return _moves_play_on(found) or _takes_something_back(found)


def _has_passed_to_gm(seat: Seat, entry: int) -> bool:
    try:
        preview(host(), seat, Undo(entry=entry, with_later=True))
    except Refusal as refusal:
        return isinstance(refusal, Forbidden)
    return False


def _undo_is_spent(found: News, entry: int) -> bool:
    """Whether someone else has undone the entry that the bar offers to undo, or has put it out of reach."""
    seat = found.view.seat
    if _moves_play_on(found) and _has_passed_to_gm(seat, entry):
        return True
    lines = log.read(host(), seat, entry + 1, most=1) if _takes_something_back(found) else ()
    return any(line.undone for line in lines if line.entry == entry)


def _about_or_struck_by(id: str, headlines: tuple[Headline, ...]) -> tuple[Headline, ...]:
    """An attacker hears how their victim fares, whoever made the hit land. One about nobody is for all."""
    met = {(other,) for each in headlines if each.about[:1] == (id,) for other in each.about}
    return tuple(each for each in headlines if id in each.about or each.about in met or not each.about)


def _bar(place: Place, found: News, is_spent: bool) -> str:
    """What was last told goes once it may be untrue, or name someone hidden, even with nothing to take its place."""
    seat = found.view.seat
    steps = _concerning(place, found.steps) if place.screen == "sheet" else ()
    headlines = _about_or_struck_by(place.subject, found.headlines) if steps else ()
    is_answered = is_spent or any(_settles_what_was_sent(seat, change) for change in found.changes or ())
    if news := news_in(found):
        steps, headlines = found.steps[:MOST_ANNOUNCED], tuple(dict.fromkeys(news + headlines))
    elif is_answered and not steps:
        steps, headlines = found.steps[:MOST_ANNOUNCED], found.headlines
    elif not steps and found.changes is not None and (seat.is_gm or not _may_hide_someone(found.changes)):
        return ""
    account = account_of(steps, headlines)
    return fragment(f"fragments/{'latest' if is_spent else 'told'}.html", found.view, account=account)


def told(place: Place, found: News, undo: int | None = None) -> str:
    """`undo` is the entry that the screen's bar offers to undo."""
    bar = _bar(place, found, is_spent=undo is not None and _undo_is_spent(found, undo))
    return bar + spoken(place, found) if bar or _concerning(place, found.steps) else ""
