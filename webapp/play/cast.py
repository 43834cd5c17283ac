"""Characters joining and leaving a table."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, islice
from typing import Annotated, Any, ClassVar

from webapp.rules import references, soundness
from webapp.rules.action import Move, OnGroup, OnOne
from webapp.rules.merits.part import Merits
from webapp.rules.pulp.part import Pulp
from webapp.rules.settings import Part, Settings
from webapp.rules.sheet import Character
from webapp.rules.steps import listed
from webapp.rules.table import Clock
from webapp.rules.trine.part import Trine
from webapp.rules.trine.paste import GearKinds, Paste
from webapp.rules.turn import Turn
from webapp.rules.values import MAX_CHARACTERS, MAX_NAME, Text, at_most, between, match_key, record

Copies = Annotated[int, between(1, 50)]
Parts = Annotated[tuple[Part, ...], at_most(50)]
_BLANK: dict[Part, Any] = {Part.TRINE: Trine(), Part.MERITS: Merits(), Part.PULP: Pulp()}


def _series(name: str, taken: set[str]) -> tuple[str, int]:
    """What its copies are called before their number, and the first number to try.

    The 2 of "Wolf 2" counts wolves, but the 731 of "Unit 731" is part of the name.
    """
    if numbered := re.fullmatch(r"(.+) ([1-9][0-9]{0,2})", name):
        stem, number = numbered[1], int(numbered[2])
        if match_key(stem) in taken and number <= MAX_CHARACTERS:
            return stem, 2
        if number < 10 or any(match_key(f"{stem} {near}") in taken for near in (number - 1, number + 1)):
            return stem, number + 1
    return name, 2


def _unused_names(name: str, taken: Iterable[str]) -> Iterator[str]:
    keys = set(map(match_key, taken))
    stem, first = _series(name, keys)
    names = (f"{stem[: MAX_NAME - len(f' {number}')].rstrip()} {number}" for number in count(first))
    return (each for each in names if match_key(each) not in keys)


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name that a copy would get."""
    return next(_unused_names(name, taken))


def _seat_copies(turn: Turn, original: Character, copies: int) -> None:
    for name in islice(_unused_names(original.name, (who.name for who in turn.characters.values())), copies):
        _seat(turn, replace(original, id=turn.context.new_id(), name=name, waiting=()))


def _seat(turn: Turn, who: Character) -> None:
    turn.characters[who.id] = who
    turn.say(who, f"{who.name} joins the table.")


@record
class AddCharacter(Move):
    do: ClassVar[str] = "add_character"
    character: Character
    parts: Parts | None = None
    """Blank parts to add. Left out, a character who brings none gets the table's (G1)."""
    stat_block: Text = ""
    gear_kinds: GearKinds = ()
    count: Copies = 1
    numbered: bool = False
    """Whether one alone is numbered too, if the name is taken."""

    def _arriving(self, turn: Turn) -> Character:
        session = turn.table.clock.session
        return self.character.with_each_part(lambda part: part.redated(session, session))

    def _named(self, turn: Turn, who: Character) -> Character:
        # A player character's number would tell the players of a hidden namesake.
        everyone = turn.characters.values()
        taken = [each.name for each in everyone if not who.is_pc or each.shown_to_players != "nothing"]
        if (self.numbered or self.count > 1) and match_key(who.name) in map(match_key, taken):
            return replace(who, name=unused_name(who.name, taken))
        return who

    def apply(self, turn: Turn) -> None:
        who, parts = self._named(turn, self._arriving(turn)), self.parts
        if parts is None:
            parts = () if who.parts else turn.settings.parts
        who = replace(who, **{part.value: _BLANK[part] for part in parts if part not in who.parts})
        alone = references.respelt(replace(turn.table, aspects=(), characters=(who,)))
        soundness.check(alone)
        _seat(turn, soundness.settled(alone).character(who.id))
        if self.stat_block.strip():
            Paste(who=who.id, text=self.stat_block, gear_kinds=self.gear_kinds).apply(turn)
        _seat_copies(turn, turn.characters[who.id], self.count - 1)


@record
class ImportCharacter(AddCharacter):
    """A character from another table, with the house rules and the clock that their sheet was kept under."""

    do: ClassVar[str] = "import_character"
    gm_only: ClassVar[bool] = True
    parts: Parts | None = ()
    settings: Settings | None = None
    clock: Clock | None = None
    """Either, if left out, is this table's."""

    def _arriving(self, turn: Turn) -> Character:
        settings, clock = self.settings or turn.settings, self.clock or turn.table.clock
        home = references.respelt(replace(turn.table, settings=settings, aspects=(), characters=(self.character,)))
        soundness.check(home)
        who, session = home.characters[0], turn.table.clock.session
        turn.settings, told = references.with_types_for(who, home.settings, turn.settings)
        turn.table = replace(turn.table, settings=turn.settings)
        for text in told:
            turn.announce(text, "G6")
        # The seats that sent these are at the other table.
        who = replace(who, waiting=tuple(replace(each, sender=None) for each in who.waiting))
        who = who.with_each_part(lambda part: part.redated(clock.session, session))
        return soundness.settled(replace(turn.table, characters=(who,))).characters[0]


@record
class Copy(OnOne):
    do: ClassVar[str] = "copy"
    gm_only: ClassVar[bool] = True
    count: Copies = 1
    fresh: bool = False

    def apply(self, turn: Turn) -> None:
        who = turn.character(self.who)
        _seat_copies(turn, who.with_each_part(lambda part: part.unhurt()) if self.fresh else who, self.count)


@record
class Delete(OnGroup):
    do: ClassVar[str] = "delete"

    def apply(self, turn: Turn) -> None:
        leaving = [turn.character(id) for id in dict.fromkeys(self.who)]
        for who in leaving:
            del turn.characters[who.id]
            turn.mention(who, f"{who.name} is removed from the table.")
        turn.table = replace(turn.table, aspects=soundness.settled(turn.outcome().table).aspects)
        turn.warnings.append(f"This deletes {listed(who.name for who in leaving)}. The log can undo it.")
