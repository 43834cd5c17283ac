"""The JSON API."""

import json
from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Flask, Response, abort, current_app, request
from flask.typing import ResponseReturnValue

from webapp import pace
from webapp.engine.book import Rulebook
from webapp.engine.cast import AddCharacter, Copy
from webapp.engine.headlines import roll_in
from webapp.play import log, permissions, seating, tables
from webapp.play.actions import read_action
from webapp.play.perform import MAX_KEY_LENGTH, Done, perform, preview
from webapp.play.portraits import album
from webapp.store import files
from webapp.store.documents import read
from webapp.store.json_schema import file_schema
from webapp.store.seats import Seat
from webapp.web.http.access import bearer_token, host, keyed, seat_url
from webapp.web.http.arguments import flag_argument, id_argument, number_argument
from webapp.web.http.guards import admit_new_table
from webapp.web.live.stream import HEARTBEAT_SECONDS, event_stream
from webapp.web.openapi.document import openapi
from webapp.web.openapi.operations import Bytes, Caller, Events, OfTheGames, Operation, Parameter
from webapp.web.openapi.replies import Applied, LogEntry, LogPage, NewTable, Previewed, Revision, SeatLink

bp = Blueprint("api", __name__, url_prefix="/api")

_RETRY = Parameter(
    "Idempotency-Key",
    "Once a request with this key has been applied, this seat's later ones with it get the first reply.",
    {"type": "string", "maxLength": MAX_KEY_LENGTH},
    "header",
)
_PREVIEW = Parameter("preview", "Work the action out, but save nothing and roll no dice.", {"type": "boolean"})
_BEFORE = Parameter("before", "Give only entries older than this one.", {"type": "integer", "minimum": 0})
_ABOUT = Parameter("who", "Give only entries about the character with this id.", {"type": "string"})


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


@pace.once
def _schema(book: Rulebook) -> str:
    return _json(file_schema(book))


@pace.once
def _openapi(app: Flask, book: Rulebook) -> str:
    return _json(openapi(app, book))


@bp.get("/schema.json")
@Operation("getSchema", "Get the JSON Schema of a table file.", dict, caller=Caller.ANYONE)
def schema() -> ResponseReturnValue:
    return Response(_schema(host().book), mimetype="application/json")


@bp.get("/openapi.json")
@Operation("getOpenApi", "Get this document.", dict, caller=Caller.ANYONE)
def openapi_document() -> ResponseReturnValue:
    app = current_app._get_current_object()  # type: ignore[attr-defined]
    return Response(_openapi(app, host().book), mimetype="application/json")


def _password() -> str:
    """WSGI hands headers over as Latin-1, and a password may be in any script."""
    return (bearer_token() or "").encode("latin-1", "replace").decode(errors="replace")


@bp.post("/tables")
@Operation("createTable", "Make a table from a table file.", NewTable, 201, Caller.MAKER, body=OfTheGames.FILE)
def create_table() -> ResponseReturnValue:
    admit_new_table(_password())
    request.max_content_length = files.MAX_FILE_BYTES
    file = files.read_file(host().book, request.get_data())
    seat, key = tables.create(host(), file.table, brought=file.pictures)
    return NewTable(id=seat.table_id, key=key, url=seat_url(key)), 201


@bp.get("/tables/<table_id>")
@Operation("getTable", "Get the table as this seat sees it.", OfTheGames.TABLE)
@keyed
def read_table(seat: Seat) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    table = view.document(derived=True)
    sheets = table.pop("characters")
    return _with_list({"format": files.FORMAT, "revision": view.revision} | table, "characters", sheets)


@bp.post("/tables/<table_id>/seats")
@Operation("addSeat", "Add a seat that plays or watches. Only the GM may.", SeatLink, 201, body=seating.NewSeat)
@keyed
def add_seat(seat: Seat) -> ResponseReturnValue:
    permissions.require_gm(seat, "add a seat")
    _, key = seating.add_seat(host(), seat, read(seating.NewSeat, _body()))
    return SeatLink(key=key, url=seat_url(key)), 201


def _reply(done: Done) -> Applied:
    reply: Applied = {"entry": done.entry, "revision": done.entry, "steps": [step.text for step in done.steps]}
    if rolled := roll_in(done.headlines):
        reply["roll"] = rolled.data["roll"]
    return reply


@bp.post("/tables/<table_id>/actions")
@Operation(
    "act",
    "Make an action, or preview it. A refused action changes nothing.",
    (Applied, Previewed),
    body=OfTheGames.ACTION,
    parameters=(_PREVIEW, _RETRY),
    refusals=(409,),
)
@keyed
def act(seat: Seat) -> ResponseReturnValue:
    action = read_action(host().book, _body())
    if flag_argument("preview"):
        return Previewed(steps=[step.text for step in preview(host(), seat, action).steps])
    done = perform(host(), seat, action, request.headers.get("Idempotency-Key"))
    reply = _reply(done)
    if isinstance(action, AddCharacter | Copy):
        reply["ids"] = list(done.new_characters)
    return reply


@bp.put("/tables/<table_id>/characters/<who>/portrait")
@Operation(
    "putPortrait",
    "Give a character a portrait. The GM or their player sends a JPEG, PNG, HEIC, WebP, AVIF or GIF.",
    Applied,
    body=Bytes("image/*"),
    parameters=(_RETRY,),
)
@keyed
def put_portrait(seat: Seat, who: str) -> ResponseReturnValue:
    return _reply(album.portray(host(), seat, who, request.stream, request.headers.get("Idempotency-Key")))


@bp.get("/tables/<table_id>/characters/<who>/portrait")
@Operation("getPortrait", "Get a character's portrait.", Bytes("image/jpeg"), refusals=(404, 422))
@keyed
def read_portrait(seat: Seat, who: str) -> ResponseReturnValue:
    view = tables.look(host(), seat)
    digest = view.known(who).portrait
    return Response(album.seen_in(host(), view, [digest]).get(digest) or abort(404), mimetype="image/jpeg")


def _entry(line: log.Line) -> LogEntry:
    entry: LogEntry = {
        "entry": line.entry,
        "steps": [step.text for step in line.steps],
        "do": line.action,
        "by": line.by,
        "at": line.at.isoformat(timespec="seconds"),
        "undone": line.undone,
    }
    if rolled := roll_in(line.headlines):
        entry["roll"] = rolled.data["roll"]
    return entry


@bp.get("/tables/<table_id>/log")
@Operation("getLog", "Get a page of the log, as this seat may read it.", LogPage, parameters=(_BEFORE, _ABOUT))
@keyed
def read_log(seat: Seat) -> ResponseReturnValue:
    if who := id_argument("who"):
        log.require_known(host(), seat, who)
    entries = [_entry(line) for line in log.read(host(), seat, number_argument("before"), who)]
    return _with_list({}, "entries", entries)


@bp.get("/tables/<table_id>/events")
@Operation(
    "getEvents",
    "Follow the table's changes. The stream of server-sent events opens with the current revision, and then sends each "
    f"new one. When idle, it sends a heartbeat every {HEARTBEAT_SECONDS} seconds.",
    Events(Revision),
)
@keyed
def events(seat: Seat) -> ResponseReturnValue:
    return event_stream(seat)
