"""Static files, under names that change with their content so that browsers can keep them for good."""

import gzip
import hashlib
import mimetypes
import re
from functools import cache, lru_cache
from pathlib import Path

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp import pace
from webapp.engine.book import Rulebook
from webapp.engine.game import Game
from webapp.resources import STATIC
from webapp.web.http.access import host
from webapp.web.http.headers import takes_gzip
from webapp.web.http.packing import bare_script, bare_styles, joined_modules

bp = Blueprint("assets", __name__)

_TEXT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
mimetypes.add_type("font/woff2", ".woff2")
_IMPORT = re.compile(rb'@import "(.+)" layer\((\w+)\);')
_ADDRESS = re.compile(rb'url\("\.\./(.+?)"\)')
_ICONS = "vendor/lucide/"
# frame.css holds a screen back until its own stylesheet has come, and this lets it show.
_STYLED = b"#page > link ~ main { animation: none; }"


def _layer(name: bytes, styles: bytes) -> bytes:
    return b"@layer %b {\n%b}" % (name, styles)


def _sprite(files: dict[str, bytes]) -> bytes:
    """Every vendored icon as a symbol in one file. Its stroke comes from the styles."""
    icons = {name.removeprefix(_ICONS)[:-4]: data for name, data in files.items() if re.match(f"{_ICONS}.+svg", name)}
    shapes = {name: re.findall(rb"<\w+ [^<>]+/>", data) for name, data in sorted(icons.items())}
    symbols = (
        b'<symbol id="%b" viewBox="0 0 24 24">%b</symbol>' % (k.encode(), b"".join(v)) for k, v in shapes.items()
    )
    return b'<svg xmlns="http://www.w3.org/2000/svg"><!-- Lucide, ISC licence -->%b</svg>' % b"".join(symbols)


@cache
def _script() -> bytes:
    modules = {path.name: path.read_text("utf-8") for path in (STATIC / "scripts").glob("*.js")}
    return bare_script(joined_modules(modules, "main.js")).encode()


def _sheets_of(game: Game) -> list[Path]:
    """KEY.css, and then any named KEY-SOMETHING.css."""
    folders, patterns = (STATIC / "games", game.folder), (f"{game.key}.css", f"{game.key}-*.css")
    return [path for folder in folders for pattern in patterns for path in sorted(folder.glob(pattern))]


@pace.once
def _files(book: Rulebook) -> dict[str, bytes]:
    """The scripts are served as one file. So are the styles, which end with those of this book's games.

    A file in screens/ is served by itself, to the screen that names it as `styles` in its template.
    """
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in STATIC.rglob("*") if path.is_file()}
    styles = _IMPORT.sub(lambda line: _layer(line[2], files[line[1].decode()]), files["scarbook.css"])
    styles += _layer(b"games", b"".join(path.read_bytes() for game in book.games.values() for path in _sheets_of(game)))
    styles = _ADDRESS.sub(lambda url: b"url(../%b/%b)" % (_digest(files[url[1].decode()]).encode(), url[1]), styles)
    sheets = {name: data + _STYLED for name, data in files.items() if re.fullmatch("screens/.+css", name)}
    sheets["scarbook.css"] = styles
    joined = {name: bare_styles(data.decode()).encode() for name, data in sheets.items()} | {"scarbook.js": _script()}
    sources = {name for name in files if name.endswith(".css") or name.startswith("scripts/")}
    return {name: data for name, data in files.items() if name not in sources} | joined | {"icons.svg": _sprite(files)}


_compressed = cache(gzip.compress)


@cache
def _digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:10]


def asset(name: str) -> str:
    return f"/static/{_digest(_files(host().book)[name])}/{name}"


def icon(name: str) -> Markup:
    """It only decorates: whatever it stands for is said in words beside it, or in a label."""
    return _icon(host().book, name)


@lru_cache(maxsize=256)
def _icon(book: Rulebook, name: str) -> Markup:
    if f"{_ICONS}{name}.svg" not in _files(book):
        raise LookupError(f"static/{_ICONS} has no {name}.svg")
    return Markup(f'<svg class="glyph" aria-hidden="true"><use href="{asset("icons.svg")}#{name}"/></svg>')


@bp.get("/static/<digest>/<path:name>")
def static_file(digest: str, name: str) -> ResponseReturnValue:
    files = _files(host().book)
    if name not in files or asset(name) != request.path:
        abort(404)
    text_type = _TEXT_TYPES.get(name[name.rfind(".") :])
    response = Response(files[name], mimetype=text_type or mimetypes.guess_type(name)[0] or "text/plain")
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    response.vary.add("Accept-Encoding")
    if text_type and takes_gzip():
        response.set_data(_compressed(files[name]))
        response.content_encoding = "gzip"
    return response


@bp.get("/manifest.webmanifest")
def manifest() -> ResponseReturnValue:
    icons = [
        {"src": asset("icon.svg"), "sizes": "any", "type": "image/svg+xml"},
        {"src": asset("icon.png"), "sizes": "512x512", "type": "image/png", "purpose": "any maskable"},
    ]
    colours = {"background_color": "#f3ecdc", "theme_color": "#241f19"}
    # A home-screen app of its own would get an empty cookie jar on some phones, and so no seat.
    about = {"name": "Scarbook", "start_url": "/", "display": "minimal-ui", "icons": icons}
    return about | colours, {"Content-Type": "application/manifest+json"}
