"""Stored text, read into records through a cache.

Records are immutable, so the same text can always give the same one.
"""

import sys
from collections.abc import Callable
from typing import Any

from webapp.cache import Cache
from webapp.engine.values import T
from webapp.store.documents import from_stored_text

CACHE_BYTES = 22 * 2**20
# What a value costs in a record, beyond its letters.
_VALUE_BYTES = 32

_records: Cache[Any] = Cache(CACHE_BYTES)


def weight_of(text: str) -> int:
    return 2 * sys.getsizeof(text) + _VALUE_BYTES * text.count(",")


def parsed(kind: type[T], text: str) -> T:
    record: T | None = _records.get((kind, text))
    if record is None:
        record = from_stored_text(kind, text)
        _records.put((kind, text), record, weight_of(text))
    return record


def remembered(key: tuple[type, str], read: Callable[[], T], weigh: Callable[[T], int]) -> T:
    """For several records together. The key's text must stand for all of theirs."""
    found: T | None = _records.get(key)
    if found is None:
        found = read()
        _records.put(key, found, weigh(found))
    return found
