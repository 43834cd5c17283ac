"""Which changes a seat has seen happen. They choose what it is told, and so must tell no secret."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from webapp.engine.fields import Audience, Field, Place, holds, place_of
from webapp.engine.table import Table
from webapp.engine.values import find
from webapp.play import changes
from webapp.play.visibility import Glimpse, View, view_of
from webapp.store.entries import Change
from webapp.store.tables import Stored


def _may_be_kept_back(field: Field) -> bool:
    return field.names_characters or field.by_moves or field.audience.value > Audience.SHEET.value


def _is_in_plain_sight(view: View, path: list[str]) -> bool:
    if path[0] == "characters" and not find(view.table.characters, path[1]):
        return False
    if path[0] == "turns":
        return False
    return _is_open(
        place_of(type(view.table)), (path[0], "", *path[2:]) if path[0] == "characters" and path[1:] else tuple(path)
    )


@lru_cache(maxsize=1024)
def _is_open(table: Place, path: tuple[str, ...]) -> bool:
    places = table.along(list(path))
    return not (holds(places[-1], _may_be_kept_back) or any(_may_be_kept_back(each.own) for each in places))


def _as_known(view: View, real: Table) -> Table:
    """A foe shown by name stands in as a sheet that holds only what is known of it, and what this seat has sent it."""
    sheets = []
    for who in view.cast:
        if isinstance(who, Glimpse):
            sent = tuple(each for each in real.character(who.id).waiting if each.sender == view.seat.id)
            known: dict[str, Any] = {"portrait": who.portrait, "notes": who.faring, **who.granted}
            who = real.book.character(id=who.id, name=who.name, waiting=sent, tags=who.tags, inert=who.inert, **known)
        sheets.append(who)
    return replace(view.table, characters=tuple(sheets))


def changes_seen(view: View, stored: Stored, made: list[Change]) -> list[Change]:
    """Those in plain sight, and whatever difference the others have made to the view."""
    plain: list[Change] = []
    others: list[Change] = []
    for change in made:
        (plain if view.seat.is_gm or _is_in_plain_sight(view, change["path"]) else others).append(change)
    if not others:
        return plain
    earlier = changes.reverted(stored.table, others, strictly=False)
    before, now = _as_known(view_of(view.seat, replace(stored, table=earlier)), earlier), _as_known(view, stored.table)
    known = before.by_id | now.by_id
    plain += [each for each in others if each["path"][2:] in (["shown"], ["kind"]) and each["path"][1] in known]
    return plain + changes.between(before, now)
