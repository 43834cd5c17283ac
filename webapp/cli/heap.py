"""Giving memory back to the system after a heavy request, so that one peak does not stand on the last."""

import ctypes
import gc
import mmap
import sys
from contextlib import suppress
from pathlib import Path

from webapp.cache import forget_everything

TIGHT_BYTES = 150 * 2**20
SHORT_BYTES = 190 * 2**20

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def _in_use() -> int:
    """Nothing, on a system that does not say."""
    with suppress(OSError):
        return int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE
    return 0


def is_short() -> bool:
    return _in_use() > SHORT_BYTES


def give_back(thoroughly: bool) -> None:
    if thoroughly:
        # Cached sheets lie among what has been freed, and keep Python from returning it.
        if _in_use() > TIGHT_BYTES:
            forget_everything()
        gc.collect()  # Forms and templates hold a table in cycles.
    if _trim:
        _trim(0)
