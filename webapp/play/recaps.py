"""What is worth remembering of a session. It is made for someone who plays nobody, whoever asks for it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import islice

from sqlalchemy import Connection

from webapp.engine.book import Rulebook
from webapp.engine.clock import NewSession
from webapp.engine.headlines import TIME, Headline
from webapp.engine.scars import Scar
from webapp.engine.sheet import Character
from webapp.engine.table import Clock
from webapp.play.chronology import Chronology
from webapp.play.host import Host
from webapp.play.visibility import View, Visibility, view_of
from webapp.store import entries, tables, topics
from webapp.store.entries import Entry
from webapp.store.seats import Seat

MOST_HEADLINES = 200
MOST_SCENES = 60
MOST_SCARS = 60
MOST_READ = 3000
"""Entries with a headline of a kind that is remembered, or that move the clock."""


@dataclass
class Scene:
    clock: Clock
    headlines: list[Headline] = field(default_factory=list)


@dataclass
class Recap:
    view: View
    """The players' own."""
    session: int
    clock: Clock
    """As the session left it."""
    began: datetime | None = None
    scenes: list[Scene] = field(default_factory=list)
    scars: list[tuple[Character, Scar]] = field(default_factory=list)
    is_cut: bool = False
    """Whether there was more than it has room for."""

    @property
    def is_over(self) -> bool:
        return self.session != self.view.table.clock.session


def _remembered(book: Rulebook) -> set[str]:
    return {key for key, kind in book.happenings.items() if kind.is_remembered}


def _worth_reading(connection: Connection, view: View, stretches: list[range], log: Chronology) -> Iterator[Entry]:
    table_id, among = view.seat.table_id, [topics.headline(kind) for kind in (*_remembered(view.table.book), TIME.key)]
    for stretch in stretches:
        for numbers in topics.batches(connection, table_id, among, stretch.start - 1, stretch.stop, newest_first=False):
            yield from entries.told(connection, table_id, log.in_force(numbers))


def _add(recap: Recap, clock: Clock, headlines: list[Headline]) -> None:
    """A scene earns its place by a title or a headline."""
    if not (headlines or clock.titles.scene):
        return
    if not recap.scenes or recap.scenes[-1].clock.scene != clock.scene:
        if len(recap.scenes) == MOST_SCENES:
            recap.is_cut = True
            return
        recap.scenes.append(Scene(clock))
    room = MOST_HEADLINES - sum(len(scene.headlines) for scene in recap.scenes)
    recap.scenes[-1].headlines += headlines[:room]
    recap.is_cut = len(headlines) > room


def _add_scenes(recap: Recap, found: Iterator[Entry], visibility: Visibility, chronology: Chronology) -> None:
    kinds = _remembered(recap.view.table.book)
    for entry in islice(found, MOST_READ):
        headlines = [each for each in visibility.steps(entry.headlines) if each.kind in kinds]
        moves_on = any(each.kind == TIME.key for each in entry.headlines)
        # A new session opens in the last one's scene, which is its own only if something then happens there.
        if headlines or (moves_on and entry.action != NewSession.do):
            _add(recap, chronology.clock_at(entry.number), headlines)
        if recap.is_cut:
            return
    recap.is_cut = next(found, None) is not None


def exists(host: Host, view: View, session: int) -> bool:
    with host.database.reading() as connection:
        return Chronology(connection, view.seat.table_id, view.table.clock, view.revision).has_reached(session)


def of_session(host: Host, asker: Seat, session: int) -> Recap | None:
    """None for a session that the table has not reached."""
    seat = replace(asker, id="", name="", is_gm=False, plays=())
    with host.database.reading() as connection:
        stored = tables.load(connection, host.book, seat.table_id)
        view, chronology = view_of(seat, stored), Chronology(connection, stored.id, stored.table.clock, stored.revision)
        if not chronology.has_reached(session):
            return None
        stretches = chronology.stretches_of(session)
        recap = Recap(view, session, chronology.clock_at(stretches[-1].stop - 1) if stretches else Clock())
        if stretches and stretches[0].start == 1:
            opening = chronology.clock_at(0)
            if opening.session == session:
                _add(recap, opening, [])
        if stretches:
            for first in entries.told(connection, stored.id, stretches[0][:1]):
                recap.began = datetime.fromtimestamp(first.at, UTC)
        found = _worth_reading(connection, view, stretches, chronology)
        _add_scenes(recap, found, Visibility(connection, seat, stored.table), chronology)
    scars = [(who, scar) for who in view.table.characters for scar in who.scars if scar.when.session == session]
    scars.sort(key=lambda each: (not each[0].is_pc, each[1].when.scene or 0))
    return replace(recap, scars=scars[:MOST_SCARS], is_cut=recap.is_cut or len(scars) > MOST_SCARS)
