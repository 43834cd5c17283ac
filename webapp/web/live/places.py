"""Which screen a request or a stream is for."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from flask import request

_ADDRESS = re.compile(r"[^?#]*?/t/[^/?#]+/?([a-z]*)/?([^/?#]*)[^?#]*\??([^#]*)")


class Place(NamedTuple):
    screen: str
    """Empty for one that is not at this table."""
    subject: str = ""
    """A character or a session, if the screen has one."""
    query: str = ""

    def argument(self, name: str) -> str:
        return next((value for key, value in parse_qsl(self.query) if key == name), "")


def place_at(address: str) -> Place:
    found = _ADDRESS.match(address)
    return Place(found[1] or "dashboard", unquote(found[2]), found[3]) if found else Place("")


def open_place() -> Place:
    """The screen that this request came from."""
    return place_at(request.headers.get("HX-Current-URL", ""))
