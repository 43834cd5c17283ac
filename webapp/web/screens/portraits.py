"""Sending and fetching portraits, for browsers and for the API."""

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

from webapp.engine.refusal import Refusal
from webapp.play import tables
from webapp.play.portraits import album
from webapp.play.visibility import View
from webapp.store.seats import Seat
from webapp.web.http.access import host, keyed, seated
from webapp.web.live import updates

bp = Blueprint("portraits", __name__)

_IN_THE_API = "/api/tables/<table_id>/characters/<who>/portrait"


def _picture(view: View, digest: str) -> Response:
    return Response(album.seen_in(host(), view, [digest]).get(digest) or abort(404), mimetype="image/jpeg")


@bp.get("/t/<table_id>/portraits/<digest>.jpg")
@seated
def show(seat: Seat, digest: str) -> ResponseReturnValue:
    response = _picture(tables.look(host(), seat), digest)
    response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
    return response


@bp.post("/t/<table_id>/sheet/<who>/portrait")
@seated
def choose(seat: Seat, who: str) -> ResponseReturnValue:
    if not (photo := request.files.get("photo")):
        raise Refusal("Choose a picture first.")
    return updates.after(album.portray(host(), seat, who, photo.stream))


@bp.get(_IN_THE_API)
@keyed
def read(seat: Seat, who: str) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    return _picture(view, view.known(who).portrait)


@bp.put(_IN_THE_API)
@keyed
def put(seat: Seat, who: str) -> ResponseReturnValue:
    done = album.portray(host(), seat, who, request.stream, request.headers.get("Idempotency-Key"))
    return {"entry": done.entry, "revision": done.entry, "steps": [step.text for step in done.steps]}
