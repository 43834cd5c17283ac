"""T13 and T14: opening a Hand, dropping it, and the end of a Conflict."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from webapp.engine.action import Move, OnGroup, Player
from webapp.engine.clock import Moment
from webapp.engine.draft import Draft
from webapp.engine.headlines import Happening
from webapp.engine.refusal import Forbidden, Refusal, refuse_if
from webapp.engine.sheet import Character
from webapp.engine.values import record
from webapp.games.trine.rules.hand import Actor, Hand, Stakes, hand_at, lay, open_hand
from webapp.games.trine.rules.part import Trine

CARDS = Happening("cards", "layers", "cool")
_ENDINGS = (Moment.FRESH_SCENE, Moment.REST, Moment.CHAPTER_END)


def why_not_an_actor(who: Character) -> str | None:
    if not (trine := who.part(Trine)):
        return f"{who.name}'s sheet has no {Trine.label} part."
    if not who.is_in_sight:
        return f"The players cannot see {who.name}, who must be shown before playing a Hand."
    if not who.can_act:
        return f"{who.name} is {who.states[0]}, and cannot act."
    return None if trine.playable_aspects else f"{who.name} has no Attribute to play."


@record
class OpenHand(OnGroup):
    do: ClassVar[str] = "hand"
    stakes: Stakes = 1

    def authorise(self, player: Player) -> frozenset[str]:
        if player.mine.isdisjoint(self.who):
            raise Forbidden("You can open a Hand only if one of your own characters is in it.")
        return frozenset()

    def apply(self, draft: Draft) -> None:
        if hand_at(draft.table):
            raise Refusal("A Hand is already being played. It must be settled or dropped first.", "T14")
        actors = list(self.each(draft, Trine))
        if len(actors) < 2:
            raise Refusal("A Hand needs two or more characters.", "T14")
        draft.announce(f"A Hand opens, at Stakes of {self.stakes}.", "T14")
        for who in actors:
            refuse_if(why_not_an_actor(who), "T14")
            draft.mention(who, f"{who.name} is dealt in.", "T14")
        draft.headline(None, CARDS, f"A Hand opens, at Stakes of {self.stakes}", "A Hand opens")
        lay(draft, Hand(stakes=self.stakes, actors=tuple(Actor(id=who.id) for who in actors)))


def drop(draft: Draft, why: str = "") -> None:
    lay(draft, None)
    draft.announce(f"The Hand is dropped{why}.", "T14")
    draft.headline(None, CARDS, f"The Hand is dropped{why}", "dropped")


@record
class DropHand(Move):
    do: ClassVar[str] = "drop_hand"
    gm_only: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        open_hand(draft.table)
        drop(draft)


def _end(draft: Draft, everyone: Iterable[Character]) -> None:
    if hand_at(draft.table):
        drop(draft)
    for who in everyone:
        if Trine.of(who).has_spent:
            back = "tokens and Wildcards" if Trine.of(who).wildcards_used else "tokens"
            draft.change_part(who, Trine, spent={}, wildcards_used=0)
            draft.say(who, f"{who.name}'s spent {back} return.", "T13")


@record
class EndConflict(Move):
    do: ClassVar[str] = "end_conflict"
    gm_only: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        draft.announce("The Conflict ends.", "T13")
        draft.headline(None, CARDS, "The Conflict ends, and spent tokens return", "The Conflict ends")
        _end(draft, [who for who in draft.table.on_stage if who.part(Trine) and not who.out_of_play])


def on_clock(draft: Draft, moment: Moment, everyone: Sequence[Character]) -> None:
    if moment in _ENDINGS:
        _end(draft, everyone)
