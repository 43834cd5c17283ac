"""G7: a character whom an undo brings back, or gives an old name, takes a new number if that name has been taken."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine.cast import unused_name
from webapp.engine.fields import Audience
from webapp.engine.sheet import Character
from webapp.engine.steps import Step
from webapp.engine.table import Table
from webapp.engine.values import find, match_key, swapped
from webapp.play.undo.search import Since
from webapp.store import entries, topics
from webapp.store.entries import Change, Link


def _changes_at(since: Since, paths: list[list[str]], after: int, newest_first: bool) -> Iterator[tuple[Link, Change]]:
    connection, stored = since.connection, since.stored
    among = list(map(topics.value, paths))
    for numbers in topics.batches(connection, stored.id, among, after, stored.revision + 1, newest_first):
        for link in since.links(numbers):
            for _, made in entries.outlines(connection, stored.id, [link.number]):
                yield from ((link, change) for change in made if change["path"] in paths)


def _was_present(since: Since, id: str, number: int) -> bool:
    """The next entry by which they came or went tells whether they were there after this one."""
    for _, change in _changes_at(since, [["characters", id]], number, newest_first=False):
        return "before" in change
    return find(since.stored.table.characters, id) is not None


def _named_at(since: Since, *ids: str) -> int:
    """The last action by which one of them arrived or was renamed, or 0."""
    paths = [["characters", id, *key] for id in ids for key in ([], ["name"])]
    found = _changes_at(since, paths, 0, newest_first=True)
    return next((link.number for link, change in found if not link.undoes and "after" in change), 0)


def _were_namesakes(since: Since, id: str, other: str) -> bool:
    """Whether they have had the name at the same time, as the GM then meant it so."""
    if find(since.stored.table.characters, id):
        return _named_at(since, other) < since.target.number
    number = _named_at(since, id, other)
    return _was_present(since, id, number) and _was_present(since, other, number)


def _among(who: Character) -> tuple[str, str | None]:
    return who.kind, who.company


def told_apart(since: Since, table: Table) -> tuple[Table, list[Step]]:
    """A player character is never told apart from an NPC, whose name may be a secret."""
    before = {(who.id, who.name) for who in since.stored.table.characters}
    staying = {(_among(who), match_key(who.name)): who.id for who in table.characters if (who.id, who.name) in before}
    steps = []
    for who in (who for who in table.characters if (who.id, who.name) not in before):
        if (other := staying.get((_among(who), match_key(who.name)))) and not _were_namesakes(since, who.id, other):
            name = unused_name(who.name, [each.name for each in table.characters if _among(each) == _among(who)])
            table = replace(table, characters=swapped(table.characters, replace(who, name=name)))
            text = f"There is another {who.name} now, so this one is called {name}."
            steps.append(Step(text, "G7", Audience.NAME if who.is_pc else Audience.GM, (who.id, other)))
    return table, steps
