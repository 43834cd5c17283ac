"""The log, as one seat may read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice

from sqlalchemy import Connection

from webapp.play import permissions, undo
from webapp.play.host import Host
from webapp.play.sight import Sight
from webapp.rules.refusal import no_such_character
from webapp.rules.steps import Step
from webapp.rules.values import find
from webapp.store import entries, tables
from webapp.store.entries import MAX_NUMBER, Entry
from webapp.store.seats import Seat

PAGE = 50


@dataclass(frozen=True)
class Line:
    entry: int
    at: datetime
    by: str
    action: str
    steps: tuple[Step, ...]
    undone: bool
    may_undo: bool


def _older(connection: Connection, table_id: str, before: int, batch: int, about: str | None) -> Iterator[Entry]:
    while page := entries.page(connection, table_id, before, batch, about):
        yield from page
        # A seat that needs a second batch is reading past what is hidden from it, so take more at a time.
        before, batch = page[-1].number, min(4 * batch, 2000)


def _speaks_of(steps: tuple[Step, ...], about: str | None) -> bool:
    return any(about is None or about in step.reveals or about in step.names for step in steps)


def require_known(host: Host, seat: Seat, id: str) -> None:
    """Refuse an id unless the seat knows of that character, at the table or deleted from it."""
    with host.database.reading() as connection:
        table = tables.load(connection, seat.table_id).table
        exists = find(table.characters, id) or id in tables.deleted_characters(connection, seat.table_id)
        if not (exists and Sight(connection, seat, table).knows_of([id])):
            raise no_such_character(id)


def read(host: Host, seat: Seat, before: int | None = None, about: str | None = None, most: int = PAGE) -> list[Line]:
    """Newest first. An entry with no step that the seat may read is left out."""
    with host.database.reading() as connection:
        states = () if seat.is_gm else (tables.load(connection, seat.table_id).table,)
        sight = Sight(connection, seat, *states)
        older = _older(
            connection, seat.table_id, MAX_NUMBER if before is None else min(before, MAX_NUMBER), most, about
        )
        readable = ((entry, sight.steps(entry.steps)) for entry in older)
        found = list(islice(((entry, steps) for entry, steps in readable if _speaks_of(steps, about)), most))
        undone = undo.undone(entries.undos_since(connection, seat.table_id, found[-1][0].number) if found else ())
    return [
        Line(
            entry.number,
            datetime.fromtimestamp(entry.at, UTC),
            entry.seat_name,
            entry.action,
            steps,
            entry.number in undone,
            permissions.may_undo(seat, entry),
        )
        for entry, steps in found
    ]
