"""A screen's stream, which brings the sections that have changed, so that the screen need not ask for them."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from contextvars import copy_context
from itertools import chain

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue
from pydantic_core import to_json

from webapp.play import seating
from webapp.play.errors import Unseated
from webapp.play.hub import Listener, Notice
from webapp.play.moments import Moment, moment_since
from webapp.play.seating import Seating
from webapp.store.errors import Unavailable
from webapp.store.seats import Seat
from webapp.store.tables import NoSuchTable
from webapp.web.http.access import host, seated
from webapp.web.live import shown, telling
from webapp.web.live.places import place_at
from webapp.web.live.sections import Drawing
from webapp.web.live.stream import heard_meanwhile, named, notices_of, stream_to
from webapp.web.live.updates import revision_in
from webapp.web.screens import wall

bp = Blueprint("pushing", __name__, url_prefix="/t/<table_id>")

# In the WSGI environment, if the server shares the processor: gives a context in which to work as a request does.
IN_TURN = "scarbook.in_turn"
# A stream is not compressed, and would hold all of it for as long as its client does not read.
LARGEST_PUSH = 64 * 1024


def _unless_too_large(texts: Iterable[bytes]) -> str | None:
    """It stops early, since a text that is not in a cache has to be drawn."""
    whole = bytearray()
    for text in texts:
        whole += text
        if len(whole) > LARGEST_PUSH:
            return None
    return whole.decode()


class _Screen:
    """An open screen, and what it will show once it has taken all that it has been sent."""

    def __init__(self, seat: Seat) -> None:
        self._seat, self._place = seat, place_at(request.args.get("at", ""))
        self._revision, self._token = revision_in(request.args.get("revision", "")), request.args.get("shown", "")
        self._seating: Seating | None = None
        self._in_turn = request.environ.get(IN_TURN, nullcontext)
        self._in_request = copy_context().run

    def _seats(self) -> Seating:
        self._seating = self._seating or seating.seating(host(), self._seat)
        return self._seating

    def _moment(self, listener: Listener, notices: list[Notice]) -> Moment:
        """If the change did not come with its notice, the first of a table's screens reads it for them all."""
        shared, listener.moments = listener.moments, {}
        moment = shared.get(self._revision)
        # Two actions may be announced in the wrong order.
        if not moment or any(notice.revision > moment.stored.revision for notice in notices):
            moment = shared[self._revision] = moment_since(host(), self._seat.table_id, self._revision)
        return moment

    def _update(self, listener: Listener, notices: list[Notice]) -> str:
        # Nobody is told when a borrowed seat is given up.
        if self._seat.stands_in or host().may_miss_notices or any(notice.kind != "change" for notice in notices):
            self._seat, self._seating = seating.seat_for(host(), g.key), None
        is_wall = self._place.screen == wall.NAME
        moment = self._moment(listener, notices)
        found = moment.news_for(wall.seen_by(self._seat) if is_wall else self._seat)
        sections, token = shown.changes_since(self._token, Drawing(found.view, self._place, moment, self._seats))
        told = "" if is_wall else telling.told(self._place, found)
        html = _unless_too_large(chain(sections, [told.encode()]))
        revision = found.view.revision
        update = {"from": [self._revision, self._token], "to": [revision, token], "undo": telling.may_spend_undo(found)}
        self._revision, self._token = revision, token
        # JSON's escapes can take it past the limit after all.
        if len(data := to_json(update | {"html": html})) > LARGEST_PUSH:
            data = to_json(update | {"html": None})
        return f"id: {revision}\ndata: {data.decode()}\n\n"

    def _next(self, listener: Listener, notices: list[Notice]) -> str:
        with self._in_turn():
            notices = notices + heard_meanwhile(listener)
            if any(notice.kind == "unseated" for notice in notices):
                raise Unseated
            return self._update(listener, notices)

    def _events(self, listener: Listener, revision: int) -> Iterator[str]:
        try:
            # Its seat may have changed between being read and listening.
            yield self._in_request(self._next, listener, [Notice(self._seat.table_id, "gap", revision)])
            for notices in notices_of(listener):
                yield self._in_request(self._next, listener, notices) if notices else named("heartbeat")
        except (Unseated, NoSuchTable):
            yield named("unseated")
        except Unavailable:
            return

    def events(self, listener: Listener, revision: int) -> Iterator[str]:
        listener.takes_moments = True
        for event in self._events(listener, revision):
            # Sending lasts for as long as the client does not read.
            listener.takes_moments, listener.moments = False, {}
            yield event
            listener.takes_moments = True


@bp.get("/events")
@seated
def events(seat: Seat) -> ResponseReturnValue:
    return stream_to(seat, _Screen(seat).events)
