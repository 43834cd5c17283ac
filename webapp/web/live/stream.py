"""Server-sent events. The API's carry the revision and nothing else, so they can give nothing away."""

import queue
from collections.abc import Callable, Iterator
from functools import partial

from flask import Response, g, request

from webapp.play import seating
from webapp.play.errors import Unseated
from webapp.play.hub import Listener, Notice
from webapp.store.errors import Unavailable
from webapp.store.seats import Seat
from webapp.web.http.access import host

HEARTBEAT_SECONDS = 10
# In the WSGI environment, if the server can tell: takes a function to call when the client closes its socket.
ON_HANG_UP = "scarbook.on_hang_up"


def named(name: str) -> str:
    return f"event: {name}\ndata: {{}}\n\n"


def heard_meanwhile(listener: Listener) -> list[Notice]:
    """Without waiting. The end of the stream is left to be heard."""
    heard = [listener.notices.get() for _ in range(listener.notices.qsize())]
    if not all(heard):
        listener.notices.put(None)
    return [notice for notice in heard if notice]


def notices_of(listener: Listener) -> Iterator[list[Notice]]:
    """All that have come since it last looked. An empty list means that a heartbeat is due."""
    while True:
        try:
            notice = listener.notices.get(timeout=HEARTBEAT_SECONDS)
        except queue.Empty:
            yield []
            continue
        if not notice:
            return
        yield [notice, *heard_meanwhile(listener)]


def stream_to(seat: Seat, events: Callable[[Listener, int], Iterator[str]]) -> Response:
    """`events` is given the table's revision. It runs once this request has ended."""
    # Listen first, so that no change and no unseating falls between looking and listening.
    listener = host().hub.listen(seat)
    leave = partial(host().hub.leave, listener)
    try:
        revision = seating.revision_for(host(), g.key)
    except BaseException:
        leave()
        raise
    if on_hang_up := request.environ.get(ON_HANG_UP):
        on_hang_up(leave)
    response = Response(events(listener, revision), mimetype="text/event-stream")
    response.headers["Cache-Control"] = "no-store"
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(leave)
    return response


def _change(revision: int) -> str:
    return f'id: {revision}\ndata: {{"revision": {revision}}}\n\n'


def _revisions(look_again: Callable[[], int], listener: Listener, revision: int) -> Iterator[str]:
    yield _change(revision)
    for notices in notices_of(listener):
        if not notices:
            yield named("heartbeat")
        for notice in notices:
            try:
                latest = look_again() if notice.kind == "gap" else notice.revision
            except (Unseated, Unavailable):
                return
            if latest > revision:
                yield "".join(map(_change, range(revision + 1, latest + 1)))
                revision = latest


def event_stream(seat: Seat) -> Response:
    return stream_to(seat, partial(_revisions, partial(seating.revision_for, host(), g.key)))
