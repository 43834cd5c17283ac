"""Reading a request's head, and telling whose it is before any work is done for it."""

import re
from typing import IO

from webapp.web.http.access import COOKIE_PREFIX

MAX_HEAD_BYTES = 32 * 1024
MAX_HEADERS = 99
_REMEMBERED_KEYS = 8192

_TABLE = re.compile(r"\S+ /(?:t|api/tables)/([\w-]{1,64})")
_BEARER = re.compile(r"^authorization: *bearer +([\w-]{1,64})", re.IGNORECASE | re.MULTILINE)
_FORWARDED = re.compile(r"^x-forwarded-for:(.*)", re.IGNORECASE | re.MULTILINE)


class HeadTooLarge(Exception):
    pass


def read_headers(source: IO[bytes]) -> bytes:
    headers = b""
    for _ in range(MAX_HEADERS + 1):
        line = source.readline(MAX_HEAD_BYTES + 1 - len(headers))
        headers += line
        if len(headers) > MAX_HEAD_BYTES:
            break
        if line in (b"\r\n", b"\n"):
            return headers
        if not line:
            raise ConnectionAbortedError("The client left before its request was whole.")
    raise HeadTooLarge


class Parties:
    """A request is a table's only with a key that has opened a seat there, so a stranger cannot crowd its lanes."""

    def __init__(self, proxies: int) -> None:
        self._proxies = proxies
        self._seated: dict[tuple[str, str], None] = {}

    def note_seat(self, table_id: str, key: str) -> tuple[str, ...]:
        self._seated.pop((table_id, key), None)
        self._seated[table_id, key] = None
        if len(self._seated) > _REMEMBERED_KEYS:
            self._seated.pop(next(iter(self._seated)), None)
        return ("table", table_id)

    def of(self, request_line: str, headers: str, address: str) -> tuple[str, ...]:
        if self._proxies:
            hops = ",".join(_FORWARDED.findall(headers)).split(",")
            address = hops[-self._proxies :][0].strip()[:64] or address
        if not (table := _TABLE.match(request_line)):
            return ("visitor", address)
        if request_line.startswith("/api/", request_line.index(" ") + 1):
            key = found[1] if (found := _BEARER.search(headers)) else ""
        else:
            key = re.split(r"[;\s]", headers.partition(f"{COOKIE_PREFIX}{table[1]}=")[2], maxsplit=1)[0]
        return ("table", table[1]) if (table[1], key) in self._seated else ("unchecked", address)
