"""Every failure becomes a status and a sentence: as JSON for the API, a notice for htmx, or a page."""

from http import HTTPStatus
from typing import Any

from flask import Flask, Response, current_app, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from webapp.engine.refusal import Forbidden, Overtaken, Refusal
from webapp.play.errors import Blocked, EditedMeanwhile, TooMany, Unseated
from webapp.store.errors import DiskFull, Unavailable
from webapp.store.files import NotJson
from webapp.store.tables import NoSuchTable
from webapp.web.http.guards import count_wrong_key

_STATUSES: dict[type[Exception], int] = {
    NotJson: 400,
    Forbidden: 403,
    Overtaken: 409,
    TooMany: 429,
    Refusal: 422,
}
_EXPLANATIONS = {
    404: "There is nothing at this address.",
    405: "This address does not take that kind of request.",
    500: "Scarbook ran into a fault of its own. The server's log has the details.",
}


def status_of(error: Exception) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(error, kind))


def problem(status: int, detail: str, **extra: Any) -> Response:
    title = HTTPStatus(status).phrase
    if request.path.startswith("/api/"):
        response = jsonify({"title": title, "status": status, "detail": detail} | extra)
        response.mimetype = "application/problem+json"
        if status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
    elif "HX-Request" in request.headers:
        response = make_response(render_template("fragments/problem.html", detail=detail, **extra))
        response.headers["HX-Push-Url"] = "false"
    else:
        response = make_response(render_template("problem.html", view=None, inside=False, status=status, detail=detail))
    response.status_code = status
    return response


def _refused(error: Exception) -> Response:
    extra: dict[str, Any] = {"rule": error.rule} if isinstance(error, Refusal) and error.rule else {}
    if isinstance(error, Blocked):
        extra["later"] = error.later
    if isinstance(error, EditedMeanwhile):
        extra["now"] = error.theirs
    for_script = isinstance(error, Refusal) and request.path.startswith("/api/") and error.for_scripts
    response = problem(status_of(error), for_script or str(error), **extra)
    if isinstance(error, TooMany):
        response.headers["Retry-After"] = str(error.retry_after)
    return response


def _unseated(_error: Exception) -> Response:
    try:
        count_wrong_key()
    except TooMany as too_many:
        return _refused(too_many)
    if request.path.startswith("/api/"):
        return problem(401, "That is not a valid key for this table, or there is no such table.")
    return problem(401, "This browser has no seat here: the link may have been replaced, or the table deleted.")


def _unavailable(error: Unavailable) -> Response:
    current_app.logger.warning("%s", error)
    response = problem(507 if isinstance(error, DiskFull) else 503, str(error))
    response.headers["Retry-After"] = "2"
    return response


def _http(error: HTTPException) -> Response:
    status = error.code or 500
    if status == 413:
        return problem(status, f"That is too large: the limit is {(request.max_content_length or 0) // 1024:,} KB.")
    if isinstance(error, CSRFError):
        return problem(status, "This page is out of date, or its cookies are blocked. Reload it and try again.")
    return problem(status, _EXPLANATIONS.get(status, error.description or ""))


def register(app: Flask) -> None:
    for kind in _STATUSES:
        app.register_error_handler(kind, _refused)
    app.register_error_handler(Unseated, _unseated)
    app.register_error_handler(NoSuchTable, _unseated)
    app.register_error_handler(Unavailable, _unavailable)
    app.register_error_handler(HTTPException, _http)
