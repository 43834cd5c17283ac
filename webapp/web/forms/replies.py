"""What comes of opening, previewing, applying or saving a form."""

from dataclasses import replace

from flask import Response, make_response
from wtforms import Field

from webapp.engine.refusal import Refusal
from webapp.play.actions import read_action
from webapp.play.perform import Done, Preview, Unconfirmed, already_done, perform
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.http.access import host
from webapp.web.http.errors import status_of
from webapp.web.live import updates
from webapp.web.screens.pages import fragment, go_to
from webapp.web.screens.templating import digest


def _draw(form: ActionForm, status: int = 200, **context: object) -> Response:
    context = {"opening": False, "confirming": False, "changed": False} | context
    return make_response(fragment(form.template, form.view, form=form, **context), status)


def previewed(form: ActionForm, opening: bool = False) -> Response:
    """While a form is being filled in, a field that is still empty is not yet an error."""
    if isinstance(form, Editor):
        form.storable()
        return _draw(form, opening=opening)
    valid = form.validate()
    for field in form:
        if not any(field.raw_data or ()):
            field.errors = []
    try:
        if (form.previews or form.asked("sure")) and form.ready and valid:
            form.result = form.foresee(form.action())
    except Refusal as refusal:
        form.refuse(refusal)
    return _draw(form, opening=opening, confirming=form.result and form.asked("sure") == digest(form.result.steps))


def closed(done: Done, once: str) -> Response:
    return updates.after(done, fragment("forms/closed.html", done.view, once=once))


def _is_as_shown(form: ActionForm, result: Preview) -> bool:
    return form.asked("seen") in ("", digest(result.steps))


def applied(form: ActionForm) -> Response:
    """It asks first if the result is grave, or is no longer the one that the preview showed."""

    def accepts(result: Preview) -> bool:
        return _is_as_shown(form, result) and (not result.warning or form.asked("sure") == digest(result.steps))

    if not form.validate() or form.form_errors:
        return _draw(form, 422)
    try:
        form.before_applying()
        done = perform(host(), form.view.seat, read_action(host().book, form.action()), form.once, accepts)
    except Unconfirmed as unconfirmed:
        form.result = unconfirmed.preview
        return updates.question(_draw(form, confirming=True, changed=not _is_as_shown(form, form.result)))
    except Refusal as refusal:
        form.refuse(refusal)
        return _draw(form, status_of(refusal))
    screen = form.next_screen(done.view)
    return go_to(screen) if screen else closed(done, form.once)


def _store(form: Editor, fields: list[Field]) -> Done | None:
    """A save that comes twice is answered as it was the first time. One that changes nothing makes no entry."""
    seat, key = form.view.seat, form.asked("save")
    if not fields:
        return already_done(host(), seat, key)
    try:
        return perform(host(), seat, form.edit(fields), key, lambda result: result.changes_anything)
    except Unconfirmed:
        return None


def saved(form: Editor) -> Response:
    """The typed fields are stored, even while another one is wrong."""
    fields = form.storable()
    done, since = _store(form, fields), form.run_began(fields)
    form = form.after_saving(
        fields, done.entry if done else None, replace(form.scope, view=done.view if done else form.view)
    )
    form.storable()
    drawn = _draw(form)
    response = updates.after(done, drawn.get_data(as_text=True), since=since) if done else drawn
    response.status_code = status_of(form.refusal) if form.refusal else 422 if form.errors else 200
    return response
