"""A table and its latest entries, read once for all the screens that are to hear of them."""

from dataclasses import dataclass, replace

from webapp.engine.headlines import Headline
from webapp.engine.steps import Step
from webapp.play.host import Host
from webapp.play.log import Line, line_of
from webapp.play.news import changes_seen
from webapp.play.visibility import View, Visibility, view_of
from webapp.store import backstage, entries, tables
from webapp.store.backstage import LastKnown
from webapp.store.entries import Change, Entry
from webapp.store.seats import Seat
from webapp.store.tables import Stored

# A screen that is further behind than this is told nothing of what it has missed.
MAX_CATCH_UP = 20
MAX_CATCH_UP_BYTES = 512 * 1024


@dataclass(frozen=True)
class News:
    view: View
    changes: list[Change] | None
    """For choosing what to tell, and never shown. None is too many to say."""
    steps: tuple[Step, ...]
    headlines: tuple[Headline, ...] = ()
    """The newest entry's first."""


@dataclass(frozen=True)
class Moment:
    stored: Stored
    since: int
    entries: list[Entry]
    """Those after `since`, or the last of them if there is too much to read."""
    absent: dict[str, LastKnown]
    """What the players last knew of those who have left, if the entries speak of any."""

    def news_for(self, seat: Seat, told: int | None = None) -> News:
        """`told` is an entry whose steps the seat already has."""
        untold = [entry for entry in self.entries if entry.number != told]
        readable = Visibility(self.absent, seat, self.stored.table).steps
        steps = readable([step for entry in untold for step in entry.steps])
        headlines = readable([headline for entry in reversed(untold) for headline in entry.headlines])
        view, made = view_of(seat, self.stored), [change for entry in self.entries for change in entry.changes]
        return News(view, changes_seen(view, self.stored, made) if self._is_whole else None, steps, headlines)

    def lines_for(self, seat: Seat) -> list[Line] | None:
        """As the seat's log has them, newest first. None if they may alter earlier lines, or some are missing."""
        if not self._is_whole or any(entry.undoes for entry in self.entries):
            return None
        # Several entries can show someone and hide them again, and so leave the table's outline as it was.
        if len(self.entries) > 1 and not seat.is_gm:
            return None
        readable = Visibility(self.absent, seat, self.stored.table).steps
        read = (replace(each, steps=readable(each.steps), headlines=readable(each.headlines)) for each in self.entries)
        return [line_of(seat, entry) for entry in read if entry.steps or entry.headlines][::-1]

    @property
    def _is_whole(self) -> bool:
        return self.since + len(self.entries) == self.stored.revision


def _speak_of_the_absent(missed: list[Entry], stored: Stored) -> bool:
    told = (each for entry in missed for each in (*entry.steps, *entry.headlines))
    ids = {id for each in told for id in (*each.about, *dict(each.secret_names))}
    return any(not who or who.is_backstage for who in map(stored.table.by_id.get, ids))


def moment_after(entry: Entry, saved: Stored) -> Moment | None:
    """From what has just been saved, if that is enough."""
    return None if _speak_of_the_absent([entry], saved) else Moment(saved, entry.number - 1, [entry], {})


def moment_since(host: Host, table_id: str, revision: int) -> Moment:
    with host.database.reading() as connection:
        stored = tables.load(connection, host.book, table_id)
        missed: list[Entry] = []
        for number in range(stored.revision, revision, -1) if stored.revision - revision <= MAX_CATCH_UP else ():
            if sum(entry.size for entry in missed) > MAX_CATCH_UP_BYTES:
                break
            missed.insert(0, entries.numbered(connection, stored.id, number))
        absent = backstage.known_of_the_absent(connection, table_id) if _speak_of_the_absent(missed, stored) else {}
        return Moment(stored, revision, missed, absent)
