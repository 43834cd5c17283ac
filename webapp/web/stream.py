"""Server-sent events. They carry the revision and nothing else, so they can give nothing away."""

import queue
from collections.abc import Iterator

from flask import Response

from webapp.play import tables
from webapp.play.hub import Listener
from webapp.store.seats import Seat
from webapp.web.access import host

HEARTBEAT_SECONDS = 10


def _change(revision: int) -> str:
    return f'id: {revision}\ndata: {{"revision": {revision}}}\n\n'


def _events(listener: Listener, revision: int, for_screen: bool) -> Iterator[str]:
    yield _change(revision)
    while True:
        try:
            notice = listener.notices.get(timeout=HEARTBEAT_SECONDS)
        except queue.Empty:
            yield "event: heartbeat\ndata: {}\n\n"
            continue
        if notice is None:
            return
        if notice.kind != "change":
            if for_screen:
                yield f"event: {notice.kind}\ndata: {{}}\n\n"
        elif notice.revision > revision:
            yield "".join(map(_change, range(revision + 1, notice.revision + 1)))
            revision = notice.revision


def event_stream(seat: Seat, for_screen: bool = False) -> Response:
    """A screen also hears when the seats change."""
    hub = host().hub
    # Listen first, so that no change falls between reading the revision and listening.
    listener = hub.listen(seat)
    try:
        revision = tables.look(host(), seat).revision
    except BaseException:
        hub.leave(listener)
        raise
    response = Response(_events(listener, revision, for_screen), mimetype="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(lambda: hub.leave(listener))
    return response
