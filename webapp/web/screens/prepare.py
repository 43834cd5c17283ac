"""Prepare: the GM's encounters, and whoever else is on the bench."""

from collections import Counter
from dataclasses import dataclass, field

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.engine.encounters import Encounter
from webapp.engine.sheet import Character
from webapp.engine.table import Table
from webapp.engine.values import match_key
from webapp.play import tables
from webapp.play.permissions import require_gm
from webapp.store.seats import Seat
from webapp.web.http.access import host, seated
from webapp.web.live.sections import Section
from webapp.web.screens.pages import live_screen, table_page

bp = Blueprint("prepare", __name__, url_prefix="/t/<table_id>")


@dataclass(frozen=True)
class Group:
    name: str
    notes: str
    benched: list[Character] = field(default_factory=list)
    on_stage: list[Character] = field(default_factory=list)


@dataclass(frozen=True)
class Ready:
    """What the dashboard says of the bench."""

    encounters: dict[str, int]
    """How many wait in each that has any."""
    heroes: list[Character]
    foes: list[Character]
    cleared: list[Character]
    """The fallen foes. Like the last two lists, it has only those who are in no encounter."""


@bp.app_template_global()
def ready(table: Table) -> Ready:
    found, spellings = Ready({}, [], [], []), dict[str, str]()
    counts = Counter([who.encounter for who in table.characters if who.benched])
    for who in (who for who in table.characters if who.benched and not who.encounter) if counts.pop("", 0) else ():
        (found.heroes if who.is_pc else found.cleared if who.beaten else found.foes).append(who)
    for name, count in counts.items():
        name = spellings.setdefault(match_key(name), name)
        found.encounters[name] = found.encounters.get(name, 0) + count
    return found


@bp.app_template_global()
def under_way(table: Table) -> list[Encounter]:
    """Those with notes that have someone in the scene."""
    names = {match_key(who.encounter) for who in table.on_stage if who.encounter}
    return [each for each in table.encounters if each.notes and match_key(each.name) in names] if names else []


def _groups(table: Table) -> list[Group]:
    notes = {match_key(each.name): each.notes for each in reversed(table.encounters)}
    groups = {match_key(name): Group(name, notes.get(match_key(name), "")) for name in table.encounter_names}
    for who in table.characters:
        if group := groups.get(match_key(who.encounter)):
            (group.benched if who.benched else group.on_stage).append(who)
    return list(groups.values())


@bp.get("/prepare")
@seated
def show(seat: Seat) -> ResponseReturnValue:
    require_gm(seat, "prepare encounters")
    return table_page("prepare/page.html", tables.look(host(), seat))


LIVE = live_screen(
    lambda drawing: [("prepare",)] * drawing.view.seat.is_gm,
    prepare=Section("prepare/all.html", lambda drawing: {"encounters": _groups(drawing.view.table)}),
)
