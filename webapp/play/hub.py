"""Telling every open screen at a table that something has changed."""

import queue
from dataclasses import dataclass, field
from typing import Literal

from webapp.play.errors import TooMany
from webapp.store.seats import Seat

MAX_STREAMS_PER_SEAT = 32
MAX_BACKLOG = 1000


@dataclass(frozen=True)
class Notice:
    table_id: str
    kind: Literal["change", "seats", "presence", "unseated"]
    revision: int = 0
    seat_id: str | None = None
    """The one seat that it is for, if not for all."""


@dataclass(eq=False)
class Listener:
    seat: Seat
    notices: queue.SimpleQueue[Notice | None] = field(default_factory=queue.SimpleQueue)
    """None ends the stream."""


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}

    def _at(self, table_id: str) -> list[Listener]:
        return list(self._listeners.get(table_id, ()))

    def connected(self, table_id: str) -> set[str]:
        """The ids of the seats that have a screen open."""
        return {listener.seat.id for listener in self._at(table_id)}

    def listen(self, seat: Seat) -> Listener:
        streams = sum(listener.seat.id == seat.id for listener in self._at(seat.table_id))
        if streams >= MAX_STREAMS_PER_SEAT:
            raise TooMany(f"A seat can have at most {MAX_STREAMS_PER_SEAT} streams open.")
        if not streams and not seat.is_gm:
            self.announce(Notice(seat.table_id, "presence"))
        listener = Listener(seat)
        self._listeners.setdefault(seat.table_id, set()).add(listener)
        return listener

    def leave(self, listener: Listener) -> None:
        seat = listener.seat
        present = self._listeners.get(seat.table_id, set())
        if listener not in present:
            return
        present.remove(listener)
        listener.notices.put(None)
        if not present:
            del self._listeners[seat.table_id]
        elif not seat.is_gm and seat.id not in self.connected(seat.table_id):
            self.announce(Notice(seat.table_id, "presence"))

    def announce(self, notice: Notice) -> None:
        """Never waits: a listener that has fallen far behind is dropped, and catches up on reconnecting."""
        for listener in self._at(notice.table_id):
            if notice.seat_id not in (None, listener.seat.id):
                continue
            if notice.kind != "presence" or listener.seat.is_gm:
                listener.notices.put(notice)
            if notice.kind == "unseated" or listener.notices.qsize() > MAX_BACKLOG:
                self.leave(listener)
