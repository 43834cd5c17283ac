"""G7: which entries stand undone."""

from collections.abc import Sequence

from sqlalchemy import Connection

from webapp.store import entries, topics
from webapp.store.entries import Link


class Marks:
    """Answers for the entries after `after`, as the log stood at `revision`."""

    def __init__(self, table_id: str, after: int, revision: int) -> None:
        self._table_id, self._after, self._before = table_id, after, revision + 1
        self._followed: set[int] = set()
        self._undone_undos: set[int] = set()

    def undone(self, connection: Connection, links: Sequence[Link]) -> set[int]:
        undos = [link for link in links if link.undoes]
        self._follow(connection, {min(link.effects) for link in undos} - self._followed)
        actions = self._undone_actions(connection, [link.number for link in links if not link.undoes])
        return actions | {link.number for link in undos if link.number in self._undone_undos}

    def _undone_actions(self, connection: Connection, numbers: list[int]) -> set[int]:
        """The last undo to take an action back or to redo it has the last word."""
        turns = {number: (topics.turned(number, -1), topics.turned(number, 1)) for number in numbers}
        last = topics.latest(connection, self._table_id, [t for pair in turns.values() for t in pair], self._before)
        return {number for number, (off, on) in turns.items() if last.get(off, 0) > last.get(on, 0)}

    def _follow(self, connection: Connection, actions: set[int]) -> None:
        """Go through the undos that concern these actions, newest first. An undone undo undoes nothing."""
        self._followed |= actions
        among = [topics.turned(number, effect) for number in actions for effect in (-1, 0, 1)]
        for numbers in topics.batches(connection, self._table_id, among, self._after, self._before, newest_first=True):
            for link in entries.links(connection, self._table_id, numbers):
                if link.number not in self._undone_undos:
                    self._undone_undos.update(link.undoes)
