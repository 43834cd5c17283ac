"""Opening, reading and closing a table."""

from dataclasses import dataclass

from sqlalchemy.exc import IntegrityError

from webapp import pace
from webapp.engine.headlines import Headline
from webapp.engine.steps import Step
from webapp.engine.table import Table
from webapp.play.host import Host
from webapp.play.hub import Notice
from webapp.play.news import changes_seen
from webapp.play.permissions import require_gm
from webapp.play.portraits.developing import rechecked
from webapp.play.seating import GM_NAME
from webapp.play.visibility import View, Visibility, view_of
from webapp.store import entries, portraits, seats, tables
from webapp.store.entries import Change, Entry
from webapp.store.portraits import Pictures
from webapp.store.seats import Seat

# A screen that is further behind than this is drawn afresh.
MAX_CATCH_UP = 20
MAX_CATCH_UP_BYTES = 512 * 1024


@dataclass(frozen=True)
class News:
    view: View
    changes: list[Change] | None
    """For choosing what to draw again, and never shown. None is everything."""
    steps: tuple[Step, ...]
    headlines: tuple[Headline, ...] = ()
    """The newest entry's first."""


def create(host: Host, table: Table, key: str | None = None, brought: Pictures | None = None) -> tuple[Seat, str]:
    """The new table's GM seat, and its key. Given the same key again, it makes no second table."""
    table, pictures = rechecked(table, brought or {})
    new = tables.written_whole(table)
    try:
        with host.database.writing() as connection:
            seat = seats.add(connection, tables.create(connection, new), GM_NAME, is_gm=True)
            portraits.add(connection, seat.table_id, pictures)
            return seat, seats.new_key(connection, seat.id, key=key)
    except IntegrityError:
        if key and (first := made_with(host, key)):
            return first, key
        raise


def made_with(host: Host, key: str) -> Seat | None:
    with host.database.reading() as connection:
        return seats.with_key(connection, key)


def name_of(host: Host, seat: Seat) -> str:
    with host.database.reading() as connection:
        return tables.name_of(connection, seat.table_id)


def names(host: Host) -> dict[str, str]:
    """Every table's name by its id, for whoever can run commands on the host."""
    with host.database.reading() as connection:
        return tables.names(connection)


def look(host: Host, seat: Seat) -> View:
    with host.database.reading() as connection:
        return view_of(seat, tables.load(connection, host.book, seat.table_id))


def news_since(host: Host, seat: Seat, revision: int, told: int | None = None) -> News:
    """`told` is an entry whose steps the seat already has."""
    with host.database.reading() as connection:
        stored = tables.load(connection, host.book, seat.table_id)
        if not 0 <= stored.revision - revision <= MAX_CATCH_UP:
            return News(view_of(seat, stored), None, ())
        missed: list[Entry] = []
        is_too_much = False
        for number in range(stored.revision, revision, -1):
            if is_too_much := sum(entry.size for entry in missed) > MAX_CATCH_UP_BYTES:
                break
            missed.insert(0, entries.numbered(connection, stored.id, number))
        untold = [entry for entry in missed if entry.number != told]
        readable = Visibility(connection, seat, stored.table).steps
        steps = readable([step for entry in untold for step in entry.steps])
        headlines = readable([headline for entry in reversed(untold) for headline in entry.headlines])
        view, made = view_of(seat, stored), [change for entry in missed for change in entry.changes]
        return News(view, None if is_too_much else changes_seen(view, stored, made), steps, headlines)


def delete(host: Host, seat: Seat) -> None:
    """Everyone is shut out at once. A long log then goes a little at a time, so that other tables can write."""
    require_gm(seat, "delete the table")
    with host.changing() as (connection, notices):
        tables.close(connection, seat.table_id)
        notices.append(Notice(seat.table_id, "unseated"))
        # With any whose deletion a crash cut short.
        closed = tables.closed(connection)
    for table_id in closed:
        gone = False
        while not gone:
            pace.current.get().step_aside()
            with host.database.writing() as connection:
                gone = tables.remove_some(connection, table_id)
