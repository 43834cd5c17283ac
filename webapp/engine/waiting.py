"""G3: answering and dismissing what waits."""

from dataclasses import replace
from typing import ClassVar, cast

from webapp.engine.action import Choice, Hit, Move, OnOne, Player
from webapp.engine.draft import Draft
from webapp.engine.refusal import Overtaken, Refusal, only_gm
from webapp.engine.sheet import Character, Waiting
from webapp.engine.steps import Step
from webapp.engine.values import Id, find, record, without

MOST_AT_ONCE = 200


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


def make_way(draft: Draft, move: Move) -> None:
    """Takes away the waiting hit that a new one replaces."""
    if not (isinstance(move, Hit) and move.replaces):
        return
    if len(move.who) > 1:
        raise Refusal("A hit that replaces one that waits goes to just that character.", "G3")
    who, old = _take(draft, move.who[0], move.replaces)
    if not old.is_blow:
        raise Refusal(f"What waits for {who.name} is {old.label}, which is no hit to change.", "G3")
    draft.replaced[who.id] = old
    draft.say(who, f"The GM changes the hit on {who.name}, which was {old.label}.", "G3")


@record
class AnswerAll(Move):
    """For everyone on stage. What cannot be answered just now goes on waiting."""

    do: ClassVar[str] = "answer_all"
    gm_only: ClassVar[bool] = True

    def _lands(self, draft: Draft, id: str, waiting: Waiting) -> bool:
        answer = cast(type[Answer], self.book.moves[Answer.do])(who=id, waiting=waiting.id, auto=True)
        try:  # On a draft of its own first, since a refusal leaves a draft half done.
            answer.apply(Draft(replace(draft.table, characters=(draft.characters[id],)), draft.context))
        except Refusal:
            return False
        answer.apply(draft)
        return True

    def apply(self, draft: Draft) -> None:
        due = [(who.id, each) for who in draft.table.on_stage for each in who.waiting if each.is_blow]
        if not sum(self._lands(draft, *each) for each in due[:MOST_AT_ONCE]):
            raise Overtaken("Nothing waits that can be taken as suggested.", "G3")
        if left := due[MOST_AT_ONCE:]:
            draft.steps.append(Step(f"That was the first {MOST_AT_ONCE}, and {len(left)} more still wait.", "G3"))
