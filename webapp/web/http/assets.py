"""Static files, under names that change with their content so that browsers can keep them for good."""

import gzip
import hashlib
import mimetypes
from functools import cache

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

from webapp.resources import STATIC
from webapp.web.http.headers import takes_gzip

bp = Blueprint("assets", __name__)

_TEXT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@cache
def _files() -> dict[str, bytes]:
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in STATIC.rglob("*") if path.is_file()}


@cache
def _scripts() -> list[str]:
    return sorted(name for name in _files() if name.startswith("scripts/"))


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name])


@cache
def asset(name: str) -> str:
    """The scripts import each other by relative addresses, so they share one digest."""
    contents = b"".join(map(_files().__getitem__, _scripts() if name in _scripts() else [name]))
    return f"/static/{hashlib.sha256(contents).hexdigest()[:10]}/{name}"


def scripts() -> list[str]:
    return list(map(asset, _scripts()))


@bp.get("/static/<digest>/<path:name>")
def static_file(digest: str, name: str) -> ResponseReturnValue:
    if name not in _files() or asset(name) != request.path:
        abort(404)
    text_type = _TEXT_TYPES.get(name[name.rfind(".") :])
    response = Response(_files()[name], mimetype=text_type or mimetypes.guess_type(name)[0] or "text/plain")
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    response.vary.add("Accept-Encoding")
    if text_type and takes_gzip():
        response.set_data(_compressed(name))
        response.content_encoding = "gzip"
    return response


@bp.get("/manifest.webmanifest")
def manifest() -> ResponseReturnValue:
    icons = [
        {"src": asset("icon.svg"), "sizes": "any", "type": "image/svg+xml"},
        {"src": asset("icon.png"), "sizes": "512x512", "type": "image/png", "purpose": "any maskable"},
    ]
    colours = {"background_color": "#f7f2e7", "theme_color": "#f7f2e7"}
    # A home-screen app of its own would get an empty cookie jar on some phones, and so no seat.
    about = {"name": "Scarbook", "start_url": "/", "display": "minimal-ui", "icons": icons}
    return about | colours, {"Content-Type": "application/manifest+json"}
