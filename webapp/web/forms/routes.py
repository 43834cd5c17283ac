"""Opening, previewing and applying any form."""

from flask import Blueprint, Response, abort, make_response, request
from flask.typing import ResponseReturnValue

from webapp.play import tables
from webapp.play.actions import read_action
from webapp.play.perform import Done, Preview, Unconfirmed, already_done, perform
from webapp.rules.refusal import Refusal
from webapp.store.seats import Seat
from webapp.web import live
from webapp.web.access import COOKIE_LIFE, host, seated
from webapp.web.forms import characters, hits, merits, poisons, pulp, table, trine
from webapp.web.forms.base import ActionForm, Scope
from webapp.web.forms.editor import Editor
from webapp.web.pages import fragment, go_to, table_url
from webapp.web.problems import status_of
from webapp.web.templating import digest

bp = Blueprint("forms", __name__, url_prefix="/t/<table_id>/forms")

FORMS: dict[str, type[ActionForm]] = {
    form.name: form
    for module in (characters, hits, merits, poisons, pulp, table, trine)
    for form in vars(module).values()
    if isinstance(form, type) and issubclass(form, ActionForm) and hasattr(form, "name")
}
LAST_PART_COOKIE = "last_part"


def _scope(seat: Seat) -> Scope:
    asked = request.args
    return Scope(tables.look(host(), seat), tuple(asked.getlist("who")), asked.get("item", ""), "dashboard" in asked)


def _kind(name: str) -> type[ActionForm]:
    return FORMS.get(name) or abort(404)


def _draw(form: ActionForm, **context: object) -> str:
    return fragment(f"forms/{form.template}.html", form.view, form=form, **context)


def _preview(form: ActionForm) -> None:
    """While a form is being filled in, a field that is still empty is not yet an error."""
    valid = form.validate()
    for field in form:
        if not (field.raw_data and any(field.raw_data)):
            field.errors = []
    try:
        if form.previews and form.ready and valid:
            form.result = form.foresee(form.action())
    except Refusal as refusal:
        form.refuse(refusal)


def _open(kind: type[ActionForm], scope: Scope) -> str:
    form = kind(scope)
    _preview(form)
    return _draw(form, opening=True)


@bp.get("/hit")
@seated
def open_hit(seat: Seat) -> ResponseReturnValue:
    """The Hit form of the part that this browser last used."""
    scope = _scope(seat)
    if not (parts := hits.parts_open_to(scope)):
        raise Refusal("That sheet has no part to hit." if scope.ids else "Tick the characters to hit first.")
    last = request.cookies.get(LAST_PART_COOKIE)
    return _open(hits.HIT_FORMS[next((part for part in parts if part == last), parts[0])], scope)


@bp.get("/<name>")
@seated
def open_form(seat: Seat, name: str) -> ResponseReturnValue:
    return _open(_kind(name), _scope(seat))


def _closed(done: Done, once: str) -> Response:
    return live.after(done, fragment("forms/closed.html", done.view, once=once))


@bp.post("/<name>")
@seated
def submit(seat: Seat, name: str) -> ResponseReturnValue:
    kind, sent = _kind(name), request.form
    if "preview" in sent:
        _preview(form := kind(_scope(seat), sent))
        return _draw(form)
    if issubclass(kind, Editor):
        return _save(seat, kind(_scope(seat), sent))
    if done := already_done(host(), seat, sent.get("once", "")):
        return _closed(done, sent["once"])
    return _apply(seat, kind(_scope(seat), sent))


def _apply(seat: Seat, form: ActionForm) -> ResponseReturnValue:
    def as_shown(result: Preview) -> bool:
        return form.rolls or form.asked("seen") in ("", digest(result.steps))

    def accepts(result: Preview) -> bool:
        return as_shown(result) and (not result.warning or form.asked("sure") == digest(result.steps))

    try:
        if not form.validate():
            return _draw(form), 422
        done = perform(host(), seat, read_action(form.action()), form.once, accepts)
    except Unconfirmed as unconfirmed:
        form.result = unconfirmed.preview
        return _draw(form, confirming=True, changed=not as_shown(form.result))
    except Refusal as refusal:
        form.refuse(refusal)
        return _draw(form), status_of(refusal)
    if isinstance(form, characters.NewHero):
        return go_to(f"{table_url(seat)}/sheet/{done.view.table.characters[-1].id}")
    response = _closed(done, form.once)
    if isinstance(form, hits.HitForm):
        response.set_cookie(LAST_PART_COOKIE, form.part, COOKIE_LIFE, httponly=True, samesite="Lax")
    return response


def _save(seat: Seat, form: Editor) -> ResponseReturnValue:
    status, done = 200 if form.validate() else 422, None
    try:
        if form.changed:
            done = perform(host(), seat, read_action(form.action()), form.asked("save"))
            form.saved(done.view)
    except Refusal as refusal:
        form.refuse(refusal)
        status = status_of(refusal)
    closing = status == 200 and not form.asked("keep")
    drawn = fragment("forms/closed.html", form.view, once=form.once) if closing else _draw(form)
    response = live.after(done, drawn) if done else make_response(drawn)
    response.status_code = status
    return response
