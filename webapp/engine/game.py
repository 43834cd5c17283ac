"""A game, as one value: all that the machinery needs to know of it."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from webapp.engine.action import Move
from webapp.engine.clock import Moment
from webapp.engine.draft import Draft
from webapp.engine.headlines import Happening
from webapp.engine.scars import Scar
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character, Part, Waiting
from webapp.engine.table import Table
from webapp.engine.values import Extensible, T


@dataclass(frozen=True)
class Edited:
    """One value on a game's part that was changed by hand, and the machinery's own words for that."""

    who: Character
    settings: Settings
    path: Sequence[str]
    """Within the part."""
    before: Any
    after: Any
    sentence: str
    details: str
    """For an item that was changed, which of its fields were."""

    def says(self, words: str) -> str:
        return f"{self.who.name}, by hand: {words}."


@dataclass(frozen=True, kw_only=True)
class Game:
    title: str
    folder: Path
    """Where its own files are."""
    part: type[Part]
    """Its part of a sheet, which gives the game its key."""
    extends: Sequence[type[Extensible]] = ()
    """Its house rules, and whatever else it adds to one of the engine's records. Each is a subclass of that record."""
    moves: Sequence[type[Move]] = ()
    waiting: Mapping[type[Waiting], Callable[[Draft, Character, Any, Any], None]] = field(default_factory=dict)
    """What can wait, each with the function that lands it, given the answer."""
    by_default: bool = False
    """Whether a file that names no games has this one. A new game must not say so, or old files would change."""

    on_clock: Callable[[Draft, Moment, Sequence[Character]], None] = lambda draft, moment, everyone: None
    upkeep: Callable[[Draft], None] = lambda draft: None
    """After every action, brings what it keeps on the table into line with the characters, and says so if it does."""
    knowing_only: Callable[[Table, Container[str]], Table] = lambda table, ids: table
    """What it keeps on the table, for a seat that knows of only these characters."""
    faults: Callable[[Table], Iterable[str]] = lambda table: ()
    """What is wrong between values that are each within their own limits."""
    settled: Callable[[Any, Any, Table], Part] = lambda part, before, table: part
    """The part without what a hand edit has left unsupported. `before` is the part before that edit, or None."""
    tell_edit: Callable[[Edited], Iterable[str]] = lambda edited: [edited.says(edited.sentence)]

    check_new_settings: Callable[[Settings, Settings], None] = lambda before, after: None
    """Refuses what a hand edit may not add to the house rules, though a stored table may have it."""
    carry_renames: Callable[[Settings, Table], tuple[Table, list[str]]] = lambda before, table: (table, [])
    """The table with its sheets following what was renamed in the house rules since `before`, and what to say."""
    follow_sheet: Callable[[Character, Table, set[str]], Table] = lambda before, table, within: table
    """The table after an edit to one sheet, with what that renamed followed on the sheets `within` reach."""
    bring_types: Callable[[Character, Settings, Settings], tuple[Settings, list[str]]] = lambda who, _, ours: (ours, [])
    """Our house rules with those of another table's that a character from there needs, and what to say."""

    happenings: Sequence[Happening] = ()
    """Its own kinds of headline and scar."""
    aftermath: Callable[[Draft, Character, Character], None] = lambda draft, before, after: None
    """Writes the headlines and leaves the scars for a change to its part, whether by a move or by hand."""
    wounds: Callable[[Character, Settings], Iterable[Scar]] = lambda who, settings: ()
    """What stays on its part until it heals. Each leaves a scar as it comes, which is dated again as it goes."""

    reminders: Sequence[str] = ()
    """The rules whose steps, under a move of the clock, change nothing."""

    adapters: Sequence[object] = ()
    """What it gives the layers above the engine: its screens, and its block on paper."""

    @property
    def key(self) -> str:
        return self.part.key

    def adapter(self, kind: type[T]) -> T:
        return next(each for each in self.adapters if isinstance(each, kind))
