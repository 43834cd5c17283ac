"""G7: finding the later entries that touched the same values, through the log's index."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from heapq import heapify, heappop, heappush

from sqlalchemy import Connection

from webapp.engine.cached import cached_property
from webapp.engine.refusal import Overtaken
from webapp.engine.table import Table
from webapp.play import changes
from webapp.play.changes import Path
from webapp.play.undo.marks import Marks
from webapp.store import entries, topics
from webapp.store.entries import Change, Entry, Link
from webapp.store.tables import Stored

MOST_TOGETHER = 1000
"""Later entries that one undo may take with it."""
MOST_READ = 12_000_000
"""Characters of JSON that one undo may read, besides the entry's own."""


class TooFarBack(Overtaken):
    def __init__(self, number: int) -> None:
        way_on = "Undo the newer entries first, or set the values by hand."
        super().__init__(f"Too much has changed since entry {number} to undo it in one go. {way_on}", "G7")


@dataclass(frozen=True, eq=False)
class Standing:
    """What is still in force of an entry: an action, or an undo as far as it reached back past the target."""

    link: Link
    effects: dict[int, int]
    changes: list[Change]
    kind: type[Table]

    @property
    def number(self) -> int:
        return self.link.number

    @cached_property
    def values(self) -> set[Path]:
        return {same for change in self.changes for same in changes.same_value(self.kind, change["path"])}

    @cached_property
    def holders(self) -> set[Path]:
        return {path[:length] for path in self.values for length in range(1, len(path))}

    def meets(self, other: "Standing") -> bool:
        """Whether they changed the same value, or one inside the other's, or concern the same action."""
        return not (
            self.values.isdisjoint(other.values)
            and self.values.isdisjoint(other.holders)
            and self.holders.isdisjoint(other.values)
            and self.effects.keys().isdisjoint(other.effects)
        )


class Since:
    """The log from one entry on, in which a later entry and its undo cancel out. It is read only as far as asked."""

    def __init__(self, connection: Connection, stored: Stored, entry: Entry) -> None:
        self.connection, self.stored = connection, stored
        self.marks = Marks(stored.id, entry.number - 1, stored.revision)
        self._entries = {entry.number: entry}
        self._standing: dict[int, Standing] = {}
        self._read = 0
        self._start = entry.number
        (link,) = self.links([entry.number])
        self.is_latest = entry.number == stored.revision
        made = entry.changes if self.is_latest else self._changes_of(link.effects)
        self.target = Standing(link, link.effects, made, type(stored.table))

    def links(self, numbers: Collection[int]) -> list[Link]:
        return entries.links(self.connection, self.stored.id, list(numbers))

    def entry(self, number: int) -> Entry:
        if number not in self._entries:
            if self._read > MOST_READ:
                raise TooFarBack(self._start)
            self._entries[number] = entries.numbered(self.connection, self.stored.id, number)
            self._read += self._entries[number].size
        return self._entries[number]

    def _changes_of(self, effects: dict[int, int]) -> list[Change]:
        """Taking some actions back, newest first, and then making others again, oldest first."""
        back = (self.entry(number).changes for number in sorted(effects, reverse=True) if effects[number] < 0)
        again = (self.entry(number).changes for number in sorted(effects) if effects[number] > 0)
        return [change for made in (*map(changes.inverse, back), *again) for change in made]

    def _what_stands_of(self, link: Link) -> Standing:
        if link.number not in self._standing:
            earlier = self.links([number for number in link.undoes if number <= self._start]) if link.undoes else ()
            effects = entries.effects_of_undoing(earlier) if earlier else link.effects
            self._standing[link.number] = Standing(link, effects, self._changes_of(effects), self.target.kind)
        return self._standing[link.number]

    def _standing_among(self, numbers: Collection[int]) -> Iterator[Standing]:
        links = [link for link in self.links(numbers) if not link.undoes or min(link.undoes) <= self._start]
        undone = self.marks.undone(self.connection, links)
        return (self._what_stands_of(link) for link in links if link.number not in undone)

    def under(self, among: Collection[str], newest_first: bool) -> Iterator[Standing]:
        bounds = (self._start, self.stored.revision + 1)
        for numbers in topics.batches(self.connection, self.stored.id, among, *bounds, newest_first):
            yield from self._standing_among(numbers)

    def newest(self) -> Iterator[Standing]:
        for end in range(self.stored.revision, self._start, -100):
            yield from self._standing_among(range(end, max(end - 100, self._start), -1))

    def topics_within(self, path: Path) -> list[str]:
        return [topics.value(path), *topics.inside(self.connection, self.stored.id, path, self._start)]

    def in_the_way(self, seeds: Iterable[Standing] = ()) -> list[Standing]:
        """The target, these, and each later entry that touched what one of them touched. Oldest first."""
        if self.is_latest:
            return [self.target]
        taken = {each.number: each for each in (self.target, *seeds)}
        due = list(taken)
        heapify(due)
        # Oldest first, so that a value which has been looked up once has nothing more to give.
        looked_up: set[Path] = set()
        while due:
            earlier = taken[heappop(due)]
            fresh = earlier.values - looked_up
            looked_up |= fresh
            for later in self._meeting(earlier, topics.coarse(fresh)):
                if later.number not in taken:
                    taken[later.number] = later
                    heappush(due, later.number)
                if len(taken) > MOST_TOGETHER + 1:
                    raise TooFarBack(self._start)
        return [taken[number] for number in sorted(taken)]

    def _meeting(self, earlier: Standing, values: set[Path]) -> Iterator[Standing]:
        among = {topics.value(path[:length]) for path in values for length in range(1, len(path))}
        among.update(topic for path in values for topic in self.topics_within(path))
        if earlier.link.undoes:
            among.update(topics.turned(number, effect) for number in earlier.effects for effect in (-1, 0, 1))
        for later in self.under(among, newest_first=True):
            if later.number <= earlier.number:
                return
            if later.meets(earlier):
                yield later
