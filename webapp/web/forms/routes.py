"""The list of forms, and their addresses."""

from functools import cache

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from webapp.engine.book import Rulebook
from webapp.engine.refusal import Refusal
from webapp.play.perform import already_done
from webapp.play.permissions import require_gm
from webapp.store.seats import Seat
from webapp.web.forms import (
    building,
    characters,
    encounter_files,
    foes,
    importing,
    preparing,
    replies,
    running,
    scars,
    story,
    table,
    victims,
)
from webapp.web.forms.base import ActionForm, FormData, Scope
from webapp.web.forms.editor import Editor
from webapp.web.http.access import host, seated
from webapp.web.screens.games import Screens, screens_of

bp = Blueprint("forms", __name__, url_prefix="/t/<table_id>/forms")

_SHARED: tuple[type[ActionForm], ...] = (
    *(building.NewHero, characters.NewFoe, characters.About, importing.ImportCharacter),
    *(story.ConceptEditor, story.NotesEditor, story.NewItem, story.BelongingEditor),
    *(victims.AnswerForm, table.HouseRules, table.ClockEditor, table.Dice),
    *(table.TitlesEditor, table.TableNotes),
    *(preparing.NewEncounter, preparing.ChangeEncounter, preparing.ToBench, encounter_files.ImportEncounter),
    *(running.FirstTurn, running.Tags),
    *(scars.ScarEditor, scars.OldScar),
)


@cache
def forms_of(book: Rulebook) -> dict[str, type[ActionForm]]:
    """By name. A shared form has every game's additions mixed in."""
    shared = {kind.name: kind for kind in _SHARED}
    forms = dict(shared)
    for screens in (game.adapter(Screens) for game in book.games.values()):
        for kind in (screens.hit, *screens.forms):
            if kind.name not in forms:
                forms[kind.name] = kind
            elif issubclass(kind, shared.get(kind.name, ())):
                forms[kind.name] = type(kind.__name__, (kind, forms[kind.name]), {})
            else:
                raise TypeError(f"Two forms are named {kind.name}.")
    return forms


def _kind(name: str) -> type[ActionForm]:
    return forms_of(host().book).get(name) or abort(404)


def _built(kind: type[ActionForm], scope: Scope, sent: FormData | None = None) -> ActionForm:
    """Refuses a seat that has no business with the form. Its action is authorised again when it is performed."""
    if kind.gm_only:
        require_gm(scope.view.seat)
    if kind.on_own_sheet:
        scope.view.require_own([scope.who(kind.part).id])
    form = kind(scope, sent)
    if isinstance(form, foes.FoeForm) and form.search.pick:
        form = foes.LibraryFoe(scope, sent, form.search)
    form.offer_choices()
    return form


@bp.get("/hit")
@seated
def open_hit(seat: Seat) -> ResponseReturnValue:
    return _hit(Scope.of_request(seat))


def _hit(scope: Scope) -> ResponseReturnValue:
    """The Hit form of the part asked for, or else the one that this browser last used."""
    if not (hits := victims.hits_open_to(scope)):
        raise Refusal("There is no part in play to hit." if scope.ids else "Tick the characters to hit first.")
    last = request.args.get("part") or request.cookies.get(victims.LAST_PART_COOKIE)
    kind = next((hit for hit in hits if hit.part.key == last), hits[0])
    return replies.previewed(_built(kind, scope), opening=True)


@bp.get("/attack")
@seated
def open_attack(seat: Seat) -> ResponseReturnValue:
    """The way to attack of the part asked for, or else of the first that both have. With none, it is a plain hit."""
    scope = Scope.of_request(seat)
    who, target = scope.who(None), scope.view.find(scope.target)
    shared = (key for key in who.parts if not target or key in target.parts)
    kinds = {key: kind for key in shared if (kind := screens_of(key).attack_by(who))}
    if not kinds:
        return _hit(Scope(scope.view, (scope.target,), from_dashboard=True))
    kind = kinds.get(request.args.get("part", "")) or next(iter(kinds.values()))
    return replies.previewed(_built(kind, scope), opening=True)


@bp.get("/<name>")
@seated
def open_form(seat: Seat, name: str) -> ResponseReturnValue:
    return replies.previewed(_built(_kind(name), Scope.of_request(seat)), opening=True)


@bp.post("/<name>")
@seated
def submit(seat: Seat, name: str) -> ResponseReturnValue:
    kind, sent = _kind(name), request.form
    applies = "preview" not in sent and not issubclass(kind, Editor)
    if applies and (done := already_done(host(), seat, sent.get("once", ""))):
        return replies.closed(done, sent["once"])
    form = _built(kind, Scope.of_request(seat), sent)
    if "preview" in sent:
        return replies.previewed(form)
    response = replies.saved(form) if isinstance(form, Editor) else replies.applied(form)
    if isinstance(form, victims.HitForm):
        form.remember(response)
    return response
