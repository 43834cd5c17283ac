"""The log, as one seat may read it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlalchemy import Connection

from webapp.engine.book import Rulebook
from webapp.engine.headlines import Headline
from webapp.engine.refusal import no_such_character
from webapp.engine.steps import Step
from webapp.engine.values import find
from webapp.play import permissions
from webapp.play.host import Host
from webapp.play.undo.marks import Marks
from webapp.play.visibility import Visibility
from webapp.store import entries, former, tables, topics
from webapp.store.entries import MAX_NUMBER, Entry
from webapp.store.seats import Seat

PAGE = 50
MOST_STEPS = 5000
"""A page ends early once it has this many."""
MOST_DELETED = 100
_CHUNK = 200


@dataclass(frozen=True)
class Line:
    entry: int
    at: datetime
    by: str
    action: str
    steps: tuple[Step, ...]
    undone: bool
    may_undo: bool
    takes_back: bool
    headlines: tuple[Headline, ...]


def line_of(seat: Seat, entry: Entry, undone: bool = False, takes_back: bool = False) -> Line:
    at, may_undo = datetime.fromtimestamp(entry.at, UTC), permissions.may_undo(seat, entry)
    return Line(
        entry.number, at, entry.seat_name, entry.action, entry.steps, undone, may_undo, takes_back, entry.headlines
    )


class _Reader:
    """One seat's reading of the log, or of the entries that speak of one character."""

    def __init__(self, connection: Connection, book: Rulebook, seat: Seat, about: str | None, news: bool) -> None:
        self._connection, self._seat, self._about, self._news = connection, seat, about, news
        states = () if seat.is_gm else (tables.load(connection, book, seat.table_id).table,)
        self._visibility = Visibility(connection, seat, *states)

    def _numbers(self, after: int, before: int, newest_first: bool, most: int) -> Iterator[Sequence[int]]:
        """Batches of entries, among which are all that the seat may read."""
        numbers = range(after + 1, before)[:: -1 if newest_first else 1]
        if self._about is None:
            # A player's next entries are nearly always enough, and are found without the index.
            yield (nearest := numbers if self._seat.is_gm else numbers[: 2 * most])
            if nearest == numbers:
                return
            after, before = (after, nearest[-1]) if newest_first else (nearest[-1], before)
        among = (
            [topics.about(self._about)] if self._about and self._seat.is_gm else self._visibility.topics(self._about)
        )
        yield from topics.batches(self._connection, self._seat.table_id, among, after, before, newest_first)

    def _speaks_of(self, steps: Iterable[Step]) -> bool:
        return any(self._about is None or self._about in step.about for step in steps)

    def between(self, after: int, before: int, newest_first: bool, most: int) -> list[Entry]:
        """Each with only what the seat may read."""
        found, count = [], 0
        for numbers in self._numbers(after, before, newest_first, most):
            for entry in entries.told(self._connection, self._seat.table_id, numbers):
                steps, headlines = self._visibility.steps(entry.steps), self._visibility.steps(entry.headlines)
                if self._speaks_of(steps) or (self._news and self._speaks_of(headlines)):
                    found.append(replace(entry, steps=steps, headlines=headlines))
                    count += len(entry.steps)
                    if len(found) == most or count >= MOST_STEPS:
                        return found
        return found

    def lines(self, found: list[Entry], marks: Marks) -> list[Line]:
        links = entries.links(self._connection, self._seat.table_id, [entry.number for entry in found])
        undone = marks.undone(self._connection, links)
        return [
            line_of(self._seat, entry, entry.number in undone, link.takes_back)
            for entry, link in zip(found, links, strict=True)
        ]


def require_known(host: Host, seat: Seat, id: str) -> str:
    """Refuse an id unless the seat knows of that character, at the table or deleted from it. Gives their name."""
    with host.database.reading() as connection:
        table = tables.load(connection, host.book, seat.table_id).table
        who = find(table.characters, id)
        name = (
            who.name if who and (seat.is_gm or not who.is_backstage) else former.name_of(connection, seat.table_id, id)
        )
        if not (name and Visibility(connection, seat, table).knows_of([id])):
            raise no_such_character(id)
        return name


def deleted(host: Host, seat: Seat) -> dict[str, str]:
    """The names, by id, of the characters last deleted of those that the seat knew of."""
    with host.database.reading() as connection:
        return former.latest(connection, seat.table_id, MOST_DELETED, hidden_too=seat.is_gm)


def read(
    host: Host, seat: Seat, before: int | None = None, about: str | None = None, most: int = PAGE, news: bool = False
) -> list[Line]:
    """Newest first. An entry with no step that the seat may read is left out, unless a headline will do for `news`."""
    with host.database.reading() as connection:
        revision, reader = tables.revision(connection, seat.table_id), _Reader(connection, host.book, seat, about, news)
        found = reader.between(0, min(revision + 1, MAX_NUMBER if before is None else before), True, most)
        return reader.lines(found, Marks(seat.table_id, found[-1].number, revision)) if found else []


def whole(host: Host, seat: Seat, revision: int, about: str | None) -> Iterator[list[Line]]:
    """The log up to this revision, oldest first, a few lines at a time. No connection is held in between."""
    marks, after = Marks(seat.table_id, 0, revision), 0
    while True:
        with host.database.reading() as connection:
            reader = _Reader(connection, host.book, seat, about, news=False)
            lines = reader.lines(reader.between(after, revision + 1, False, _CHUNK), marks)
        if not lines:
            return
        yield lines
        after = lines[-1].entry
