"""Opening, reading and closing a table."""

from sqlalchemy.exc import IntegrityError

from webapp import pace
from webapp.engine.table import Table
from webapp.play.host import Host
from webapp.play.hub import Notice
from webapp.play.permissions import require_gm
from webapp.play.portraits.developing import rechecked
from webapp.play.seating import GM_NAME
from webapp.play.visibility import View, view_of
from webapp.store import portraits, seats, tables
from webapp.store.portraits import Pictures
from webapp.store.seats import Seat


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
