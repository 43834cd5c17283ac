"""A program that reads a document's JSON and writes its PDF. Its argument is the template."""

import os
import sys
from contextlib import suppress

import typst

if __name__ == "__main__":
    # The game goes first on a busy machine. Windows has no `nice`.
    with suppress(AttributeError, OSError):
        os.nice(10)
    pdf = typst.compile(sys.argv[1], sys_inputs={"document": sys.stdin.read()}, format="pdf")
    sys.stdout.buffer.write(pdf)
