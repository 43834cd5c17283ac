"""Telling every screen that is open on this process that something has changed at its table."""

import queue
import threading
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from webapp.play.errors import TooMany
from webapp.store.seats import Seat

if TYPE_CHECKING:
    from webapp.play.moments import Moment

MAX_STREAMS_PER_SEAT = 32
MAX_STREAMS_PER_TABLE = 320
MAX_BACKLOG = 1000


@dataclass(frozen=True)
class Notice:
    table_id: str
    kind: Literal["change", "seats", "presence", "unseated", "gap"]
    """After a `gap`, any notice may have been missed."""
    revision: int = 0
    seat_id: str | None = None
    """The one seat that it is for, if not for all."""
    moment: "Moment | None" = None
    """The change itself, which saves this process's screens reading it."""

    @property
    def bare(self) -> tuple[Any, ...]:
        """Its fields, without the moment."""
        return self.table_id, self.kind, self.revision, self.seat_id


@dataclass(eq=False)
class Listener:
    seat: Seat
    notices: queue.SimpleQueue[Notice | None] = field(default_factory=queue.SimpleQueue)
    """None ends the stream."""
    moments: dict[int, "Moment"] = field(default_factory=dict)
    """By the revision that each starts from. All who had the latest notice share them, until the last lets go."""
    takes_moments: bool = False
    """Only while it is sure to use them soon, since each holds a whole table."""


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self.came_or_went = threading.Event()

    def _at(self, table_id: str) -> list[Listener]:
        return list(self._listeners.get(table_id, ()))

    def listeners(self) -> list[Listener]:
        return [listener for table_id in list(self._listeners) for listener in self._at(table_id)]

    def connected(self, table_id: str) -> set[str]:
        """The ids of the seats that have a screen open."""
        return {listener.seat.id for listener in self._at(table_id)}

    def _came_or_went(self, seat: Seat) -> None:
        if not seat.is_gm:
            self.came_or_went.set()
            self.announce(Notice(seat.table_id, "presence"))

    def listen(self, seat: Seat) -> Listener:
        streams = sum(listener.seat.id == seat.id for listener in self._at(seat.table_id))
        if streams >= MAX_STREAMS_PER_SEAT:
            raise TooMany(f"A seat can have at most {MAX_STREAMS_PER_SEAT} streams open.")
        if len(self._at(seat.table_id)) >= MAX_STREAMS_PER_TABLE:
            raise TooMany(f"A table can have at most {MAX_STREAMS_PER_TABLE} streams open.")
        listener = Listener(seat)
        self._listeners.setdefault(seat.table_id, set()).add(listener)
        if not streams:
            self._came_or_went(seat)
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
        if seat.id not in self.connected(seat.table_id):
            self._came_or_went(seat)

    def announce(self, notice: Notice) -> None:
        """Never waits: a listener that has fallen far behind is dropped, and catches up on reconnecting."""
        moments = {notice.moment.since: notice.moment} if notice.moment else {}
        notice = Notice(*notice.bare)  # It may lie in a queue for long, and a moment holds a whole table.
        for listener in self._at(notice.table_id):
            if notice.seat_id not in (None, listener.seat.id):
                continue
            if notice.kind != "presence" or listener.seat.is_gm:
                listener.moments = moments if listener.takes_moments else {}
                listener.notices.put(notice)
            if notice.kind == "unseated" or listener.notices.qsize() > MAX_BACKLOG:
                self.leave(listener)

    def close(self) -> None:
        for listener in self.listeners():
            self.leave(listener)
