"""A cache that is bounded in bytes, and forgets what was used least recently."""

from collections import OrderedDict
from threading import Lock
from typing import Any, Generic, TypeVar
from weakref import WeakSet

T = TypeVar("T")

_all: "WeakSet[Cache[Any]]" = WeakSet()


class Cache(Generic[T]):
    """A request may be interrupted anywhere, so nobody waits for the lock: what is not kept is only made again."""

    def __init__(self, limit: int) -> None:
        self._limit, self._held = limit, 0
        self._values: OrderedDict[object, tuple[T, int]] = OrderedDict()
        self._lock = Lock()
        _all.add(self)

    def get(self, key: tuple[object, ...]) -> T | None:
        try:
            self._values.move_to_end(key)
            return self._values[key][0]
        except KeyError:
            return None

    def put(self, key: tuple[object, ...], value: T, weight: int) -> None:
        if weight > self._limit or not self._lock.acquire(blocking=False):
            return
        try:
            self._held += weight - self._values.pop(key, (None, 0))[1]
            self._values[key] = value, weight
            while self._held > self._limit:
                self._held -= self._values.popitem(last=False)[1][1]
        finally:
            self._lock.release()

    def clear(self) -> None:
        if self._lock.acquire(blocking=False):
            self._values.clear()
            self._held = 0
            self._lock.release()


def forget_everything() -> None:
    for cache in list(_all):
        cache.clear()
