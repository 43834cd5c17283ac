"""G7: a character who returns by an undo takes a new number if someone has taken their name meanwhile."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.play.cast import unused_name
from webapp.play.undo_search import Since
from webapp.rules.steps import Step
from webapp.rules.table import Table
from webapp.rules.values import find, match_key, swapped
from webapp.store import entries, topics


def _numbers(since: Since, among: list[str], after: int, newest_first: bool) -> Iterator[list[int]]:
    return topics.batches(since.connection, since.stored.id, among, after, since.stored.revision + 1, newest_first)


def _was_present(since: Since, id: str, number: int) -> bool:
    """The next entry by which they came or went tells whether they were there after this one."""
    path = ["characters", id]
    for numbers in _numbers(since, [topics.value(path)], number, newest_first=False):
        for _, made in (next(entries.outlines(since.connection, since.stored.id, [each])) for each in numbers):
            if change := next((each for each in made if each["path"] == path), None):
                return "before" in change
    return find(since.stored.table.characters, id) is not None


def _were_namesakes(since: Since, *ids: str) -> bool:
    """Whether both were at the table when the later of them got the name, as the GM then meant it so."""
    named = [topics.value(["characters", id, *key]) for id in ids for key in ([], ["name"])]
    for numbers in _numbers(since, named, 0, newest_first=True):
        for link in since.links(numbers):
            _, made = next(entries.outlines(since.connection, since.stored.id, [link.number]))
            if not link.undoes and any("after" in each and topics.value(each["path"]) in named for each in made):
                return all(_was_present(since, id, link.number) for id in ids)
    return True


def told_apart(since: Since, table: Table) -> tuple[Table, list[Step]]:
    """A player character is never told apart from an NPC, whose name may be a secret."""
    before = {who.id for who in since.stored.table.characters}
    staying = {(who.kind, match_key(who.name)): who.id for who in table.characters if who.id in before}
    steps = []
    for who in (who for who in table.characters if who.id not in before):
        if (other := staying.get((who.kind, match_key(who.name)))) and not _were_namesakes(since, who.id, other):
            name = unused_name(who.name, [each.name for each in table.characters if each.kind == who.kind])
            table = replace(table, characters=swapped(table.characters, replace(who, name=name)))
            text = f"There is another {who.name} now, so this one is called {name}."
            steps.append(Step(text, "G7", names=(who.id, other), gm_only=not who.is_pc))
    return table, steps
