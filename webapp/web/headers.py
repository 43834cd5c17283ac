"""What every reply gets: its security and caching headers, and compression."""

import gzip

from flask import Flask, Response, request

# Smaller replies fit a packet or two as they are.
_WORTH_COMPRESSING = 4096
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


def takes_gzip() -> bool:
    return bool(request.accept_encodings["gzip"])


def _finish(response: Response) -> Response:
    headers = response.headers
    headers.add("X-Content-Type-Options", "nosniff")
    headers.setdefault("Cache-Control", "no-store")
    if response.mimetype == "text/html":
        headers.add("Content-Security-Policy", _POLICY)
        headers.add("Referrer-Policy", "same-origin")
        if (response.content_length or 0) > _WORTH_COMPRESSING and takes_gzip():
            response.set_data(gzip.compress(response.get_data(), compresslevel=3))
            headers.add("Content-Encoding", "gzip")
    return response


def register(app: Flask) -> None:
    app.after_request(_finish)
