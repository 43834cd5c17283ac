"""G3: answering and dismissing what waits."""

from typing import ClassVar, assert_never

from webapp.rules.action import Choice, OnOne
from webapp.rules.merits import harm, poisons
from webapp.rules.merits.part import WaitingDose, WaitingHarm
from webapp.rules.pulp import defeat, sacrifice
from webapp.rules.pulp.abilities import Ability
from webapp.rules.pulp.part import WaitingDefeat, WaitingSacrifice
from webapp.rules.refusal import Overtaken
from webapp.rules.sheet import Character, Waiting
from webapp.rules.trine import damage
from webapp.rules.trine.part import WaitingDamage
from webapp.rules.turn import Turn
from webapp.rules.values import Id, find, record, without


def _take(turn: Turn, who: str, id: str) -> tuple[Character, Waiting]:
    character = turn.in_play(who)
    waiting = find(character.waiting, id)
    if waiting is None:
        raise Overtaken(f"That no longer waits for {character.name}: it has been answered or dismissed.", "G3")
    return turn.change(character, waiting=without(character.waiting, id)), waiting


def is_stranded(who: Character, waiting: Waiting) -> bool:
    """Whether it has lost its point: a defeat for a hero who is already out of the scene."""
    return isinstance(waiting, WaitingDefeat) and bool(who.pulp and who.pulp.plight)


def _tell_sender(turn: Turn, who: Character, fate: str) -> None:
    """Players can read no other step about a foe whom they know only by name."""
    if who.shown_to_players == "name":
        turn.mention(who, f"What was sent to {who.name} {fate}.")


@record
class Answer(OnOne, Choice):
    do: ClassVar[str] = "answer"
    waiting: Id
    impair: Ability | None = None

    def apply(self, turn: Turn) -> None:
        who, waiting = _take(turn, self.who, self.waiting)
        match waiting:
            case WaitingDamage():
                damage.land(turn, who, waiting, self, answering=True)
            case WaitingHarm():
                harm.land(turn, who, waiting, self, answering=True)
            case WaitingDose():
                poisons.start(turn, who, waiting.poison)
            case WaitingDefeat():
                defeat.land(turn, who, waiting, self.impair)
            case WaitingSacrifice():
                sacrifice.make(turn, who, waiting)
            case _:
                assert_never(waiting)
        _tell_sender(turn, who, "has landed")


@record
class Dismiss(OnOne):
    do: ClassVar[str] = "dismiss"
    waiting: Id

    def apply(self, turn: Turn) -> None:
        who, waiting = _take(turn, self.who, self.waiting)
        turn.say(who, f"Dismissed for {who.name}: {waiting.label}.", "G3")
        _tell_sender(turn, who, "is dismissed")
