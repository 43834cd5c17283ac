"""The OpenAPI 3.1 document of an application: its routes' `Operation`s, its games' actions and their records."""

import re
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from flask import Flask

from webapp.engine.action import Action
from webapp.engine.book import Rulebook
from webapp.play.actions import actions_in
from webapp.store.documents import Document
from webapp.store.json_schema import definitions
from webapp.web.openapi.operations import Bytes, Caller, Events, OfTheGames, Operation, operation_of
from webapp.web.openapi.replies import Problem

_SCHEMAS = "#/components/schemas/"
_ABOUT = (
    "Bots and scripts play through the same actions as the screens, under the same rules and rights. "
    "Replies may gain fields. The server also takes some looser spellings than these schemas do, "
    "and checks what they cannot, such as the rules. The names of the schemas may change."
)
_ERRORS = {
    400: "The body is not JSON.",
    401: "The key is missing or not for this table, or the table does not exist.",
    403: "This seat may not do that, or the password for new tables is missing or wrong.",
    404: "There is nothing at this address.",
    409: "The table has moved on since this was asked for.",
    413: "The body is too large.",
    422: "The format, a limit or a rule forbids it.",
    429: "There have been too many requests of some kind.",
    503: "The database is out of reach. Try again with the same idempotency key.",
    507: "The disk is full. Try again with the same idempotency key.",
}
_RETRY_AFTER = {"Retry-After": {"description": "How many seconds to wait.", "schema": {"type": "integer"}}}
_SECURITY: dict[Caller, list[Document]] = {
    Caller.ANYONE: [],
    Caller.MAKER: [{}, {"tablePassword": []}],
    Caller.SEAT: [{"seatKey": []}],
}
_SCHEMES = {
    "seatKey": {"type": "http", "scheme": "bearer", "description": "A seat's key."},
    "tablePassword": {"type": "http", "scheme": "bearer", "description": "The server's password for new tables."},
}


def _ref(name: str) -> Document:
    return {"$ref": _SCHEMAS + name}


def _routes(app: Flask) -> Iterator[tuple[str, str, Operation]]:
    for rule in app.url_map.iter_rules():
        if operation := operation_of(app.view_functions[rule.endpoint]):
            for method in (rule.methods or set()) - {"HEAD", "OPTIONS"}:
                yield re.sub(r"<(\w+)>", r"{\1}", rule.rule), method.lower(), operation


def _records_in(*shapes: object) -> Iterator[type]:
    for shape in shapes:
        if isinstance(shape, tuple):
            yield from _records_in(*shape)
        elif isinstance(shape, Events):
            yield shape.data
        elif isinstance(shape, type) and shape is not dict:
            yield shape


def _action(book: Rulebook, kind: type[Action], schema: Document) -> Document:
    """The record's own schema lacks `do`, and knows only the list of a `who` that may also be one id."""
    fields = {"do": {"type": "string", "const": kind.do}} | schema["properties"]
    if (who := fields.get("who", {})).get("type") == "array":
        fields["who"] = {"anyOf": [who["items"], who]}
    games = [game.title for game in book.games.values() if any(move.do == kind.do for move in game.moves)]
    about = f"An action of {games[0] if games else 'every table'}." + " Only the GM may send it." * kind.gm_only
    return schema | {
        "title": kind.do,
        "description": about,
        "properties": fields,
        "required": ["do", *schema.get("required", ())],
        "additionalProperties": False,
    }


class _Schemas:
    """All the schemas that these shapes need, and the way to refer to each."""

    def __init__(self, book: Rulebook, shapes: list[object]) -> None:
        actions = actions_in(book)
        self._names, self.all = definitions(book, [*actions.values(), *_records_in(*shapes)], _SCHEMAS)
        named = {do: f"{do.title().replace('_', '')}Action" for do in actions}
        self.all |= {named[do]: _action(book, kind, self.all.pop(self._names[kind])) for do, kind in actions.items()}
        self.all[OfTheGames.ACTION.value] = {
            "oneOf": list(map(_ref, named.values())),
            "discriminator": {"propertyName": "do", "mapping": {do: _SCHEMAS + name for do, name in named.items()}},
        }
        revision = {"properties": {"revision": {"type": "integer"}}, "required": ["format", "revision", "characters"]}
        self.all[OfTheGames.TABLE.value] = {
            "description": "A table file with what this seat may see, its revision and its derived values.",
            "allOf": [_ref(OfTheGames.FILE.value), {"type": "object", **revision}],
        }

    def _of(self, shape: object) -> Document:
        if isinstance(shape, tuple):
            return {"anyOf": list(map(self._of, shape))}
        if isinstance(shape, OfTheGames):
            return _ref(shape.value)
        return {"type": "object"} if shape is dict else _ref(self._names[shape])

    def content(self, shape: object, media: str = "application/json") -> Document:
        if isinstance(shape, Bytes):
            return {shape.media: {}}
        if isinstance(shape, Events):
            return {"text/event-stream": {"schema": {"type": "string"}, "x-oai-itemSchema": self._event(shape)}}
        return {media: {"schema": self._of(shape)}}

    def _event(self, events: Events) -> Document:
        """OpenAPI 3.1 has no word for the items of a stream, so this is 3.2's `itemSchema` as an extension."""
        data = {"type": "string", "contentMediaType": "application/json", "contentSchema": self._of(events.data)}
        change = {"properties": {"id": {"type": "string"}, "data": data}, "required": ["id", "data"]}
        heartbeat = {"properties": {"event": {"const": "heartbeat"}}, "required": ["event"]}
        return {"type": "object", "oneOf": [change, heartbeat]}


def _refusals(operation: Operation) -> list[int]:
    statuses = {*operation.refusals}
    if operation.caller is not Caller.ANYONE:
        statuses |= {401, 429, 503} if operation.caller is Caller.SEAT else {429, 503}
    if operation.body:
        statuses |= {403, 413, 422, 507} | (set() if isinstance(operation.body, Bytes) else {400})
    return sorted(statuses | ({422} if operation.parameters else set()))


def _operation(path: str, operation: Operation, schemas: _Schemas) -> Document:
    parameters: list[Document] = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"\{(\w+)\}", path)
    ]
    parameters += [
        {"name": each.name, "in": each.place, "description": each.description, "schema": each.schema}
        for each in operation.parameters
    ]
    replies: dict[str, Any] = {
        str(status): {"description": HTTPStatus(status).phrase, "content": schemas.content(shape)}
        for status, shape in {operation.status: operation.reply, **operation.other_replies}.items()
    }
    replies |= {str(each): {"$ref": f"#/components/responses/Error{each}"} for each in _refusals(operation)}
    summary, _, description = operation.summary.partition(". ")
    return {
        "operationId": operation.name,
        "summary": summary.removesuffix("."),
        **({"description": description} if description else {}),
        "security": _SECURITY[operation.caller],
        "parameters": parameters,
        **({"requestBody": {"required": True, "content": schemas.content(operation.body)}} if operation.body else {}),
        "responses": replies | {"default": {"$ref": "#/components/responses/OtherError"}},
    }


def openapi(app: Flask, book: Rulebook) -> Document:
    """It tells of no table and of no setting of the server, so anyone may read it."""
    routes = list(_routes(app))
    shapes = [shape for *_, each in routes for shape in (each.body, each.reply, *each.other_replies.values())]
    schemas = _Schemas(book, [*shapes, Problem])
    paths: dict[str, Document] = {}
    for path, method, operation in routes:
        paths.setdefault(path, {})[method] = _operation(path, operation, schemas)
    # The server refuses a malformed request in plain text, before the application sees it.
    problem: Document = {"content": schemas.content(Problem, "application/problem+json") | {"text/plain": {}}}
    errors = {
        f"Error{status}": {"description": cause, **problem, **({"headers": _RETRY_AFTER} if status >= 429 else {})}
        for status, cause in _ERRORS.items()
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Scarbook", "version": "1", "description": _ABOUT},
        "servers": [{"url": "/"}],
        "paths": dict(sorted(paths.items())),
        "components": {
            "schemas": dict(sorted(schemas.all.items())),
            "responses": errors | {"OtherError": {"description": "Any other error.", **problem}},
            "securitySchemes": _SCHEMES,
        },
    }
