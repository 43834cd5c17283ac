"""A table file that comes in through a form."""

from flask import Flask, Response, request
from werkzeug.datastructures import FileStorage

from webapp.engine.refusal import Refusal
from webapp.engine.table import Table
from webapp.store import files
from webapp.web.http.access import host
from webapp.web.http.errors import problem

_TOO_LARGE = f"That file is too large: the limit is {files.MAX_FILE_BYTES >> 20} MB."
# The form's other fields, and the wrapping of each.
MAX_UPLOAD_BYTES = files.MAX_FILE_BYTES + 64 * 1024


def _make_room() -> Response | None:
    if request.mimetype != "multipart/form-data" or request.endpoint not in ("start.import_table", "forms.submit"):
        return None
    request.max_content_length = MAX_UPLOAD_BYTES
    return problem(413, _TOO_LARGE) if (request.content_length or 0) > MAX_UPLOAD_BYTES else None


def register(app: Flask) -> None:
    """Call it before CSRF protection is added, since that reads the form."""
    app.before_request(_make_room)


def uploaded_table(upload: FileStorage | None) -> Table:
    if not upload:
        raise Refusal("Choose a file first.")
    data = upload.read(files.MAX_FILE_BYTES + 1)
    if len(data) > files.MAX_FILE_BYTES:
        raise Refusal(_TOO_LARGE)
    try:
        return files.read_file(host().book, data)
    except files.NotJson as error:
        raise Refusal(str(error)) from None
