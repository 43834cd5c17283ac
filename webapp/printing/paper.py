"""What a game gives the printer."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from webapp.engine.sheet import Character, Part
from webapp.engine.table import Table

Data = dict[str, Any]
Reminders = Sequence[tuple[str, str]]
"""Each a lead in bold, and what follows it."""


@dataclass(frozen=True, kw_only=True)
class Paper:
    template: Path
    """A Typst file that imports "/ink.typ". The top of `templates/print/games.typ` lists what it defines."""
    data: Callable[[Character, Table], Data]
    """What the template draws for someone who has the part. A hero's sheet goes to their player, so no secrets."""
    blank: Part | None = None
    """The part on a blank sheet, if that is not the part with all its defaults."""
    reminders: Callable[[Table], Reminders] = lambda table: ()
    """The game's rules in a few lines, as this table plays them."""
    under_name: Callable[[Character, Table], Mapping[str, Sequence[str]]] = lambda who, table: {}
    """Lists for the head of anyone's sheet, by their captions."""
    above_summary: Callable[[Table], Iterable[tuple[str, str, str]]] = lambda table: ()
    """Lines for the head of the GM's summary, each a caption, a name and a detail."""
    not_in_summary: Collection[str] = ()
    """The keys in `data` that the summary leaves out, so that it does not warn of a font that only they need."""


def boxes(marked: int, total: int) -> list[str]:
    """For `track` in the templates."""
    return ["marked"] * marked + ["open"] * (total - marked)
