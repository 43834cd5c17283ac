"""Undoing what web pages, word processors and phones do to a stat block."""

import re
import unicodedata

from webapp.rules.refusal import Refusal

MAX_LINE = 3000
INVISIBLE = "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2068\u2069\ufeff"

_DROPPED = dict.fromkeys(map(ord, INVISIBLE))
_LOOK_ALIKES = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-") | dict.fromkeys(map(ord, "⁄∕"), "/")
_BULLET = re.compile(rf"[{INVISIBLE} ]*([•◦▪·] ?|([*–—-]|[0-9]{{1,2}}[.)]) )?")


def visible(text: str) -> str:
    return " ".join(text.translate(_DROPPED).split())


def plain(text: str) -> str:
    """With the digits, dashes and slashes of a plain keyboard."""
    text = unicodedata.normalize("NFKC", visible(text)).translate(_LOOK_ALIKES)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def lines_of(text: str) -> list[str]:
    """The lines that hold something, without list bullets. One that was broken at a slash is joined again."""
    lines: list[str] = []
    for written in text.splitlines():
        line = " ".join(written.split())
        if lines and (lines[-1].endswith("/") or line.startswith("/")):
            lines[-1] += line
        elif visible(line := _BULLET.sub("", line, count=1)):
            lines.append(line)
    if any(len(line) > MAX_LINE for line in lines):
        raise Refusal(f"A line of a stat block can have at most {MAX_LINE} characters.", "T11")
    return lines
