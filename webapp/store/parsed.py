"""Stored text, read into records through a cache that is bounded in bytes.

Records are immutable, so the same text can always give the same one.
"""

import sys
from collections import OrderedDict
from threading import Lock
from typing import Any

from webapp.engine.values import T
from webapp.store.documents import from_stored_text

CACHE_BYTES = 24 * 2**20
# What a value costs in a record, beyond its letters.
_VALUE_BYTES = 32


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
            self._keep((kind, text), record, 2 * sys.getsizeof(text) + _VALUE_BYTES * text.count(","))
        return record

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
parsed, forget = _cache.read, _cache.forget
