"""What a short-lived process does before its one job: it gives way to the game, and bounds its own memory."""

import os
import sys
import threading
import time
from contextlib import suppress

MAX_BYTES = 470 * 2**20
TOO_LARGE = 3
"""Its exit status, if it needed more."""


def _stop_when_too_large() -> None:
    """In case the job's size was misjudged. Windows does not say how much memory is in use."""
    if sys.platform == "win32":
        return
    import resource

    def peak() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)

    # Linux starts the count at the peak of the process that started this one.
    limit = max(MAX_BYTES, peak() + 2**20)
    while peak() <= limit:
        time.sleep(0.02)
    os._exit(TOO_LARGE)


def begin() -> None:
    with suppress(AttributeError, OSError):  # Windows has no `nice`.
        os.nice(10)
    threading.Thread(target=_stop_when_too_large, daemon=True).start()
