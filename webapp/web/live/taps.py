"""Buttons that send a whole action in one tap."""

from dataclasses import replace

from flask import Blueprint, make_response, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, Form, IntegerField, StringField

from webapp.engine.action import Action
from webapp.play import tables
from webapp.play.actions import read_action
from webapp.play.errors import Blocked
from webapp.play.perform import Done, Preview, Unconfirmed, perform, preview
from webapp.play.undo.planning import Undo
from webapp.store.documents import document
from webapp.store.files import parse_json
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.live import updates
from webapp.web.screens.pages import fragment
from webapp.web.screens.templating import digest

bp = Blueprint("taps", __name__, url_prefix="/t/<table_id>")

_NO_QUESTION: dict[str, object] = {"title": "", "changed": False, "blocked": None}


class Tap(Form):
    action = StringField(default="")
    once = StringField()
    seen = StringField()
    """The digest of the steps that the button promised, if it did."""
    sure = BooleanField()
    ask = StringField()
    """A title under which to show the steps first."""
    through = IntegerField()
    """For an undo, the last of a run of entries that were one change to whoever made them."""

    def is_as_promised(self, result: Preview) -> bool:
        return not self.seen.data or self.seen.data == digest(result.steps)

    def accepts(self, result: Preview) -> bool:
        return self.is_as_promised(result) and (self.sure.data or not result.warning)


def _perform(seat: Seat, action: Action, tap: Tap) -> Done:
    try:
        return perform(host(), seat, action, tap.once.data, tap.accepts)
    except Blocked as blocked:
        in_the_run = blocked.may_undo_all and all(entry <= (tap.through.data or 0) for entry in blocked.later)
        if not (in_the_run and isinstance(action, Undo)):
            raise
        tap.seen.data = digest(blocked.steps)
        return perform(host(), seat, replace(action, with_later=True), tap.once.data, tap.accepts)


@bp.post("/do")
@seated
def do(seat: Seat) -> ResponseReturnValue:
    tap = Tap(request.form)
    action = read_action(host().book, parse_json((tap.action.data or "").encode()))
    try:
        if not tap.ask.data:
            return updates.after(_perform(seat, action, tap))
        question = {"result": preview(host(), seat, action), "title": tap.ask.data}
    except Unconfirmed as unconfirmed:
        question = {"result": unconfirmed.preview, "changed": not tap.is_as_promised(unconfirmed.preview)}
    except Blocked as blocked:
        question = {"blocked": blocked}
    written = {"do": action.do} | document(action)
    asked = fragment("fragments/confirm.html", tables.look(host(), seat), action=written, **(_NO_QUESTION | question))
    return updates.question(make_response(asked))
