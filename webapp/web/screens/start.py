"""The Start screen: a new table, the example, or a file."""

from contextlib import suppress
from dataclasses import dataclass

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import FileField, Form, PasswordField
from wtforms.validators import InputRequired

from webapp.play import seating, tables
from webapp.play.errors import Unseated
from webapp.resources import EXAMPLE_TABLE
from webapp.rules.refusal import Refusal
from webapp.rules.settings import Part
from webapp.rules.table import Table
from webapp.store import files
from webapp.store.seats import Seat
from webapp.web.access import COOKIE_PREFIX, host, options
from webapp.web.forms.fields import Chips, name_field, uploaded_table
from webapp.web.guards import admit_new_table
from webapp.web.pages import enter, page

bp = Blueprint("start", __name__)


class Admission(Form):
    password = PasswordField("This server's password for making tables")


class NewTable(Admission):
    name = name_field("Name your table")
    parts = Chips(
        "What goes on its sheets",
        [InputRequired("Choose at least one part.")],
        choices=[(part.value, part.label) for part in Part],
        default=list(map(str, Part)),
    )


class Import(Admission):
    file = FileField("A table or character file")


@dataclass(frozen=True)
class Held:
    cookie: str
    seat: Seat
    table_name: str


def _held_seats() -> list[Held]:
    found: dict[str, Held] = {}
    for cookie, key in request.cookies.items():
        with suppress(Unseated):
            if cookie.startswith(COOKIE_PREFIX):
                seat = seating.seat_for(host(), key)
                found.setdefault(seat.id, Held(cookie, seat, tables.look(host(), seat).table.name))
    return list(found.values())


def _open(form: Admission, table: Table) -> ResponseReturnValue:
    admit_new_table(form.password.data)
    return enter(*tables.create(host(), table))


def _draw(name: str, form: Form, status: int = 422, **context: object) -> ResponseReturnValue:
    return render_template(f"start/{name}.html", form=form, locked=bool(options().table_password), **context), status


@bp.get("/")
def show() -> ResponseReturnValue:
    forms = {"new": NewTable(), "example": Admission(prefix="example"), "upload": Import(prefix="import")}
    return page("start/page.html", held=_held_seats(), locked=bool(options().table_password), **forms)


@bp.post("/new")
def new() -> ResponseReturnValue:
    form = NewTable(request.form)
    if not form.validate():
        return _draw("new", form)
    return _open(form, files.read_table({"name": form.name.data, "settings": {"parts": form.parts.data}}))


@bp.post("/example")
def example() -> ResponseReturnValue:
    return _open(
        Admission(request.form, prefix="example"), files.read_table(files.parse_json(EXAMPLE_TABLE.read_bytes()))
    )


@bp.post("/import")
def import_table() -> ResponseReturnValue:
    form = Import(request.form, prefix="import")
    try:
        table = uploaded_table(request.files.get(form.file.name))
    except Refusal as refusal:
        form.file.errors = [str(refusal)]
        return _draw("import", form, 200 if "preview" in request.form else 422)
    return _draw("import", form, 200, found=table) if "preview" in request.form else _open(form, table)


@bp.post("/resume")
def resume() -> ResponseReturnValue:
    """Take up one of the seats whose key this browser holds."""
    key = request.cookies.get(request.form.get("cookie", ""), "")
    return enter(seating.seat_for(host(), key), key)
