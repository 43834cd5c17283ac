"""Taking turns at a job that needs a process of its own, and so much of the machine's memory.

The standard library's locks and pipes yield to other requests once gevent has patched them.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import BoundedSemaphore, Lock

from webapp import pace
from webapp.play.errors import TooMany


@dataclass
class _Line:
    turn: Lock = field(default_factory=Lock)
    asked: Counter[str] = field(default_factory=Counter)


class Queue:
    """A table's jobs run one after another, so the tables take turns and one cannot keep the others out."""

    def __init__(self, jobs: str, at_once: int, for_a_seat: int) -> None:
        self._running = BoundedSemaphore(at_once)
        self._jobs, self._for_a_seat = jobs, for_a_seat
        self._lines: dict[str, _Line] = {}
        self._counting = Lock()

    @contextmanager
    def turn(self, table_id: str, seat_id: str) -> Iterator[None]:
        with self._counting:
            line = self._lines.setdefault(table_id, _Line())
            line.asked[seat_id] += 1
            is_too_many = line.asked[seat_id] > self._for_a_seat
        try:
            if is_too_many:
                raise TooMany(
                    f"Too many {self._jobs}: a seat can wait for {self._for_a_seat} at a time. Try again in a moment."
                )
            pace.current.get().step_aside()
            with line.turn, self._running:
                yield
        finally:
            with self._counting:
                line.asked[seat_id] -= 1
                if not line.asked.total():
                    del self._lines[table_id]
