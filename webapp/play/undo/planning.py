"""The fewest entries that must go with the one that is undone, and the table and the steps that this makes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from sqlalchemy import Connection

from webapp.engine.action import Action
from webapp.engine.book import Rulebook
from webapp.engine.headlines import UNDONE, Headline
from webapp.engine.refusal import Overtaken
from webapp.engine.steps import Step
from webapp.engine.table import Table
from webapp.engine.values import between, record
from webapp.play import changes
from webapp.play.paths import excerpt, rebuilt
from webapp.play.undo.faults import Search
from webapp.play.undo.names import told_apart
from webapp.play.undo.order import put_back_in_order
from webapp.play.undo.search import Since
from webapp.store.entries import MAX_NUMBER, Entry, effects_of_undoing
from webapp.store.tables import Stored


@record
class Undo(Action):
    do: ClassVar[str] = "undo"
    entry: Annotated[int, between(1, MAX_NUMBER)]
    with_later: bool = False


@dataclass(frozen=True)
class Plan:
    entries: list[Entry]
    """The entry asked for, and then the later ones that go with it."""
    in_the_way: list[Entry]
    """Those of the later ones that were still in force."""
    same_values: bool
    """False if any of them only rests on the entry, as an item does on its type."""
    table: Table
    steps: tuple[Step, ...]
    headlines: tuple[Headline, ...]


def plan(connection: Connection, stored: Stored, target: Entry) -> Plan:
    """The fewest entries that can be undone with the target and leave a sound table."""
    since = Since(connection, stored, target)
    if not since.is_latest and since.marks.undone(connection, [since.target.link]):
        raise Overtaken(f"Entry {target.number} has already been undone.", "G7")
    touching = since.in_the_way()
    going, table = Search(since).enough(touching)
    # Only what an undo did to earlier entries is in the way, so the later ones that it took back stay undone.
    staying_undone = {number for each in going for number in each.link.undoes if number > target.number}
    numbers = sorted(staying_undone.union(each.number for each in going))
    made = [change for each in going for change in each.changes]
    if not since.is_latest and any("after" not in change or changes.is_reordering(change) for change in made):
        draft = excerpt(stored.table, changes.characters_in(made))
        put_back_in_order(since, draft, made, effects_of_undoing(since.links(numbers)))
        table = rebuilt(stored.table, draft)
    table, renamings = told_apart(since, table)
    entries = list(map(since.entry, numbers))
    in_the_way = [since.entry(each.number) for each in going[1:]]
    turned = list(_turned(since, numbers))
    steps = (*_steps_for(turned, table.book), *renamings)
    return Plan(entries, in_the_way, going == touching, table, steps, tuple(_news_of(turned, table.book)))


def _first_steps(entry: Entry, reminders: set[str]) -> Iterator[Step]:
    """The first step about each character, so that whoever saw it done sees it undone."""
    told: set[frozenset[str]] = set()
    named: set[frozenset[str]] = set()
    changed = changes.characters_in(entry.changes)
    for step in entry.steps:
        about = frozenset(step.about)
        # Under a step for the whole table, such as the clock's, the reminders changed nothing.
        is_aside = frozenset() in named and (step.rule in reminders or not about <= changed)
        if not (is_aside or about in (told if step.reveals else named)):
            told.add(about)
            if not step.reveals:
                named.add(about)
            yield step


def _turned(since: Since, numbers: Sequence[int]) -> Iterator[tuple[str, Entry]]:
    """Each action that these entries put in force is told as undone, and each that they took back as redone."""
    for link in reversed(since.links(numbers)):
        for number, effect in sorted(link.effects.items(), reverse=True):
            if effect:
                yield "Undone" if effect > 0 else "Redone", since.entry(number)


def _steps_for(turned: Sequence[tuple[str, Entry]], book: Rulebook) -> Iterator[Step]:
    reminders = {"G3", *(rule for game in book.games.values() for rule in game.reminders)}
    for word, action in turned:
        # The steps of a hand edit each stand alone, so all of those are told.
        by_hand = all(step.rule == "G6" for step in action.steps)
        for step in dict.fromkeys(action.steps) if by_hand else _first_steps(action, reminders):
            yield replace(step, text=f"{word}: {step.text}", rule="G7")


def _news_of(turned: Sequence[tuple[str, Entry]], book: Rulebook) -> Iterator[Headline]:
    """Whoever had the news hears that it no longer holds. Dice and cards are drawn only for the entry that had them."""
    for word, action in turned:
        for headline in (each for each in action.headlines if book.happening(each.kind).is_news):
            yield replace(headline, text=f"{word}: {headline.text}", kind=UNDONE.key, strong=f"{word}:", data={})
