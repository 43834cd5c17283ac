"""Writing to a console that may lack colours, or letters."""

import io
import os
import sys

import click
import segno


def tolerate_any_letter() -> None:
    """Output that goes to a file or a pipe on Windows is in a code page that lacks most of Unicode."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _has_colours() -> bool:
    """Windows' older console shows escape codes as they are. The newer terminals each set a variable."""
    return sys.platform != "win32" or any(name in os.environ for name in ("WT_SESSION", "TERM_PROGRAM"))


def print_qr_code(url: str) -> None:
    """Prints nothing where the blocks cannot be written."""
    drawn = io.StringIO()
    segno.make(url, micro=False).terminal(drawn, border=2, compact=True)
    try:
        drawn.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return
    for line in drawn.getvalue().splitlines():
        # The blocks are the light squares, so the colours are set for a terminal of any theme.
        click.echo(click.style(line, fg="bright_white", bg="black") if _has_colours() else line)
