"""The Start screen: a new table or an example of each game, or a file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import FileField, Form, PasswordField
from wtforms.validators import InputRequired
from wtforms.widgets import PasswordInput

from webapp.engine.refusal import Refusal
from webapp.engine.table import Table
from webapp.play import log, seating, stand_in, tables
from webapp.play.actions import read_action
from webapp.play.errors import Unseated
from webapp.play.perform import perform
from webapp.resources import EXAMPLE_TABLE
from webapp.store import files
from webapp.store.documents import Document
from webapp.store.portraits import Pictures
from webapp.store.seats import Seat
from webapp.web.forms.fields import Chips, name_field, offered
from webapp.web.forms.typed import FormData
from webapp.web.http.access import host, options, repeatable_key
from webapp.web.http.errors import status_of
from webapp.web.http.guards import admit_new_table, count_wrong_keys
from webapp.web.http.held import held_seats
from webapp.web.http.uploads import uploaded_file
from webapp.web.screens.pages import enter, page
from webapp.web.screens.welcome import Welcome, title_of, welcome_of

bp = Blueprint("start", __name__)
bp.add_app_template_global(welcome_of)
bp.add_app_template_global(title_of)


def _game() -> str | None:
    """The game that the request is about. None is a mix of them."""
    key = request.args.get("game")
    return key if key is None or key in host().book.games else abort(404, "Scarbook has no such game.")


class Admission(Form):
    # It is drawn again as typed, or a file's preview would empty it.
    password = PasswordField("This server's password for making tables", widget=PasswordInput(hide_value=False))


class NewTable(Admission):
    name = name_field("Name your table")
    parts = Chips("Its games", (), validators=[InputRequired("Choose at least one game.")])

    def __init__(self, sent: FormData | None = None) -> None:
        super().__init__(sent, parts=list(host().book.games))
        self.parts.choices = offered([(key, title_of(key)) for key in host().book.games])
        if _game():
            del self.parts


class Import(Admission):
    file = FileField("A table or character file")


@dataclass(frozen=True)
class Held:
    cookie: str
    seat: Seat
    table_name: str
    last_played: datetime | None


def _held_seats() -> list[Held]:
    held, wrong = held_seats()
    if request.method != "POST" and not count_wrong_keys(wrong) and wrong and not held:
        raise Unseated
    return [Held(cookie, seat, tables.name_of(host(), seat), _last_played(seat)) for cookie, seat in held.items()]


def _last_played(seat: Seat) -> datetime | None:
    return next((line.at for line in log.read(host(), seat, most=1)), None)


def _key() -> str | None:
    """The GM's key for the table that this request makes, if the request can be sent again."""
    once = request.form.get("once", "")
    if not re.fullmatch("[0-9a-f]{32}", once):
        return None
    return repeatable_key(request.path, once)


def _draw(name: str, form: Form, status: int = 422, **context: object) -> ResponseReturnValue:
    context = {"game": _game(), "found": None, "locked": bool(options().table_password)} | context
    return render_template(f"start/{name}.html", form=form, **context), status


def _open(
    name: str,
    form: Admission,
    table: Table,
    pictures: Pictures | None = None,
    opening: Sequence[Document] = (),
    **context: object,
) -> ResponseReturnValue:
    key = _key()
    if key and (seat := tables.made_with(host(), key)):
        return enter(seat, key)
    try:
        admit_new_table(form.password.data)
    except Refusal as refusal:
        if not options().table_password:
            raise
        form.password.errors = [str(refusal)]
        return _draw(name, form, status_of(refusal), **context)
    seat, key = tables.create(host(), table, key, pictures)
    for number, action in enumerate(opening):
        perform(host(), seat, read_action(host().book, action), f"opening {number}")
    return enter(seat, key)


@bp.get("/")
def show() -> ResponseReturnValue:
    locked, upload = bool(options().table_password), Import(prefix="import")
    return page("start/page.html", held=_held_seats(), found=None, locked=locked, upload=upload)


@bp.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    game = _game()
    if request.method != "POST":
        heading = f"A table for {host().book.games[game].title}" if game else "A table of several games"
        return _draw("dialog", NewTable(), 200, heading=heading, inner="start/new.html")
    form = NewTable(request.form)
    if not form.validate():
        return _draw("new", form)
    table = {"name": form.name.data, "settings": {"parts": [game] if game else form.parts.data, "foes_take_hits": True}}
    return _open("new", form, files.read_table(host().book, table))


@bp.route("/example", methods=["GET", "POST"])
def example() -> ResponseReturnValue:
    welcome = welcome_of(game) if (game := _game()) else Welcome(example=EXAMPLE_TABLE)
    file = welcome.example or abort(404, "That game has no example table.")
    form = Admission(request.form, prefix="example")
    if request.method != "POST":
        return _draw("dialog", form, 200, heading="The example table", inner="start/example.html")
    table = files.read_file(host().book, file.read_bytes()).table
    table = replace(table, settings=replace(table.settings, foes_take_hits=True))
    return _open("example", form, table, opening=welcome.opening)


@bp.post("/import")
def import_table() -> ResponseReturnValue:
    form = Import(request.form, prefix="import")
    try:
        file = uploaded_file(request.files.get(form.file.name))
    except Refusal as refusal:
        form.file.errors = [str(refusal)]
        return _draw("import", form, 200 if "preview" in request.form else 422)
    if "preview" in request.form:
        return _draw("import", form, 200, found=file.table)
    return _open("import", form, file.table, file.pictures, found=file.table)


@bp.post("/resume")
def resume() -> ResponseReturnValue:
    """Take up one of the seats whose key this browser holds."""
    key = request.cookies.get(request.form.get("cookie", ""), "")
    seat = seating.seat_for(host(), key)
    if seat.is_gm:
        stand_in.leave(host(), seat)
    return enter(seat, key)
