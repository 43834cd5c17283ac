"""What a request may tell the server that shares the processor between requests.

Most code needs none of this: the server interrupts whatever runs long. Under any other server it all does nothing.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from functools import lru_cache
from threading import Lock
from typing import TypeVar

T = TypeVar("T")


class Pace:
    def seated(self, table_id: str, key: str) -> None:
        """This key opens a seat, so its later requests take their turns as that table's."""

    def heavy(self) -> None:
        """Call it before taking much memory. It waits until few enough other requests are doing so."""

    def step_aside(self) -> None:
        """Call it holding little memory, before a long wait or between chores. The table's next request can start."""

    def holding_up_others(self) -> AbstractContextManager[None]:
        """Around a lock that every table needs. Its holder is never put to wait behind heavy requests."""
        return nullcontext()

    def in_thread(self, work: Callable[[], None]) -> None:
        """For a long call that cannot be interrupted, and that shares nothing with other requests."""
        work()


current = ContextVar("pace", default=Pace())  # noqa: B039 - it has no state


def once(make: Callable[..., T]) -> Callable[..., T]:
    """A cache for slow work that every request needs. Those that come meanwhile wait, and do not repeat it."""
    made, lock = lru_cache(maxsize=8)(make), Lock()

    @lru_cache(maxsize=8)
    def get(*key: object) -> T:
        with lock:
            return made(*key)

    return get
