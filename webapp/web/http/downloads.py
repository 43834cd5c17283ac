"""A reply that the browser saves, under a name made from someone's text."""

import unicodedata
from collections.abc import Iterator
from itertools import accumulate
from urllib.parse import quote

from flask import Response

FALLBACK_NAME = "Scarbook"
# File systems allow 255 bytes. This leaves room for the extension and a browser's " (2)".
MAX_NAME_BYTES = 150

_FORBIDDEN = frozenset('/\\:*?"<>|%;')
_JOINERS = "\u200c\u200d"  # Invisible, but Persian words and many emoji need them.
_WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {port + digit for port in ("com", "lpt") for digit in "0123456789"}


def _is_allowed(letter: str) -> bool:
    unprintable = unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter not in _JOINERS
    return not unprintable and letter not in _FORBIDDEN


def _stem(name: str) -> str:
    spaced = "".join(letter if _is_allowed(letter) else " " for letter in unicodedata.normalize("NFC", name))
    tidy = " ".join(spaced.split()).lstrip(". -")
    fitting = sum(size <= MAX_NAME_BYTES for size in accumulate(len(letter.encode()) for letter in tidy))
    stem = tidy[:fitting].rstrip(". -") or FALLBACK_NAME
    return f"{FALLBACK_NAME} {stem}" if stem.partition(".")[0].strip().lower() in _WINDOWS_DEVICES else stem


def download(data: bytes | Iterator[bytes], name: str, extension: str, mimetype: str, inline: bool = False) -> Response:
    """`extension` has no dot. `inline` lets the browser show the file first."""
    stem = _stem(name)
    # Clients that do not read RFC 6266's `filename*` get the nearest name in ASCII.
    plain = _stem(unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode())
    disposition = f'{"inline" if inline else "attachment"}; filename="{plain}.{extension}"'
    if plain != stem:
        disposition += f"; filename*=UTF-8''{quote(f'{stem}.{extension}', safe='')}"
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return Response(data, mimetype=mimetype, headers=headers)
