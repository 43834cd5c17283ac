"""The seats whose keys a browser holds, at any table."""

from flask import request

from webapp.play import seating
from webapp.play.errors import Unseated
from webapp.store.seats import Seat
from webapp.web.http.access import COOKIE_PREFIX, host


def held_seats() -> tuple[dict[str, Seat], int]:
    """Each seat once, by its first cookie, and how many keys opened none. A borrowed seat is left out."""
    cookies = {
        key: cookie for cookie, key in reversed(request.cookies.to_dict().items()) if cookie.startswith(COOKIE_PREFIX)
    }
    found: dict[str, tuple[str, Seat]] = {}
    wrong = 0
    for key, cookie in reversed(cookies.items()):
        try:
            seat = seating.seat_for(host(), key)
        except Unseated:
            wrong += bool(key)
            continue
        if not seat.stands_in:
            found.setdefault(seat.id, (cookie, seat))
    return dict(found.values()), wrong
