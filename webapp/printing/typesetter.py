"""A program that reads a document's JSON and writes its PDF. Its argument, in JSON, names the Typst files.

Given several lines, it has a process of its own lay out each, and joins their pages.
"""

import io
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

MAX_BYTES = 470 * 2**20
TOO_LARGE = 3


def _stop_when_too_large() -> None:
    """In case the document's size was misjudged. Windows does not say how much memory is in use."""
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


def _typeset(files: str, document: bytes) -> bytes:
    import typst

    # Typst documents this form of input, which its type stubs lack.
    sources: Any = {name: Path(path).read_bytes() for name, path in json.loads(files).items()}
    return typst.compile(sources, sys_inputs={"document": document.decode()}, format="pdf")


def _joined(files: str, documents: list[bytes]) -> bytes:
    from pypdf import PdfReader, PdfWriter

    whole, written = PdfWriter(), io.BytesIO()
    for document in documents:
        done = subprocess.run([sys.executable, "-P", __file__, files], input=document, stdout=subprocess.PIPE)
        if done.returncode:
            sys.exit(done.returncode)
        part = PdfReader(io.BytesIO(done.stdout))
        whole.append(part)
        whole.add_metadata(part.metadata or {})
    whole.write(written)
    return written.getvalue()


if __name__ == "__main__":
    # The game goes first on a busy machine. Windows has no `nice`.
    with suppress(AttributeError, OSError):
        os.nice(10)
    threading.Thread(target=_stop_when_too_large, daemon=True).start()
    lines = sys.stdin.buffer.readlines()
    sys.stdout.buffer.write(_typeset(sys.argv[1], lines[0]) if len(lines) == 1 else _joined(sys.argv[1], lines))
