"""G3: answering and dismissing what waits."""

from typing import ClassVar

from webapp.engine.action import Choice, OnOne, Player
from webapp.engine.draft import Draft
from webapp.engine.refusal import Overtaken, only_gm
from webapp.engine.sheet import Character, Waiting
from webapp.engine.values import Id, find, record, without


def _take(draft: Draft, who: str, id: str) -> tuple[Character, Waiting]:
    character = draft.in_play(who)
    waiting = find(character.waiting, id)
    if waiting is None:
        raise Overtaken(f"That no longer waits for {character.name}: it has been answered or dismissed.", "G3")
    return draft.change(character, waiting=without(character.waiting, id)), waiting


def _tell_sender(draft: Draft, who: Character, fate: str) -> None:
    """Players can read no other step about a foe whom they know only by name."""
    if who.shown_to_players == "name":
        draft.mention(who, f"What was sent to {who.name} {fate}.")


@record
class Answer(OnOne, Choice):
    do: ClassVar[str] = "answer"
    waiting: Id

    def authorise(self, player: Player) -> frozenset[str]:
        player.require_own(self.subjects)
        if (waiting := find(player.table.character(self.who).waiting, self.waiting)) and waiting.gm_answers:
            raise only_gm(waiting.gm_answers)
        return frozenset()

    def apply(self, draft: Draft) -> None:
        who, waiting = _take(draft, self.who, self.waiting)
        self.book.landings[type(waiting)](draft, who, waiting, self)
        draft.struck[who.id] = None
        _tell_sender(draft, who, "has landed")


@record
class Dismiss(OnOne):
    do: ClassVar[str] = "dismiss"
    waiting: Id

    def authorise(self, player: Player) -> frozenset[str]:
        """It goes by who sent it, which is on a sheet that the player may not see: `permissions` looks there."""
        return frozenset()

    def apply(self, draft: Draft) -> None:
        who, waiting = _take(draft, self.who, self.waiting)
        draft.say(who, f"Dismissed for {who.name}: {waiting.label}.", "G3")
        _tell_sender(draft, who, "is dismissed")
