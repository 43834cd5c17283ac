"""Characters joining and leaving a table."""

import re
from dataclasses import replace
from itertools import count, islice
from typing import Annotated, Any, ClassVar

from webapp.rules import soundness
from webapp.rules.action import Move, OnGroup, OnOne
from webapp.rules.merits.part import Merits
from webapp.rules.pulp.part import Pulp
from webapp.rules.settings import Part
from webapp.rules.sheet import Character
from webapp.rules.steps import listed
from webapp.rules.trine.part import Trine
from webapp.rules.trine.paste import Paste
from webapp.rules.turn import Turn
from webapp.rules.values import MAX_NAME, Text, between, record

Copies = Annotated[int, between(1, 50)]
_BLANK: dict[Part, Any] = {Part.TRINE: Trine(), Part.MERITS: Merits(), Part.PULP: Pulp()}


def _seat_copies(turn: Turn, original: Character, copies: int) -> None:
    """Each takes the lowest number that nobody of that name has. The original is number 1."""
    stem = re.sub(r" \d+$", "", original.name)[: MAX_NAME - 4]
    taken = {who.name for who in turn.characters.values()}
    for name in islice((name for n in count(2) if (name := f"{stem} {n}") not in taken), copies):
        _seat(turn, replace(original, id=turn.context.new_id(), name=name, waiting=()))


def _seat(turn: Turn, who: Character) -> None:
    turn.characters[who.id] = who
    turn.say(who, f"{who.name} joins the table.")


@record
class AddCharacter(Move):
    do: ClassVar[str] = "add_character"
    character: Character
    parts: tuple[Part, ...] | None = None
    """Blank parts to add. Left out, a character who brings none gets the table's (G1)."""
    stat_block: Text = ""
    count: Copies = 1

    def apply(self, turn: Turn) -> None:
        who, parts = self.character, self.parts
        if parts is None:
            parts = () if who.parts else turn.settings.parts
        who = replace(who, **{part.value: _BLANK[part] for part in parts if part not in who.parts})
        alone = replace(turn.table, aspects=(), characters=(who,))
        soundness.check(alone)
        _seat(turn, soundness.settled(alone).character(who.id))
        if self.stat_block.strip():
            Paste(who=who.id, text=self.stat_block).apply(turn)
        _seat_copies(turn, turn.characters[who.id], self.count - 1)


@record
class Copy(OnOne):
    do: ClassVar[str] = "copy"
    gm_only: ClassVar[bool] = True
    count: Copies = 1

    def apply(self, turn: Turn) -> None:
        _seat_copies(turn, turn.character(self.who), self.count)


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
