"""A sheet may refer to things by name. Each game keeps its own names meaning the same thing."""

from webapp.engine.fields import Audience
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.steps import Step
from webapp.engine.table import Table


def carried(before: Settings, table: Table) -> tuple[Table, tuple[Step, ...]]:
    """The table with every reference to a type following its change of name since `before`, and a step for each."""
    steps: list[Step] = []
    for game in table.book.games.values():
        table, told = game.carry_renames(before, table)
        steps += (Step(text, "G6", Audience.EVERYONE) for text in told)
    return table, tuple(steps)


def respelt(table: Table) -> Table:
    """With each reference spelt as the table spells the type."""
    return carried(table.settings, table)[0]


def with_types_for(who: Character, theirs: Settings, ours: Settings) -> tuple[Settings, list[str]]:
    """Our house rules, with the types of another table's that this character needs, and what to say about them."""
    told: list[str] = []
    for game in ours.book.games.values():
        ours, said = game.bring_types(who, theirs, ours)
        told += said
    return ours, told


def followed(before: Character, table: Table, within: set[str]) -> Table:
    """The table after an edit to one sheet, with what it renamed there followed on the sheets `within` reach."""
    for game in table.book.games.values():
        table = game.follow_sheet(before, table, within)
    return table
