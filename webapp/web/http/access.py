"""From a request to its seat. No view looks one up by itself."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from flask import Response, current_app, g, request
from flask.typing import ResponseReturnValue

from webapp import pace
from webapp.cache import Cache
from webapp.play import seating
from webapp.play.host import Host
from webapp.play.permissions import refuse_watcher
from webapp.store import seats
from webapp.store.seats import Seat
from webapp.web.http.options import Options

COOKIE_PREFIX = "seat_"
# The longest that browsers allow. Every full page load starts it again.
COOKIE_LIFE = timedelta(days=400)

Handler = Callable[..., ResponseReturnValue]


def host() -> Host:
    found: Host = current_app.extensions["scarbook.host"]
    return found


def options() -> Options:
    found: Options = current_app.extensions["scarbook.options"]
    return found


def cache_for(name: str, limit: int) -> Cache[Any]:
    """This app's own, of so many bytes."""
    extensions = current_app.extensions
    found: Cache[Any] = extensions.get(name) or extensions.setdefault(name, Cache(limit))
    return found


def bearer_token() -> str | None:
    # Werkzeug's own parser raises on a Basic header that is not ASCII.
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else None


def cookie_key(table_id: str) -> str | None:
    return request.cookies.get(COOKIE_PREFIX + table_id)


def _seated_by(key_for: Callable[[str], str | None]) -> Callable[[Handler], Handler]:
    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def with_seat(table_id: str, **values: Any) -> ResponseReturnValue:
            g.key = key_for(table_id)
            g.seat = seating.seat_for(host(), g.key, table_id)
            pace.current.get().seated(table_id, g.key)
            if request.method not in ("GET", "HEAD") or request.blueprint == "forms":
                refuse_watcher(g.seat)
            return handler(g.seat, **values)

        return with_seat

    return decorate


seated = _seated_by(cookie_key)
keyed = _seated_by(lambda _table_id: bearer_token())


def over_https() -> bool:
    return request.is_secure or (options().base_url or "").startswith("https:")


def keep_cookie(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, COOKIE_LIFE, httponly=True, samesite="Lax", secure=over_https())


def gm_cookie(table_id: str) -> str:
    return f"{COOKIE_PREFIX}{table_id}_gm"


def sign_in(response: Response, seat: Seat, key: str) -> Response:
    keep_cookie(response, COOKIE_PREFIX + seat.table_id, key)
    if seat.is_gm:
        # Kept apart too, so that trying a player's link in this browser does not lose the GM's seat.
        keep_cookie(response, gm_cookie(seat.table_id), key)
    return response


def repeatable_key(purpose: str, once: str) -> str:
    """The key for a new seat. A request that is sent again gets the same one, and so makes no second seat."""
    return seats.key_from(current_app.config["SECRET_KEY"], f"{purpose} {once}")


def seat_path(key: str) -> str:
    return f"/seat/{key}"


def seat_url(key: str) -> str:
    return (options().base_url or request.url_root).rstrip("/") + seat_path(key)
