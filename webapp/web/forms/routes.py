"""The addresses of every form."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from webapp.engine.refusal import Refusal
from webapp.games.merits.forms import injuries, merits, poisons
from webapp.games.pulp.forms import editors as pulp
from webapp.games.trine.forms import editors as trine
from webapp.games.trine.forms import stat_blocks
from webapp.play.perform import already_done
from webapp.store.seats import Seat
from webapp.web.forms import characters, hits, importing, own_types, replies, table, victims
from webapp.web.forms.base import ActionForm, Scope
from webapp.web.forms.editor import Editor
from webapp.web.http.access import host, keep_cookie, seated

bp = Blueprint("forms", __name__, url_prefix="/t/<table_id>/forms")

_MODULES = (characters, hits, victims, importing, injuries, merits, own_types, poisons, pulp, stat_blocks, table, trine)
FORMS: dict[str, type[ActionForm]] = {
    form.name: form
    for module in _MODULES
    for form in vars(module).values()
    if isinstance(form, type) and issubclass(form, ActionForm) and hasattr(form, "name")
}
LAST_PART_COOKIE = "last_part"


def _kind(name: str) -> type[ActionForm]:
    return FORMS.get(name) or abort(404)


@bp.get("/hit")
@seated
def open_hit(seat: Seat) -> ResponseReturnValue:
    """The Hit form of the part asked for, or else the one that this browser last used."""
    scope = Scope.of_request(seat)
    if not (parts := victims.parts_open_to(scope)):
        raise Refusal("There is no part in play to hit." if scope.ids else "Tick the characters to hit first.")
    last = request.args.get("part") or request.cookies.get(LAST_PART_COOKIE)
    part = next((part for part in parts if part == last), parts[0])
    return replies.previewed(hits.HIT_FORMS[part](scope), opening=True)


@bp.get("/<name>")
@seated
def open_form(seat: Seat, name: str) -> ResponseReturnValue:
    return replies.previewed(_kind(name)(Scope.of_request(seat)), opening=True)


@bp.post("/<name>")
@seated
def submit(seat: Seat, name: str) -> ResponseReturnValue:
    kind, sent = _kind(name), request.form
    if "preview" in sent:
        return replies.previewed(kind(Scope.of_request(seat), sent))
    if issubclass(kind, Editor):
        return replies.saved(kind(Scope.of_request(seat), sent))
    if done := already_done(host(), seat, sent.get("once", "")):
        return replies.closed(done, sent["once"])
    response = replies.applied(kind(Scope.of_request(seat), sent))
    if issubclass(kind, victims.HitForm):
        keep_cookie(response, LAST_PART_COOKIE, kind.part)
    return response
