"""The working-out of one action: a private draft of the table, and the steps so far."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from webapp.engine.fields import Audience
from webapp.engine.refusal import Refusal, no_such_character
from webapp.engine.sheet import Character, Part, Waiting
from webapp.engine.steps import Step
from webapp.engine.table import Table


class NotRolledYet(Exception):
    """A preview has reached the dice, and can say no more."""


@dataclass(frozen=True)
class Context:
    """What an action needs from outside the game."""

    new_id: Callable[[], str]
    die: Callable[[int], int] | None = None
    """Rolls a die of so many sides. A preview has none."""
    sender: str | None = None
    held: frozenset[str] = frozenset()
    """Characters for whom the action must wait, because the answer is not the sender's to give."""
    sender_name: str = "Someone"


@dataclass(frozen=True)
class Outcome:
    table: Table
    steps: tuple[Step, ...]
    offers: dict[str, Any] = field(default_factory=dict)
    """The choices that the action gave, by character."""
    warning: str = ""
    """Set for a death or a deletion, which the screens ask about first."""
    awaits_dice: bool = False
    """Whether it stopped where the dice are rolled, having none."""


class Draft:
    def __init__(self, table: Table, context: Context) -> None:
        self.table = table
        self.settings = table.settings
        self.context = context
        self.characters = {character.id: character for character in table.characters}
        self.steps: list[Step] = []
        self.offers: dict[str, Any] = {}
        self.warnings: list[str] = []

    def character(self, id: str, part: type[Part] | None = None) -> Character:
        if id not in self.characters:
            raise no_such_character(id)
        character = self.characters[id]
        if part and not character.part(part):
            raise Refusal(f"{character.name}'s sheet has no {part.label} part.", "G1")
        return character

    def in_play(self, id: str, part: type[Part] | None = None) -> Character:
        character = self.character(id, part)
        if state := character.out_of_play:
            raise Refusal(f"{character.name} is {state}, and out of play.", "G5")
        return character

    def change(self, who: Character, **values: Any) -> Character:
        changed = replace(self.characters[who.id], **values)
        if changed.waiting and changed.out_of_play and not self.characters[who.id].out_of_play:
            self.say(who, f"What was waiting for {who.name} is dropped.", "G5")
            changed = replace(changed, waiting=())
        self.characters[who.id] = changed
        return changed

    def change_part(self, who: Character, kind: type[Part], **values: Any) -> Character:
        return self.change(who, **{kind.key: replace(kind.of(self.characters[who.id]), **values)})

    def say(self, who: Character, text: str, rule: str = "") -> None:
        self.steps.append(Step(text, rule, Audience.SHEET, (who.id,)))

    def mention(self, who: Character, text: str, rule: str = "") -> None:
        """Say something that names a character and gives away nothing on their sheet."""
        self.steps.append(Step(text, rule, Audience.NAME, (who.id,)))

    def announce(self, text: str, rule: str = "") -> None:
        self.steps.append(Step(text, rule, Audience.EVERYONE))

    def is_held(self, who: Character) -> bool:
        return who.id in self.context.held

    def wait(self, who: Character, waiting: Waiting) -> None:
        stamped = replace(waiting, id=self.context.new_id(), sender=self.context.sender)
        self.change(who, waiting=(*self.characters[who.id].waiting, stamped))

    def send(self, who: Character, waiting: Waiting) -> None:
        """Leave something for another seat to answer, without working it out."""
        self.mention(who, f"Sent to {who.name}: {waiting.label}. It waits for an answer.", "G3")
        self.say(who, f"It is worked out from {who.name}'s sheet as it is when answered.")
        self.wait(who, waiting)

    def roll(self, sides: int) -> int:
        if self.context.die is None:
            raise NotRolledYet
        return self.context.die(sides)

    def outcome(self, awaits_dice: bool = False) -> Outcome:
        table = replace(self.table, characters=tuple(self.characters.values()))
        return Outcome(table, tuple(self.steps), self.offers, " ".join(self.warnings), awaits_dice)
