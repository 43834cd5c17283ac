"""The foes that a GM can bring in: this table's, those of their other tables, and each game's stock."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from webapp.engine.book import Rulebook
from webapp.engine.cast import as_new
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.table import Table
from webapp.engine.values import MAX_NAME, match_key
from webapp.play import tables
from webapp.play.visibility import View
from webapp.store import files
from webapp.store.seats import Seat
from webapp.store.tables import NoSuchTable
from webapp.web.http.access import host
from webapp.web.http.guards import count_wrong_keys
from webapp.web.http.held import held_seats
from webapp.web.screens.welcome import welcome_of

MAX_OTHER_TABLES = 20
MOST_FROM_ONE = 8


@dataclass(frozen=True)
class _Source:
    key: str
    label: str
    table: Table
    seat: Seat | None = None


@dataclass(frozen=True)
class Found:
    value: str
    source: str
    who: Character
    """As they would arrive."""
    settings: Settings
    seat: Seat | None
    """The GM's seat at the table that has their portrait."""


@cache
def _stock(book: Rulebook, path: Path) -> Table:
    return files.read_file(book, path.read_bytes()).table


def _other_tables(view: View) -> Iterator[_Source]:
    """One at a time, since each may be large. A browser sends its newest cookies last."""
    seats, wrong = held_seats()
    count_wrong_keys(wrong)
    others = {seat.table_id: seat for seat in seats.values() if seat.is_gm and seat.table_id != view.seat.table_id}
    for seat in list(reversed(others.values()))[:MAX_OTHER_TABLES]:
        with suppress(NoSuchTable):
            table = tables.look(host(), seat).table
            yield _Source(seat.table_id, table.name, table, seat)


def _sources(view: View) -> Iterator[_Source]:
    book, played = host().book, view.table.parts_in_play
    yield _Source("here", "This table", view.table)
    yield from _other_tables(view)
    for key, game in book.games.items():
        if key in played and (path := welcome_of(key).foes):
            yield _Source(key, f"Stock, {game.part.label}" if len(played) > 1 else "", _stock(book, path))


def _model(who: Character) -> object:
    """What a foe has in common with their numbered copies, wherever they are."""
    return re.sub(r" \d{1,3}$", "", who.name), who.concept, who.portrait, who.notes, who.gm_notes, who.items, who.parts


class Search:
    """Each word of `text` must be in a foe's name or concept, or in the name of their encounter or their table."""

    def __init__(self, view: View, text: str, picked: str) -> None:
        self.found: list[Found] = []
        self.has_more = self.knows_pick = False
        self._words, self._picked = match_key(text[:MAX_NAME]).split(), picked
        self._played, self._models = view.table.parts_in_play, list[object]()
        for source in _sources(view):
            self._look_in(source)

    @property
    def pick(self) -> Found | None:
        return next((each for each in self.found if each.value == self._picked), None)

    def _matches(self, who: Character, source: _Source) -> bool:
        said = match_key(f"{who.name} {who.concept} {who.encounter} {source.label if source.key != 'here' else ''}")
        return all(word in said for word in self._words)

    def _look_in(self, source: _Source) -> None:
        room = MOST_FROM_ONE
        for who in source.table.characters:
            if who.is_pc or (who.parts and self._played.isdisjoint(who.parts)):
                continue
            is_picked = (value := f"{source.key}.{who.id}") == self._picked
            self.knows_pick |= is_picked
            if not (is_picked or room >= 0) or not self._matches(who, source):
                continue
            if _model(who) in self._models and not is_picked:  # Most copies are unhurt, and this is quicker.
                continue
            unplayed: dict[str, Any] = dict.fromkeys(who.parts.keys() - self._played)
            new = as_new(replace(who, **unplayed))
            if (model := _model(new)) in self._models and not is_picked:
                continue
            room -= 1
            if room < 0 and not is_picked:
                self.has_more = True
                continue
            self._models.append(model)
            self.found.append(Found(value, source.label, new, source.table.settings, source.seat))
