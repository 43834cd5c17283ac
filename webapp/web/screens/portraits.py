"""Choosing a portrait in a browser, and fetching it."""

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from webapp.play import tables
from webapp.play.portraits import album
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.http.uploads import MAX_PHOTO_BYTES, PHOTO_TOO_LARGE
from webapp.web.live import updates

_LIMIT = {"bytes": MAX_PHOTO_BYTES, "refusal": PHOTO_TOO_LARGE}

bp = Blueprint("portraits", __name__, url_prefix="/t/<table_id>")
bp.record(lambda state: state.app.jinja_env.globals.update(photo_limit=_LIMIT))


@bp.get("/portraits/<digest>.jpg")
@seated
def show(seat: Seat, digest: str) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    if digest not in view.portraits:
        abort(404)
    if not (picture := album.seen_in(host(), view, [digest]).get(digest)):
        # A sheet may name a picture that the table lacks. Their initial shows through this one.
        return Response('<svg xmlns="http://www.w3.org/2000/svg"/>', mimetype="image/svg+xml")
    return Response(picture, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=31536000, immutable"})


@bp.post("/sheet/<who>/portrait")
@seated
def choose(seat: Seat, who: str) -> ResponseReturnValue:
    return updates.after(album.portray(host(), seat, who, request.files.get("photo", FileStorage()).stream))
