"""What a server's process has used."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path


def processor_seconds(server):
    """From the clock that Linux keeps for each process, whose id is made of the process's."""
    return time.clock_gettime(~server.process.pid << 3 | 2)


def megabytes(pid):
    """The peak where the system keeps it, and otherwise what is in use now."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return int(subprocess.run(["ps", "-o", "rss=", "-p", str(pid)], capture_output=True).stdout or 0) / 1024
