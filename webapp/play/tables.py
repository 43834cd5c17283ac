"""Opening, reading and closing a table."""

from dataclasses import dataclass

from webapp.play.host import Host
from webapp.play.hub import Notice
from webapp.play.permissions import require_gm
from webapp.play.sight import Sight, View, view_of
from webapp.rules.steps import Step
from webapp.rules.table import Table
from webapp.store import entries, seats, tables
from webapp.store.entries import Change
from webapp.store.seats import Seat

# A screen that is further behind than this is drawn afresh.
MAX_CATCH_UP = 20


@dataclass(frozen=True)
class News:
    view: View
    changes: list[Change] | None
    """For choosing what to draw again, and never shown. None is everything."""
    steps: tuple[Step, ...]


def create(host: Host, table: Table) -> tuple[Seat, str]:
    """The new table's GM seat, and its key."""
    new = tables.written_whole(table)
    with host.database.writing() as connection:
        seat = seats.add(connection, tables.create(connection, new), "GM", is_gm=True)
        return seat, seats.new_key(connection, seat.id)


def names(host: Host) -> dict[str, str]:
    """Every table's name by its id, for whoever can run commands on the host."""
    with host.database.reading() as connection:
        return tables.names(connection)


def look(host: Host, seat: Seat) -> View:
    with host.database.reading() as connection:
        return view_of(seat, tables.load(connection, seat.table_id))


def news_since(host: Host, seat: Seat, revision: int, told: int | None = None) -> News:
    """`told` is an entry whose steps the seat already has."""
    with host.database.reading() as connection:
        stored = tables.load(connection, seat.table_id)
        if not 0 <= stored.revision - revision <= MAX_CATCH_UP:
            return News(view_of(seat, stored), None, ())
        missed = entries.since(connection, stored.id, revision)[::-1]
        untold = [step for entry in missed if entry.number != told for step in entry.steps]
        steps = Sight(connection, seat, stored.table).steps(untold)
        return News(view_of(seat, stored), [change for entry in missed for change in entry.changes], steps)


def delete(host: Host, seat: Seat) -> None:
    require_gm(seat, "delete the table")
    with host.changing() as (connection, notices):
        tables.remove(connection, seat.table_id)
        notices.append(Notice(seat.table_id, "unseated"))
