"""Stored text, read into records through a cache that is bounded in bytes.

Records are immutable, so the same text can always give the same one.
"""

import sys
from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Any

from webapp.engine.values import T
from webapp.store.documents import from_stored_text

CACHE_BYTES = 24 * 2**20
# What a value costs in a record, beyond its letters.
_VALUE_BYTES = 32


def weight_of(text: str) -> int:
    return 2 * sys.getsizeof(text) + _VALUE_BYTES * text.count(",")


class Parsed:
    def __init__(self, limit: int) -> None:
        self._limit, self._held = limit, 0
        self._records: OrderedDict[tuple[type, str], tuple[Any, int]] = OrderedDict()
        self._lock = Lock()

    def read(self, kind: type[T], text: str) -> T:
        record: T
        try:
            self._records.move_to_end((kind, text))
            record, _ = self._records[kind, text]
        except KeyError:
            record = from_stored_text(kind, text)
            self._keep((kind, text), record, weight_of(text))
        return record

    def remembered(self, key: tuple[type, str], read: Callable[[], T], weigh: Callable[[T], int]) -> T:
        """For several records together. The key's text must stand for all of theirs."""
        found: T
        try:
            self._records.move_to_end(key)
            found, _ = self._records[key]
        except KeyError:
            found = read()
            self._keep(key, found, weigh(found))
        return found

    def _keep(self, key: tuple[type, str], record: object, weight: int) -> None:
        # Nobody waits for the lock: a record that is not kept is only read again.
        if weight > self._limit or not self._lock.acquire(blocking=False):
            return
        try:
            if key not in self._records:
                self._records[key] = record, weight
                self._held += weight
            while self._held > self._limit:
                self._held -= self._records.popitem(last=False)[1][1]
        finally:
            self._lock.release()

    def forget(self) -> None:
        if self._lock.acquire(blocking=False):
            self._records.clear()
            self._held = 0
            self._lock.release()


_cache = Parsed(CACHE_BYTES)
parsed, remembered, forget = _cache.read, _cache.remembered, _cache.forget
