"""A table's house rules. Each game adds its own."""

from typing import Annotated, NewType

from webapp.engine.fields import Public
from webapp.engine.values import Extensible, NotEmpty, record

PartKey = NewType("PartKey", str)
"""A game's key. Only those of the rulebook's games are read as one."""


@record
class Settings(Extensible):
    parts: Public[Annotated[tuple[PartKey, ...], NotEmpty("a table needs at least one of the games")]] = ()
    """The parts that new sheets get."""
    foes_take_hits: Public[bool] = False
    """G10: whether a player's hit on an NPC lands at once."""
