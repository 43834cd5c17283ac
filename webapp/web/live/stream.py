"""Server-sent events. They carry the revision and nothing else, so they can give nothing away."""

import queue
from collections.abc import Callable, Iterator
from functools import partial

from flask import Response, g, request

from webapp.play import seating
from webapp.play.errors import Unseated
from webapp.play.hub import Listener
from webapp.store.errors import Unavailable
from webapp.store.seats import Seat
from webapp.web.http.access import host

HEARTBEAT_SECONDS = 10
# In the WSGI environment, if the server can tell: takes a function to call when the client closes its socket.
ON_HANG_UP = "scarbook.on_hang_up"


def _change(revision: int) -> str:
    return f'id: {revision}\ndata: {{"revision": {revision}}}\n\n'


def _named(name: str) -> str:
    return f"event: {name}\ndata: {{}}\n\n"


def _events(listener: Listener, revision: int, look_again: Callable[[], int], for_screen: bool) -> Iterator[str]:
    yield _change(revision)
    while True:
        try:
            notice = listener.notices.get(timeout=HEARTBEAT_SECONDS)
        except queue.Empty:
            yield _named("heartbeat")
            continue
        if notice is None:
            return
        kind, latest = notice.kind, notice.revision
        if kind == "gap":
            try:
                kind, latest = "seats", look_again()
            except Unseated:
                kind = "unseated"
            except Unavailable:
                return
        if latest > revision:
            yield "".join(map(_change, range(revision + 1, latest + 1)))
            revision = latest
        if for_screen and kind != "change":
            yield _named(kind)
        if kind == "unseated":
            return


def event_stream(seat: Seat, for_screen: bool = False) -> Response:
    """A screen also hears when the seats change."""
    look = partial(seating.revision_for, host(), g.key)
    # Listen first, so that no change and no unseating falls between looking and listening.
    listener = host().hub.listen(seat)
    leave = partial(host().hub.leave, listener)
    try:
        revision = look()
    except BaseException:
        leave()
        raise
    if on_hang_up := request.environ.get(ON_HANG_UP):
        on_hang_up(leave)
    response = Response(_events(listener, revision, look, for_screen), mimetype="text/event-stream")
    response.headers["Cache-Control"] = "no-store"
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(leave)
    return response
