"""G7: the later entries that rest on one without touching its values, such as an item of a type that it added."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from webapp.engine import invariants
from webapp.engine.fields import fields_of
from webapp.engine.refusal import Refusal
from webapp.engine.table import Table
from webapp.engine.values import T
from webapp.play import changes
from webapp.play.changes import Path
from webapp.play.paths import Missing, excerpt, value_at
from webapp.play.undo.search import Since, Standing, TooFarBack
from webapp.store import topics
from webapp.store.documents import Document
from webapp.store.entries import Change

# Past this many sheets tried out, the search settles for entries that are enough, even if fewer would do.
_MOST_TRIED = 1000


def _is_sound(table: Table) -> bool:
    try:
        invariants.check(table)
    except Refusal:
        return False
    return True


def _holds(root: Document, path: Sequence[str]) -> bool:
    try:
        value_at(root, path)
    except Missing:
        return False
    return True


class Search:
    def __init__(self, since: Since) -> None:
        self._since, self._table = since, since.stored.table
        self._may_be_at_odds = invariants.at_odds(self._table)
        self._tried = 0

    def enough(self, going: list[Standing]) -> tuple[list[Standing], Table]:
        """These entries and the fewest others whose undoing leaves a sound table, and that table."""
        seeds: list[Standing] = []
        while True:
            result = self._without(going)
            if result and self._is_good(result):
                break
            suspects = self._suspects(result, set(going), max(1, len(seeds))) if result else []
            if result and self._is_good(result):  # Looking for suspects has shown that an odd sheet was theirs.
                break
            others = (each for each in self._since.newest() if each.changes and each not in going)
            if not (more := suspects or list(islice(others, max(1, len(seeds))))):
                if result and _is_sound(result):
                    return going, result
                raise TooFarBack(self._since.target.number)
            seeds += more
            going = self._since.in_the_way(seeds)
        if not seeds:
            return going, result
        going = self._since.in_the_way(self._fewest(self._suffices, [], sorted(seeds, key=lambda each: each.number)))
        return going, changes.reverted(self._table, [change for each in going for change in each.changes])

    def _without(self, going: Sequence[Standing]) -> Table | None:
        return self._reverted(self._table, [change for each in going for change in each.changes])

    def _reverted(self, table: Table, made: list[Change], strictly: bool = True) -> Table | None:
        self._tried += max(1, len(changes.characters_in(made)))
        with suppress(Missing, Refusal):
            return changes.reverted(table, made, strictly)
        return None

    def _is_good(self, table: Table | None) -> bool:
        return table is not None and _is_sound(table) and invariants.at_odds(table) <= self._may_be_at_odds

    def _suffices(self, seeds: list[Standing]) -> bool:
        return self._is_good(self._without(self._since.in_the_way(seeds)))

    def _fewest(self, suffices: Callable[[list[T]], bool], kept: list[T], spare: list[T]) -> list[T]:
        """Those of `spare` that `kept` needs, given that all of them suffice. It would rather need the last ones."""
        if self._tried > _MOST_TRIED:
            return spare
        if suffices(kept):
            return []
        if len(spare) <= 1:
            return spare
        first, last = spare[: len(spare) // 2], spare[len(spare) // 2 :]
        needed = self._fewest(suffices, kept + last, first)
        return needed + self._fewest(suffices, kept + needed, last)

    def _faulty_parts(self, table: Table) -> Iterator[tuple[Table, list[Path]]]:
        """Each part of the table that is wrong, as a table of its own, with the places where the cause may be."""
        head = replace(table, characters=tuple(type(who)(id=who.id, name=who.name) for who in table.characters))
        if not self._is_good(head):
            absent = table.named - {who.id for who in table.characters}
            own = [(name,) for name in fields_of(type(table)) if name not in ("name", "clock", "characters")]
            yield head, [*own, *(("characters", id) for id in sorted(absent))]
            return
        for who in table.characters:
            if not self._is_good(alone := table.with_only(who)):
                yield alone, [("settings",), ("characters", who.id)]

    def _suspects(self, table: Table, going: set[Standing], most: int) -> list[Standing]:
        """The newest entries that changed each value which is at fault."""
        found: dict[Standing, None] = {}
        for part, places in self._faulty_parts(table):
            changed = [topic for place in places for topic in self._since.topics_within(place)]
            # What has come and gone since, such as every hit that waited, is seldom the cause.
            written = excerpt(part, [who.id for who in part.characters])
            present = [topic for topic in changed if _holds(written, topics.path_of(topic))]
            at_fault = self._values_at_fault(part, present, going)
            for topic in (self._values_at_fault(part, changed, going) if at_fault is None else at_fault) or ():
                staying = (each for each in self._since.under([topic], newest_first=True) if each not in going)
                found |= dict.fromkeys(islice(staying, most))
        return list(found)

    def _values_at_fault(self, part: Table, changed: list[str], going: set[Standing]) -> list[str] | None:
        """The fewest of these that would mend it if they were as the target left them, if any would."""
        first: dict[str, Standing] = {}
        for topic in changed:
            staying = (each for each in self._since.under([topic], newest_first=False) if each not in going)
            if oldest := next(staying, None):
                first[topic] = oldest

        def with_old(values: list[str]) -> Table | None:
            made = [
                change
                for topic in sorted(values, key=lambda topic: first[topic].number)
                for change in first[topic].changes
                if topics.covers(topic, change["path"])
            ]
            return self._reverted(part, made, strictly=False)

        suspects = sorted(first, key=lambda topic: first[topic].number)
        if (as_it_was := with_old(suspects)) and _is_sound(as_it_was):
            # If it was odd even then, it is a sheet that they really had.
            self._may_be_at_odds |= invariants.at_odds(as_it_was)
        if not self._is_good(as_it_was):
            return None
        return self._fewest(lambda values: self._is_good(with_old(values)), [], suspects)
