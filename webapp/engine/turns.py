"""R2: whoever is up names who goes next."""

from dataclasses import replace
from typing import ClassVar

from webapp.engine.action import Move, OnOne, Player
from webapp.engine.draft import Draft
from webapp.engine.fields import Audience
from webapp.engine.headlines import TURN
from webapp.engine.refusal import Forbidden, Refusal
from webapp.engine.sheet import Character
from webapp.engine.table import Turns
from webapp.engine.values import record


def _is_waited_for(who: Character) -> bool:
    """The round's number is for everyone, so it may not depend on a hidden foe."""
    return who.is_in_sight and who.can_act and not (who.inert or who.benched)


def end_turns(draft: Draft) -> None:
    if draft.table.turns.round:
        draft.announce("The turns end.", "R2")
    draft.table = replace(draft.table, turns=Turns())


@record
class Turn(OnOne):
    do: ClassVar[str] = "turn"
    is_passing: ClassVar[bool] = True

    def authorise(self, player: Player) -> frozenset[str]:
        if player.table.turns.now not in player.mine:
            raise Forbidden("Only the GM, or the player who is up, can say who goes next.", "R2")
        return frozenset(self.subjects)

    def apply(self, draft: Draft) -> None:
        who, turns = draft.in_play(self.who), draft.table.turns.among(draft.characters)
        last = draft.characters.get(turns.now or "")
        acted = tuple(dict.fromkeys((*turns.acted, last.id))) if last else turns.acted
        # From one hidden foe to another, nothing changes for the players.
        is_seen = who.is_in_sight or (last and last.is_in_sight)
        is_over = is_seen and turns.is_last_of(each.id for each in draft.characters.values() if _is_waited_for(each))
        if is_over or not turns.round:
            turns = Turns(round=turns.round + 1, now=who.id)
            draft.announce(f"Round {turns.round} begins.", "R2")
        elif who.id in acted and draft.is_held(who):
            raise Refusal(f"{who.name} has had a turn this round. Name someone who has not.", "R2")
        else:
            turns = replace(turns, now=who.id, acted=acted)
            if last:
                draft.mention(last, f"{last.name} has acted.", "R2")
        draft.tell_openly(who, f"{who.name} is up.", "R2")
        draft.headline(who, TURN, f"{who.name} is up", "up", Audience.NAME)
        draft.table = replace(draft.table, turns=turns)


@record
class EndTurns(Move):
    do: ClassVar[str] = "end_turns"
    gm_only: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        if not draft.table.turns.round:
            draft.announce("Nobody was taking turns.", "R2")
        end_turns(draft)
