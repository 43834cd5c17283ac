"""The top of every screen at a table: its title, and what the seat is needed for."""

from collections.abc import Container
from dataclasses import dataclass

from flask import request

from webapp.engine.sheet import Character
from webapp.engine.steps import titled
from webapp.engine.text import isolated
from webapp.engine.values import find
from webapp.play import permissions
from webapp.play.prompts import waiting_for_gm
from webapp.play.seating import Seating
from webapp.play.visibility import View
from webapp.web.http.access import host
from webapp.web.live.bases import with_own_turn
from webapp.web.live.sections import Basis, Drawing, Section
from webapp.web.screens.games import screens_of

_LETTER_COUNTRIES = ("US", "CA", "MX", "PH")


@dataclass(frozen=True)
class Need:
    keys: list[str]
    """One for each thing that waits, by which the page can tell a new one."""
    text: str
    who: str = ""
    """The sheet on which to answer it. Without one, it is on the dashboard."""
    only_there: bool = False
    """Whether the dashboard has no card for it."""

    def is_on(self, screen: str, subject: str) -> bool:
        return not self.only_there if screen == "dashboard" else screen == "sheet" and subject == self.who

    def is_all_about(self, who: Character) -> bool:
        return all(key.startswith((f"{who.id}/", f"{who.id}#")) for key in self.keys)


@dataclass(frozen=True)
class Masthead:
    title: str
    needs: list[str]
    elsewhere: list[Need]
    """What is to be answered on some other screen."""
    plays: dict[str, str]
    """The names of a player's characters by id, from which the page can tell that one has changed hands."""
    on_own_sheet: bool
    who: Character | None
    """Whose sheet this is, if it is one."""


def _awaited(view: View) -> list[tuple[str, str]]:
    return [each for key in host().book.games for each in screens_of(key).needs(view)]


def _turn_of(view: View, ids: Container[str]) -> list[Need]:
    turns = view.table.turns
    who = find(view.table.characters, turns.now) if turns.now and turns.now in ids else None
    if not who or who.out_of_play:
        return []
    return [Need([f"{who.id}/turn {turns.round}"], f"{who.name} is up", "" if view.seat.is_gm else who.id)]


def _of_gm(view: View, seats: Seating) -> list[Need]:
    # What waits for a hero whom nobody plays is the GM's to answer too.
    played = {id for seat in seats.players for id in seat.plays}
    due = [*waiting_for_gm(view, played), *dict.fromkeys(key for id, key in _awaited(view) if id not in played)]
    asking = [Need([id], f"Someone asks for {seat.name}'s seat") for id, seat in seats.requests.items()]
    return asking + [Need(due, f"{len(due)} waiting for you")] * bool(due) + _turn_of(view, view.mine - played)


def _of_player(view: View) -> list[Need]:
    mine = (who for who in view.table.characters if who.id in view.mine and not who.out_of_play)
    awaited, needs = _awaited(view), []
    for who in mine:
        due = [each.id for each in who.waiting if permissions.may_answer(view, who, each)]
        in_play = [key for id, key in awaited if id == who.id]
        if keys := [f"{who.id}/{key}" for key in due + in_play]:
            needs.append(Need(keys, f"{len(keys)} waiting for {who.name}", who.id, only_there=bool(in_play)))
    return needs + _turn_of(view, view.mine)


def masthead_of(drawing: Drawing) -> Masthead:
    view, screen, subject = drawing.view, drawing.place.screen or "dashboard", drawing.place.subject
    needs = _of_gm(view, drawing.seating) if view.seat.is_gm else _of_player(view)
    keys = [key for need in needs for key in need.keys]
    who = find(view.table.characters, subject) if screen == "sheet" else None
    name = who.name if who else view.table.name if screen in ("sheet", "dashboard") else titled(screen)
    away = (need for need in needs if not need.is_on(screen, subject))
    elsewhere = [need for need in away if not (who and need.is_all_about(who))]
    plays = {} if view.seat.is_gm else {who.id: who.name for who in view.table.characters if who.id in view.mine}
    call = f"({len(keys)}) You’re needed · " if keys else ""
    return Masthead(f"{call}{isolated(name)} · Scarbook", keys, elsewhere, plays, bool(who) and subject in plays, who)


def usual_paper() -> str:
    language = request.environ.get("HTTP_ACCEPT_LANGUAGE", "").partition(",")[0]
    return "letter" if language.upper().endswith(_LETTER_COUNTRIES) else "a4"


def _top(drawing: Drawing, screen: str, _id: str) -> dict[str, object]:
    return {"screen": screen, "masthead": drawing.once(masthead_of)}


def _top_basis(drawing: Drawing, _screen: str, _id: str) -> Basis:
    view = drawing.view
    seats = (*drawing.seating.players, *drawing.seating.requests) if view.seat.is_gm else ()
    under_way = view.table.is_mid_play and view.stamps.everything
    return with_own_turn(drawing, view.stamps.due, under_way, usual_paper(), *seats)


def top_of(drawing: Drawing) -> tuple[str, ...]:
    screen, subject, _ = drawing.place
    return "top", screen, subject if screen == "sheet" and subject in drawing.view.table.by_id else ""


TOP = Section("top.html", _top, _top_basis)
