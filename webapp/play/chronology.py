"""Where each entry stands on the table's clock.

Only the actions in force count, so what followed a move that was undone belongs to the scene before it. A value is read
from the next change to it, or else from the table. A scene thus has the last title that it was given, and an entry
need store nothing for this.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from typing import Any

from sqlalchemy import Connection

from webapp.engine.table import Clock, Titles
from webapp.play.host import Host
from webapp.play.undo.marks import Marks
from webapp.play.visibility import View
from webapp.store import entries, topics

MOST_SESSION_CHANGES = 2000
_UNITS = ("chapter", "session", "scene")
_AT_A_TIME = 10

Path = tuple[str, ...]


@dataclass(frozen=True)
class _Tick:
    """A change to one of the clock's values."""

    entry: int
    before: Any


class Chronology:
    """For the log as it stood at `revision`, when the table had this clock."""

    def __init__(self, connection: Connection, table_id: str, clock: Clock, revision: int) -> None:
        self._connection, self._table_id, self._clock, self._end = connection, table_id, clock, revision + 1
        self._marks = Marks(table_id, 0, revision)
        self._known: dict[Path, tuple[int, _Tick]] = {}

    def in_force(self, numbers: list[int]) -> list[int]:
        """Those of these entries that are neither undos nor undone."""
        actions = [link for link in entries.links(self._connection, self._table_id, numbers) if not link.undoes]
        undone = self._marks.undone(self._connection, actions)
        return [link.number for link in actions if link.number not in undone]

    def _ticks(self, path: Path, after: int, newest_first: bool = False) -> Iterator[_Tick]:
        whole = ["clock", *path]
        # An entry that changes very many values is filed under what holds them.
        among = {topics.value(whole), topics.value(whole[:2])}
        for numbers in topics.batches(self._connection, self._table_id, among, after, self._end, newest_first):
            for start in range(0, len(numbers), _AT_A_TIME):
                for number in self.in_force(numbers[start : start + _AT_A_TIME]):
                    for _, changes in entries.outlines(self._connection, self._table_id, [number]):
                        yield from (_Tick(number, each["before"]) for each in changes if each["path"] == whole)

    def _next(self, path: Path, after: int) -> _Tick:
        asked, tick = self._known.get(path, (0, None))
        if not (tick and asked <= after < tick.entry):
            tick = next(self._ticks(path, after), None) or _Tick(self._end, reduce(getattr, path, self._clock))
            self._known[path] = after, tick
        return tick

    def clock_at(self, entry: int) -> Clock:
        """As the entry left it. Asking for the oldest entry first saves work."""
        ends = {unit: self._next((unit,), entry) for unit in _UNITS}
        titles = {unit: self._next(("titles", unit), end.entry - 1).before for unit, end in ends.items()}
        return Clock(**{unit: end.before for unit, end in ends.items()}, titles=Titles(**titles))

    def stretches_of(self, session: int) -> list[range]:
        """The entries of a session, oldest first. A clock that was set back by hand has been in it more than once."""
        found, end, number = [], self._end, self._clock.session
        ticks = self._ticks(("session",), 0, newest_first=True)
        for tick in islice(ticks, MOST_SESSION_CHANGES):
            if number == session:
                found.append(range(tick.entry, end))
            end, number = tick.entry, tick.before
        if number == session and next(ticks, None) is None:
            found.append(range(1, end))
        return found[::-1]

    def has_reached(self, session: int) -> bool:
        return 0 < session <= self._clock.session or bool(self.stretches_of(session))


def clocks_at(host: Host, view: View, numbers: Iterable[int]) -> dict[int, Clock]:
    with host.database.reading() as connection:
        chronology = Chronology(connection, view.seat.table_id, view.table.clock, view.revision)
        return {number: chronology.clock_at(number) for number in sorted(numbers)}
