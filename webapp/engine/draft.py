"""The working-out of one action: a private draft of the table, and the steps so far."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from webapp.engine.fields import Audience
from webapp.engine.headlines import WAITS, WAITS_FOR, Happening, Headline
from webapp.engine.refusal import Refusal, no_such_character
from webapp.engine.scars import SCARS_KEPT, Scar, When
from webapp.engine.sheet import Character, Part, Waiting
from webapp.engine.steps import Step, titled
from webapp.engine.table import Table
from webapp.engine.values import without


class NotRolledYet(Exception):
    """A preview has reached the dice, or something else that it must not show. It holds the words for that."""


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
    headlines: tuple[Headline, ...] = ()
    gm_undoes: bool = False
    """Whether only the GM may undo it, whoever made it."""


class Draft:
    def __init__(self, table: Table, context: Context) -> None:
        self.table = table
        self.settings = table.settings
        self.context = context
        self.characters = dict(table.by_id)
        self.steps: list[Step] = []
        self.offers: dict[str, Any] = {}
        self.warnings: list[str] = []
        self.headlines: list[Headline] = []
        self.stories: dict[str, str] = {}
        """What was typed with the action, by character. It is the story of any scar that the action leaves."""
        self.struck: dict[str, None] = {}
        """Those on whom a hit has landed, in order."""
        self.replaced: dict[str, Waiting] = {}
        """By character, the waiting hit that this one takes the place of."""
        self.gm_undoes = False
        self._scarred: set[tuple[str, str]] = set()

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

    def tell_openly(self, who: Character, text: str, rule: str = "") -> None:
        """As `mention`, but a hero's own screen shows it too."""
        (self.say if who.is_pc else self.mention)(who, text, rule)

    def announce(self, text: str, rule: str = "") -> None:
        self.steps.append(Step(text, rule, Audience.EVERYONE))

    def headline(
        self, who: Character | None, kind: Happening, text: str, strong: str = "", audience: Audience = Audience.SHEET
    ) -> None:
        """One about nobody is for everyone."""
        audience, about = (audience, (who.id,)) if who else (Audience.EVERYONE, ())
        self.headlines.append(Headline(text, audience=audience, about=about, kind=kind.key, strong=strong))

    def tell_roll(self, who: Character, kind: Happening, text: str, strong: str, **data: Any) -> None:
        """The headline of a roll, with the `data` that draws it. It is for those who see the roller's sheet."""
        told = Headline(text, audience=Audience.SHEET, about=(who.id,), kind=kind.key, strong=strong, data=data)
        self.headlines.append(told)

    @property
    def now(self) -> When:
        clock = self.table.clock
        return When(chapter=clock.chapter, session=clock.session, scene=clock.scene)

    def scar(self, who: Character, kind: Happening, name: str) -> None:
        """One action leaves one of a name, however many rules call for it."""
        if (who.id, name) not in self._scarred:
            self._scarred.add((who.id, name))
            self.leave(who, Scar(kind=kind.key, name=name, story=self.stories.get(who.id, ""), when=self.now))

    def leave(self, who: Character, scar: Scar) -> None:
        """With no room, the oldest that is past and has no story makes way, or else the oldest."""
        scars = self.characters[who.id].scars
        if len(scars) >= SCARS_KEPT:
            spare = (each for each in scars if not each.story and (each.healed or not each.source))
            scars = without(scars, next(spare, scars[0]).id)
        self.change(who, scars=(*scars, replace(scar, id=f"s{self.context.new_id()}")))

    def is_held(self, who: Character) -> bool:
        return who.id in self.context.held

    def wait(self, who: Character, waiting: Waiting, from_gm: bool = False) -> None:
        """G8: what a roll sends to its own roller is `from_gm`, so that they cannot dismiss it."""
        stamped = replace(waiting, id=self.context.new_id(), sender=None if from_gm else self.context.sender)
        self.change(who, waiting=(*self.characters[who.id].waiting, stamped))
        waits = WAITS_FOR + ("the GM" if waiting.gm_answers else who.name)
        self.headline(who, WAITS, f"{titled(waiting.short_label)} {waits}", waits)

    def send(self, who: Character, waiting: Waiting) -> None:
        """Leave something for another seat to answer, without working it out."""
        # What the GM changes a hit to is no business of those who know its victim only by name.
        tell = self.say if who.id in self.replaced else self.mention
        tell(who, f"Sent to {who.name}: {waiting.label}. It waits for an answer.", "G3")
        self.say(who, f"It is worked out from {who.name}'s sheet as it is when answered.")
        self.wait(who, waiting)

    def stop_preview(self, words: str) -> None:
        """What follows is worked out only as the entry is saved, so it must refuse nothing."""
        if self.context.die is None:
            raise NotRolledYet(words)

    def roll(self, sides: int) -> int:
        self.stop_preview("The dice are rolled when this is applied.")
        assert self.context.die
        return self.context.die(sides)

    def outcome(self, awaits_dice: bool = False) -> Outcome:
        table = replace(self.table, characters=tuple(self.characters.values()))
        headlines = tuple(dict.fromkeys(self.headlines))
        warning = " ".join(self.warnings)
        return Outcome(table, tuple(self.steps), self.offers, warning, awaits_dice, headlines, self.gm_undoes)
