"""Requests that bring a file: a table's, or a photo."""

from flask import Flask, Response, request
from werkzeug.datastructures import FileStorage

from webapp.engine.refusal import Refusal
from webapp.store import files
from webapp.web.http.access import host
from webapp.web.http.errors import problem

_TOO_LARGE = f"That file is too large: the limit is {files.MAX_FILE_BYTES >> 20} MB."
MAX_PHOTO_BYTES = 40 * 2**20
PHOTO_TOO_LARGE = f"That picture is too large: the limit is {MAX_PHOTO_BYTES >> 20} MB."
# The form's other fields, and the wrapping of each.
_WRAPPING = 64 * 1024
MAX_UPLOAD_BYTES = files.MAX_FILE_BYTES + _WRAPPING


def largest_body(path: str) -> int:
    """For a server that reads a request before the application does."""
    return MAX_PHOTO_BYTES + _WRAPPING if path.endswith("/portrait") else MAX_UPLOAD_BYTES


def _make_room() -> Response | None:
    if request.endpoint in ("portraits.choose", "api.put_portrait"):
        too_large = PHOTO_TOO_LARGE
    elif request.mimetype == "multipart/form-data" and request.endpoint in ("start.import_table", "forms.submit"):
        too_large = _TOO_LARGE
    else:
        return None
    request.max_content_length = most = largest_body(request.path)
    return problem(413, too_large) if (request.content_length or 0) > most else None


def register(app: Flask) -> None:
    """Call it before CSRF protection is added, since that reads the form."""
    app.before_request(_make_room)


def uploaded_file(upload: FileStorage | None) -> files.TableFile:
    if not upload:
        raise Refusal("Choose a file first.")
    data = upload.read(files.MAX_FILE_BYTES + 1)
    if len(data) > files.MAX_FILE_BYTES:
        raise Refusal(_TOO_LARGE)
    try:
        return files.read_file(host().book, data)
    except files.NotJson as error:
        raise Refusal(str(error)) from None
