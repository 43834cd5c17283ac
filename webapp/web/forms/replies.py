"""What comes of opening, previewing, applying or saving a form."""

from flask import Response, make_response

from webapp.play.actions import read_action
from webapp.play.perform import Done, Preview, Unconfirmed, perform
from webapp.rules.refusal import Refusal
from webapp.web import live
from webapp.web.access import host
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.pages import fragment, go_to, table_url
from webapp.web.problems import status_of
from webapp.web.templating import digest


def _draw(form: ActionForm, status: int = 200, **context: object) -> Response:
    return make_response(fragment(f"forms/{form.template}.html", form.view, form=form, **context), status)


def previewed(form: ActionForm, opening: bool = False) -> Response:
    """While a form is being filled in, a field that is still empty is not yet an error."""
    valid = form.validate()
    for field in form:
        if not any(field.raw_data or ()):
            field.errors = []
    try:
        if form.previews and form.ready and valid:
            form.result = form.foresee(form.action())
    except Refusal as refusal:
        form.refuse(refusal)
    return _draw(form, opening=opening)


def closed(done: Done, once: str) -> Response:
    return live.after(done, fragment("forms/closed.html", done.view, once=once))


def _is_as_shown(form: ActionForm, result: Preview) -> bool:
    return form.rolls or form.asked("seen") in ("", digest(result.steps))


def applied(form: ActionForm) -> Response:
    """It asks first if the result is grave, or is no longer the one that the preview showed."""

    def accepts(result: Preview) -> bool:
        return _is_as_shown(form, result) and (not result.warning or form.asked("sure") == digest(result.steps))

    if not form.validate() or form.form_errors:
        return _draw(form, 422)
    try:
        done = perform(host(), form.view.seat, read_action(form.action()), form.once, accepts)
    except Unconfirmed as unconfirmed:
        form.result = unconfirmed.preview
        return _draw(form, confirming=True, changed=not _is_as_shown(form, form.result))
    except Refusal as refusal:
        form.refuse(refusal)
        return _draw(form, status_of(refusal))
    screen = form.next_screen(done.view)
    return go_to(table_url(done.view.seat) + screen) if screen else closed(done, form.once)


def saved(form: Editor) -> Response:
    """The fields that changed are stored, even while another one is wrong."""
    status, done = 200 if form.validate() else 422, None
    try:
        if form.changed:
            edit = read_action(form.action())
            done = perform(host(), form.view.seat, edit, form.asked("save"), lambda result: result.changes_anything)
            form.saved(done.view)
    except Unconfirmed:
        # A field is sent once more as its form goes. An entry for that would take the real one's place under Undo.
        form.saved(form.view)
    except Refusal as refusal:
        form.refuse(refusal)
        status = status_of(refusal)
    closing = status == 200 and not form.asked("keep")
    drawn = fragment(f"forms/{'closed' if closing else form.template}.html", form.view, form=form, once=form.once)
    response = live.after(done, drawn) if done else make_response(drawn)
    response.status_code = status
    return response
