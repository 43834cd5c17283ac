"""The way of every change: authorise, work it out, save it with its log entry, announce."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sqlalchemy import Connection

from webapp.engine.action import Action, Move
from webapp.engine.attacks import FARES
from webapp.engine.book import kept_up, resolve
from webapp.engine.cached import cached_property
from webapp.engine.cast import AddCharacter
from webapp.engine.draft import Context, Outcome
from webapp.engine.fields import Audience
from webapp.engine.headlines import Headline
from webapp.engine.refusal import Refusal
from webapp.engine.steps import Step
from webapp.engine.values import find
from webapp.engine.waiting import Dismiss
from webapp.play import changes, editing, permissions
from webapp.play.edits import HandEdit
from webapp.play.errors import Unseated
from webapp.play.host import Host
from webapp.play.hub import Notice
from webapp.play.moments import Moment, moment_after
from webapp.play.undo import planning
from webapp.play.undo.rights import plan_for
from webapp.play.visibility import View, Visibility, for_the_log, view_of
from webapp.store import entries, seats, tables
from webapp.store.coercion import new_id
from webapp.store.entries import Change, Entry, Rows
from webapp.store.seats import Seat
from webapp.store.sizes import check_room_for_dice
from webapp.store.tables import Stored, Written

MAX_KEY_LENGTH = 200
_UNSEEN = (Step("This concerns a sheet that you cannot see.", audience=Audience.EVERYONE),)


@dataclass(frozen=True)
class Preview:
    steps: tuple[Step, ...]
    offers: dict[str, Any]
    """The choices to be made, for the characters that the seat plays."""
    warning: str
    changes_anything: bool = True
    headlines: tuple[Headline, ...] = ()


Accept = Callable[[Preview], bool]


@dataclass(frozen=True)
class Done:
    entry: int
    steps: tuple[Step, ...]
    look: Callable[[], View]
    changes: list[Change]
    takes_back: bool
    headlines: tuple[Headline, ...]
    may_undo: bool
    moment: Moment | None = None

    @cached_property
    def view(self) -> View:
        return self.look()

    @property
    def new_characters(self) -> list[str]:
        """The ids of those who joined the table."""
        joined = (each["path"] for each in self.changes if each["path"][0] == "characters" and "before" not in each)
        return [path[1] for path in joined if len(path) == 2]


@dataclass(frozen=True)
class _WorkedOut:
    outcome: Outcome
    written: Written
    undoes: tuple[int, ...]
    """The entries that it takes back."""
    seen: Preview
    foreseen: Preview
    """What the seat may be told of it beforehand."""


@dataclass(frozen=True)
class _Ready:
    """An action that has its log entry, and only needs saving."""

    seat: Seat
    written: Written
    rows: Rows
    entry: Entry
    seen: Preview


class Unconfirmed(Exception):
    """The action was not applied, because whoever sent it should see this first."""

    def __init__(self, preview: Preview) -> None:
        self.preview = preview


def _roll(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def _with_unused_id(connection: Connection, seat: Seat, stored: Stored, action: AddCharacter) -> AddCharacter:
    """An id is never used twice, as the log goes by it. A player cannot pick one, and so probe for another's."""
    id = action.character.id
    if (
        seat.is_gm
        and not find(stored.table.characters, id)
        and id not in tables.deleted_characters(connection, stored.id)
    ):
        return action
    return replace(action, character=replace(action.character, id=new_id()))


def _work_out(
    connection: Connection, seat: Seat, stored: Stored, action: Action, die: Callable[[int], int] | None
) -> _WorkedOut:
    table, undoes = stored.table, tuple[int, ...]()
    held = permissions.authorise(view_of(seat, stored), action)
    if isinstance(action, AddCharacter):
        action = _with_unused_id(connection, seat, stored, action)
    if isinstance(action, planning.Undo):
        plan = plan_for(connection, seat, stored, action)
        outcome = Outcome(plan.table, plan.steps, headlines=plan.headlines)
        undoes = tuple(entry.number for entry in plan.entries)
    elif isinstance(action, HandEdit):
        outcome = editing.outcome_of(action, table, seat)
    else:
        assert isinstance(action, Move)
        if isinstance(action, Dismiss):
            permissions.check_dismissal(seat, table.character(action.who), action.waiting)
        outcome = resolve(table, action, Context(new_id, die, seat.id, held, seat.name))
    whole = kept_up(outcome, Context(new_id))
    written = tables.written(stored, whole.table, restoring=bool(undoes), rolled=die is not None)
    if outcome.awaits_dice and action.subjects:
        check_room_for_dice(written.size)
    readable = Visibility(connection, seat, table, outcome.table).steps

    def as_seen(result: Outcome) -> Preview:
        steps, headlines = readable(result.steps) or _UNSEEN, readable(result.headlines)
        offers = {id: offer for id, offer in result.offers.items() if id not in held}
        return Preview(steps, offers, result.warning, result.table != table, headlines)

    foreseen = as_seen(outcome)
    seen = foreseen if whole is outcome else as_seen(whole)
    return _WorkedOut(whole, written, undoes, seen, _beforehand(foreseen) if held and outcome.gm_undoes else foreseen)


def _beforehand(seen: Preview) -> Preview:
    """G10: a player's preview never says how a foe would fare."""
    steps = tuple(step for step in seen.steps if step.rule != FARES)
    return replace(seen, steps=steps, changes_anything=True, headlines=())


def _as_it_stands(connection: Connection, seat: Seat) -> Seat:
    """A player's characters may have changed hands while the action waited for its turn to write."""
    now = seat if seat.is_gm else seats.with_id(connection, seat.id)
    if now is None:
        raise Unseated
    return now


def preview(host: Host, seat: Seat, action: Action) -> Preview:
    with host.database.reading() as connection:
        stored = tables.load(connection, host.book, seat.table_id)
        return _work_out(connection, seat, stored, action, die=None).foreseen


def _first_reply(connection: Connection, seat: Seat, stored: Stored, key: str) -> Done | None:
    first = entries.with_key(connection, stored.id, seat.id, key)
    if first is None:
        return None
    readable = Visibility(connection, seat, stored.table).steps
    steps, headlines = readable(first.steps) or _UNSEEN, readable(first.headlines)
    (link,) = entries.links(connection, stored.id, [first.number])
    look, may_undo = partial(view_of, seat, stored), permissions.may_undo(seat, first)
    return Done(first.number, steps, look, first.changes, link.takes_back, headlines, may_undo)


def already_done(host: Host, seat: Seat, key: str) -> Done | None:
    """What came of this idempotency key, for a form that can no longer build its action."""
    with host.database.reading() as connection:
        stored = tables.load(connection, host.book, seat.table_id)
        return _first_reply(connection, seat, stored, key) if key.isprintable() else None


def _checked(
    connection: Connection, seat: Seat, stored: Stored, action: Action, key: str | None, accept: Accept | None
) -> _Ready | None:
    """Every check that could turn the action back, made with no die cast. None if it now waits only for its dice."""
    worked = _work_out(connection, seat, stored, action, die=None)
    if accept and not accept(worked.foreseen):
        raise Unconfirmed(worked.foreseen)
    return None if worked.outcome.awaits_dice else _prepare(connection, seat, stored, action, key, worked)


def _rolled(connection: Connection, seat: Seat, stored: Stored, action: Action, key: str | None) -> _Ready:
    """Only under the write lock, so that whatever is rolled is what is saved."""
    return _prepare(connection, seat, stored, action, key, _work_out(connection, seat, stored, action, _roll))


def _prepare(
    connection: Connection, seat: Seat, stored: Stored, action: Action, key: str | None, worked: _WorkedOut
) -> _Ready:
    outcome = worked.outcome
    made = changes.between(stored.table, outcome.table)
    mentions = changes.characters_in(made).union(*(step.about for step in outcome.steps))
    if isinstance(action, AddCharacter) and not seat.is_gm:
        seat = replace(seat, plays=(*seat.plays, *mentions))
    entry = Entry(
        number=stored.revision + 1,
        at=time.time(),
        seat_id=seat.id,
        seat_name=seat.name,
        action=action.do,
        steps=for_the_log(outcome.steps, stored.table, outcome.table),
        changes=made,
        mentions=frozenset(mentions),
        acted_for=frozenset(mentions.intersection(seat.plays) | ({permissions.THE_GM} if outcome.gm_undoes else set())),
        undoes=worked.undoes,
        headlines=for_the_log(outcome.headlines, stored.table, outcome.table),
    )
    rows = entries.prepared(connection, stored.id, entry, key or None)
    return _Ready(seat, worked.written, rows, entry, worked.seen)


def _save(connection: Connection, seat: Seat, stored: Stored, ready: _Ready) -> Stored:
    if ready.seat.plays != seat.plays:
        seats.set_plays(connection, seat.id, ready.seat.plays)
    saved = tables.save(connection, stored, ready.written)
    entries.write(connection, ready.rows)
    return saved


def _done(ready: _Ready, saved: Stored, moment: Moment | None = None) -> Done:
    look, seen, entry = partial(view_of, ready.seat, saved), ready.seen, ready.entry
    takes_back, may_undo = ready.rows.link.takes_back, permissions.may_undo(ready.seat, entry)
    return Done(entry.number, seen.steps, look, entry.changes, takes_back, seen.headlines, may_undo, moment)


def perform(host: Host, seat: Seat, action: Action, key: str | None = None, accept: Accept | None = None) -> Done:
    """Apply an action once, however often its idempotency key comes. `accept` may turn the result down."""
    if key and (len(key) > MAX_KEY_LENGTH or not key.isprintable()):
        raise Refusal(f"An idempotency key is at most {MAX_KEY_LENGTH} printable characters.")
    # Worked out with no lock held, since SQLite has only one for all the tables.
    with host.database.reading() as connection:
        stored = tables.load(connection, host.book, seat.table_id)
        if key and (first := _first_reply(connection, seat, stored, key)):
            return first
        ready = _checked(connection, seat, stored, action, key, accept)
    new_session = ready is not None and ready.written.table.clock.session > stored.table.clock.session
    with host.changing(new_session) as (connection, notices):
        is_current = tables.lock_if_current(connection, stored)
        now = _as_it_stands(connection, seat)
        if not is_current or now != seat:
            stored = tables.load(connection, host.book, seat.table_id)
            if key and (first := _first_reply(connection, now, stored, key)):
                return first
            ready = _checked(connection, now, stored, action, key, accept)
        ready = ready or _rolled(connection, now, stored, action, key)
        saved = _save(connection, now, stored, ready)
        moment = moment_after(ready.entry, saved)
        notices.append(Notice(seat.table_id, "change", saved.revision, moment=moment))
        if ready.seat != now:
            notices.append(Notice(seat.table_id, "seats"))
    return _done(ready, saved, moment)


def perform_within(connection: Connection, seat: Seat, stored: Stored, action: Action, key: str | None = None) -> Done:
    """The same, inside a transaction whose owner announces the change."""
    ready = _checked(connection, seat, stored, action, key, None) or _rolled(connection, seat, stored, action, key)
    return _done(ready, _save(connection, seat, stored, ready))
