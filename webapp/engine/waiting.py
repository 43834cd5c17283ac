"""G3: answering and dismissing what waits."""

from typing import ClassVar, assert_never

from webapp.engine.action import Choice, OnOne
from webapp.engine.draft import Draft
from webapp.engine.refusal import Overtaken
from webapp.engine.sheet import Character, Waiting
from webapp.engine.values import Id, find, record, without
from webapp.games.merits.rules import harm, poisons
from webapp.games.merits.rules.part import WaitingDose, WaitingHarm
from webapp.games.pulp.rules import defeat, sacrifice
from webapp.games.pulp.rules.abilities import Ability
from webapp.games.pulp.rules.part import WaitingDefeat, WaitingSacrifice
from webapp.games.trine.rules import damage
from webapp.games.trine.rules.part import WaitingDamage


def _take(draft: Draft, who: str, id: str) -> tuple[Character, Waiting]:
    character = draft.in_play(who)
    waiting = find(character.waiting, id)
    if waiting is None:
        raise Overtaken(f"That no longer waits for {character.name}: it has been answered or dismissed.", "G3")
    return draft.change(character, waiting=without(character.waiting, id)), waiting


def is_stranded(who: Character, waiting: Waiting) -> bool:
    """Whether it has lost its point: a defeat for a hero who is already out of the scene."""
    return isinstance(waiting, WaitingDefeat) and bool(who.pulp and who.pulp.plight)


def _tell_sender(draft: Draft, who: Character, fate: str) -> None:
    """Players can read no other step about a foe whom they know only by name."""
    if who.shown_to_players == "name":
        draft.mention(who, f"What was sent to {who.name} {fate}.")


@record
class Answer(OnOne, Choice):
    do: ClassVar[str] = "answer"
    waiting: Id
    impair: Ability | None = None

    def apply(self, draft: Draft) -> None:
        who, waiting = _take(draft, self.who, self.waiting)
        match waiting:
            case WaitingDamage():
                damage.land(draft, who, waiting, self, answering=True)
            case WaitingHarm():
                harm.land(draft, who, waiting, self, answering=True)
            case WaitingDose():
                poisons.start(draft, who, waiting.poison)
            case WaitingDefeat():
                defeat.land(draft, who, waiting, self.impair)
            case WaitingSacrifice():
                sacrifice.make(draft, who, waiting)
            case _:
                assert_never(waiting)
        _tell_sender(draft, who, "has landed")


@record
class Dismiss(OnOne):
    do: ClassVar[str] = "dismiss"
    waiting: Id

    def apply(self, draft: Draft) -> None:
        who, waiting = _take(draft, self.who, self.waiting)
        draft.say(who, f"Dismissed for {who.name}: {waiting.label}.", "G3")
        _tell_sender(draft, who, "is dismissed")
