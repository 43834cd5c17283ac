"""Buttons that send a whole action in one tap."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, Form, StringField

from webapp.play import tables
from webapp.play.actions import read_action
from webapp.play.errors import Blocked
from webapp.play.perform import Preview, Unconfirmed, perform, preview
from webapp.store.documents import document
from webapp.store.files import parse_json
from webapp.store.seats import Seat
from webapp.web import live
from webapp.web.access import host, seated
from webapp.web.pages import fragment
from webapp.web.templating import digest

bp = Blueprint("taps", __name__, url_prefix="/t/<table_id>")


class Tap(Form):
    action = StringField(default="")
    once = StringField()
    seen = StringField()
    """The digest of the steps that the button promised, if it did."""
    sure = BooleanField()
    ask = StringField()
    """A title under which to show the steps first."""

    def is_as_promised(self, result: Preview) -> bool:
        return not self.seen.data or self.seen.data == digest(result.steps)

    def accepts(self, result: Preview) -> bool:
        return self.is_as_promised(result) and (self.sure.data or not result.warning)


@bp.post("/do")
@seated
def do(seat: Seat) -> ResponseReturnValue:
    tap = Tap(request.form)
    action = read_action(parse_json((tap.action.data or "").encode()))
    try:
        if not tap.ask.data:
            return live.after(perform(host(), seat, action, tap.once.data, tap.accepts))
        question = {"result": preview(host(), seat, action), "title": tap.ask.data}
    except Unconfirmed as unconfirmed:
        question = {"result": unconfirmed.preview, "changed": not tap.is_as_promised(unconfirmed.preview)}
    except Blocked as blocked:
        question = {"blocked": blocked}
    written = {"do": action.do} | document(action)
    return fragment("fragments/confirm.html", tables.look(host(), seat), action=written, **question)
