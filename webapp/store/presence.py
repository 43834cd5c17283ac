"""On PostgreSQL: which seats each server process has connected."""

from sqlalchemy import Connection, column, delete, insert, select, table, tuple_

from webapp.store.models import presence

# A process counts for as long as it holds a connection by its name, so one that is killed leaves nobody connected.
_RUNNING = select(table("pg_stat_activity", column("application_name")).c.application_name)
_SEAT = (presence.c.table_id, presence.c.seat_id)


def elsewhere(connection: Connection, process: str, table_id: str) -> set[str]:
    others = select(presence.c.seat_id).filter_by(table_id=table_id).where(presence.c.process != process)
    return set(connection.scalars(others))


def publish(connection: Connection, process: str, here: set[tuple[str, str]]) -> set[str]:
    """Make the rows say that these (table, seat) pairs are at this process. Returns the tables that this changes."""
    mine = presence.c.process == process
    stored = {(table_id, seat_id) for table_id, seat_id in connection.execute(select(*_SEAT).where(mine))}
    if left := stored - here:
        connection.execute(delete(presence).where(mine, tuple_(*_SEAT).in_(left)))
    if arrived := here - stored:
        connection.execute(insert(presence), [{"process": process, "table_id": t, "seat_id": s} for t, s in arrived])
    return {table_id for table_id, _ in left | arrived}


def forget_the_stopped(connection: Connection) -> set[str]:
    """Returns the tables that this changes."""
    stopped = ~_RUNNING.where(column("application_name") == presence.c.process).exists()
    return set(connection.scalars(delete(presence).where(stopped).returning(presence.c.table_id)))
