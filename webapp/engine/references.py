"""A sheet refers to a table's own types by name. This keeps those names meaning the same thing."""

from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.steps import Step
from webapp.engine.table import Table
from webapp.games.merits.rules import poison_names
from webapp.games.merits.rules import references as merits
from webapp.games.trine.rules import references as trine

_GAMES = (trine, merits)


def check_names(before: Settings, after: Settings) -> None:
    """Refuse a new name that is only another way to type one that the table has. Two that are stored may stay."""
    merits.check_names(before, after)


def carried(before: Settings, table: Table) -> tuple[Table, tuple[Step, ...]]:
    """The table with every reference to a type following its change of name since `before`, and a step for each."""
    steps: list[Step] = []
    for game in _GAMES:
        table, told = game.carried(before, table)
        steps += (Step(text, "G6") for text in told)
    return table, tuple(steps)


def respelt(table: Table) -> Table:
    """With each reference spelt as the table spells the type."""
    return carried(table.settings, table)[0]


def with_types_for(who: Character, theirs: Settings, ours: Settings) -> tuple[Settings, list[str]]:
    """Our house rules, with the types of another table's that this character needs, and what to say about them."""
    told: list[str] = []
    for game in _GAMES:
        ours, said = game.with_types_for(who, theirs, ours)
        told += said
    return ours, told


def followed(before: Character, table: Table, within: set[str]) -> Table:
    """The table after an edit to one sheet, with what it renamed there followed on the sheets `within` reach."""
    return poison_names.followed(before, table, within)
