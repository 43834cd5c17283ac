"""A program that reads a document's JSON and writes its PDF. Its argument, in JSON, names the Typst files.

Given several lines, it has a process of its own lay out each, and joins their pages.
"""

import io
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from webapp import resources, worker

_FONTS = resources.STATIC / "vendor" / "alegreya"


def _typeset(files: str, document: bytes) -> bytes:
    import typst

    # Typst documents this form of input, which its type stubs lack.
    sources: Any = {name: Path(path).read_bytes() for name, path in json.loads(files).items()}
    return typst.compile(sources, font_paths=[_FONTS], sys_inputs={"document": document.decode()}, format="pdf")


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
    worker.begin()
    lines = sys.stdin.buffer.readlines()
    sys.stdout.buffer.write(_typeset(sys.argv[1], lines[0]) if len(lines) == 1 else _joined(sys.argv[1], lines))
