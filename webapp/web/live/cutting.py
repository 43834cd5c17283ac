"""A section's text, cut where other sections stand in it, and where an element may be sent by itself."""

import re
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from markupsafe import Markup

# No user's text can look like these, since it is escaped.
_MARKS = re.compile(rb'<!--section (\d+)-->|<!--apart-->(\s*<[^>]*? id="([^"]*)".*?)<!--/apart-->', re.DOTALL)

Name = tuple[str, ...]
"""A section's name, and then its subject."""


class Plan(NamedTuple):
    """Enough to tell whether a section differs from what a screen shows."""

    digest: int
    inner: tuple[Name | int, ...]
    """Each section inside it, or the digest of an element that is set apart."""


class Text(NamedTuple):
    around: tuple[bytes, ...]
    """What stands before, between and after those inside it."""
    inner: tuple[Name | bytes, ...]


def place_for(number: int) -> Markup:
    return Markup(f"<!--section {number}-->")


def apart(element: str) -> Markup:
    return Markup(f"<!--apart-->{element}<!--/apart-->")


def _digest(text: bytes) -> int:
    return int.from_bytes(blake2b(text, digest_size=7).digest())


def cut_up(html: bytes, called: Sequence[Name]) -> tuple[Plan, Text]:
    """`called` has the section for each numbered place."""
    if b"<!--" not in html:
        return Plan(_digest(html), ()), Text((html,), ())
    pieces = _MARKS.split(html)
    around = tuple(pieces[::4])
    inner = tuple([called[int(n)] if n else element for n, element in zip(pieces[1::4], pieces[2::4], strict=True)])
    names = repr([id or each for id, each in zip(pieces[3::4], inner, strict=True)]).encode()
    planned = tuple([_digest(each) if isinstance(each, bytes) else each for each in inner])
    return Plan(_digest(b"\0".join((*around, names))), planned), Text(around, inner)
