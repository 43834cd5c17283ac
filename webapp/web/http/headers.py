"""What every reply gets: its security and caching headers, and compression."""

import zlib

from flask import Flask, Response, request

# Smaller replies fit a packet or two as they are.
_WORTH_COMPRESSING = 4096
_PIECE = 256 * 1024
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


def takes_gzip() -> bool:
    return bool(request.accept_encodings["gzip"])


def _loads_a_screen() -> bool:
    """A whole page is worth more effort than the reply to a tap."""
    return "HX-Request" not in request.headers


def _compressed(data: bytes) -> bytes:
    """In pieces, since a call into zlib cannot be interrupted."""
    level = 6 if _loads_a_screen() and len(data) <= _PIECE else 3
    packer, whole = zlib.compressobj(level=level, wbits=16 + zlib.MAX_WBITS), memoryview(data)
    pieces = [packer.compress(whole[start : start + _PIECE]) for start in range(0, len(data), _PIECE)]
    return b"".join([*pieces, packer.flush()])


def _finish(response: Response) -> Response:
    headers = response.headers
    headers.add("X-Content-Type-Options", "nosniff")
    headers.setdefault("Cache-Control", "no-store")
    if response.mimetype == "text/html":
        headers.add("Content-Security-Policy", _POLICY)
        headers.add("Referrer-Policy", "same-origin")
        least = _WORTH_COMPRESSING // 4 if _loads_a_screen() else _WORTH_COMPRESSING
        if (response.content_length or 0) > least and takes_gzip():
            response.set_data(_compressed(response.get_data()))
            headers.add("Content-Encoding", "gzip")
    return response


def register(app: Flask) -> None:
    app.after_request(_finish)
