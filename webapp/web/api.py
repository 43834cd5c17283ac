"""The JSON API."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

from webapp.engine.cast import AddCharacter, Copy
from webapp.engine.headlines import Headline, roll_in
from webapp.play import log, permissions, seating, tables
from webapp.play.actions import read_action
from webapp.play.perform import Done, perform, preview
from webapp.play.portraits import album
from webapp.store import files
from webapp.store.documents import read
from webapp.store.seats import Seat
from webapp.web.http.access import bearer_token, host, keyed, seat_url
from webapp.web.http.arguments import flag_argument, id_argument, number_argument
from webapp.web.http.guards import admit_new_table
from webapp.web.live.stream import event_stream

bp = Blueprint("api", __name__, url_prefix="/api")


def _body() -> Any:
    return files.parse_json(request.get_data())


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _with_list(head: dict[str, Any], name: str, items: list[Any]) -> Response:
    """Written an item at a time, since one call for a large table could not be interrupted."""

    def pieces() -> Iterator[str]:
        yield _json(head | {name: []}).removesuffix("]}")
        yield from ("," * bool(index) + _json(item) for index, item in enumerate(items))
        yield "]}\n"

    return Response(pieces(), mimetype="application/json")


def _roll(headlines: Sequence[Headline]) -> dict[str, Any]:
    return {"roll": rolled.data["roll"]} if (rolled := roll_in(headlines)) else {}


@cache
def _schema() -> str:
    return _json(files.schema(host().book))


@bp.get("/schema.json")
def schema() -> ResponseReturnValue:
    return Response(_schema(), mimetype="application/json")


def _password() -> str:
    """WSGI hands headers over as Latin-1, and a password may be in any script."""
    return (bearer_token() or "").encode("latin-1", "replace").decode(errors="replace")


@bp.post("/tables")
def create_table() -> ResponseReturnValue:
    admit_new_table(_password())
    request.max_content_length = files.MAX_FILE_BYTES
    file = files.read_file(host().book, request.get_data())
    seat, key = tables.create(host(), file.table, brought=file.pictures)
    return {"id": seat.table_id, "key": key, "url": seat_url(key)}, 201


@bp.get("/tables/<table_id>")
@keyed
def read_table(seat: Seat) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    table = view.document(derived=True)
    sheets = table.pop("characters")
    return _with_list({"format": files.FORMAT, "revision": view.revision} | table, "characters", sheets)


@bp.post("/tables/<table_id>/seats")
@keyed
def add_seat(seat: Seat) -> ResponseReturnValue:
    permissions.require_gm(seat, "add a seat")
    _, key = seating.add_seat(host(), seat, read(seating.NewSeat, _body()))
    return {"key": key, "url": seat_url(key)}, 201


def _reply(done: Done) -> dict[str, Any]:
    steps = [step.text for step in done.steps]
    return {"entry": done.entry, "revision": done.entry, "steps": steps} | _roll(done.headlines)


@bp.post("/tables/<table_id>/actions")
@keyed
def act(seat: Seat) -> ResponseReturnValue:
    action = read_action(host().book, _body())
    if flag_argument("preview"):
        return {"steps": [step.text for step in preview(host(), seat, action).steps]}
    done = perform(host(), seat, action, request.headers.get("Idempotency-Key"))
    reply = _reply(done)
    return reply | {"ids": done.new_characters} if isinstance(action, AddCharacter | Copy) else reply


@bp.put("/tables/<table_id>/characters/<who>/portrait")
@keyed
def put_portrait(seat: Seat, who: str) -> ResponseReturnValue:
    return _reply(album.portray(host(), seat, who, request.stream, request.headers.get("Idempotency-Key")))


@bp.get("/tables/<table_id>/characters/<who>/portrait")
@keyed
def read_portrait(seat: Seat, who: str) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    digest = view.known(who).portrait
    return Response(album.seen_in(host(), view, [digest]).get(digest) or abort(404), mimetype="image/jpeg")


@bp.get("/tables/<table_id>/log")
@keyed
def read_log(seat: Seat) -> ResponseReturnValue:
    if who := id_argument("who"):
        log.require_known(host(), seat, who)
    entries = [
        {
            "entry": line.entry,
            "steps": [step.text for step in line.steps],
            "do": line.action,
            "by": line.by,
            "at": line.at.isoformat(timespec="seconds"),
            "undone": line.undone,
            **_roll(line.headlines),
        }
        for line in log.read(host(), seat, number_argument("before"), who)
    ]
    return _with_list({}, "entries", entries)


@bp.get("/tables/<table_id>/events")
@keyed
def events(seat: Seat) -> ResponseReturnValue:
    return event_stream(seat)
