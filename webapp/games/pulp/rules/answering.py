"""P6, P13 and P14: answering a defeat that waits, perhaps with an Aspect."""

from dataclasses import replace

from webapp.engine.action import Player
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal, only_gm
from webapp.engine.sheet import Character
from webapp.engine.values import Id, Phrase, record
from webapp.engine.waiting import Answer
from webapp.games.pulp.rules.abilities import Ability
from webapp.games.pulp.rules.defeat import check_active, land, tell_story
from webapp.games.pulp.rules.ladder import Rolled, Verdict
from webapp.games.pulp.rules.part import Pulp, WaitingDefeat
from webapp.games.pulp.rules.rolling import deal, defeat_by, defeats_opponent, spend_aspect, tell_result


@record
class DefeatAnswer(Answer):
    impair: Ability | None = None
    aspect: Id | None = None
    story: Phrase = ""

    def authorise(self, player: Player) -> frozenset[str]:
        """An Aspect may turn it into a hit on someone else. The hero is then held too, to mark a player's answer."""
        if self.impair:
            raise only_gm("pick an Impairment")
        held = super().authorise(player)
        return held | player.others | {self.who} if self.aspect else held


def _with_aspect(defeat: WaitingDefeat, bonus: int) -> Rolled | None:
    """Its roll as an Aspect would leave it, if it can take one. That depends on no sheet."""
    rolled = defeat.rolled
    return replace(rolled, total=rolled.total + bonus, took_aspect=True) if rolled and not rolled.took_aspect else None


def eased_by_aspect(defeat: WaitingDefeat, bonus: int) -> Verdict | None:
    """What an Aspect would make of it, unless that would cost as much Stress."""
    if not (rolled := _with_aspect(defeat, bonus)):
        return None
    verdict = rolled.verdict
    return verdict if verdict.success or defeat_by(verdict).stress < defeat.stress else None


def _still_opposing(draft: Draft, who: Character, id: str | None) -> Character | None:
    """One who has left, or whom the answering player can no longer see, is passed over."""
    opponent = draft.characters.get(id or "")
    if not opponent or opponent.id == who.id or opponent.out_of_play or not (pulp := opponent.part(Pulp)):
        return None
    is_unseen = draft.is_held(who) and not opponent.is_in_sight
    return opponent if pulp.is_active and who.can_act and not is_unseen else None


def answer(draft: Draft, who: Character, defeat: WaitingDefeat, given: DefeatAnswer) -> None:
    story = given.story or defeat.story
    if not given.aspect:
        land(draft, who, replace(defeat, story=story), given.impair)
        return
    check_active(who)
    if not defeat.rolled:
        raise Refusal(f"That defeat did not come from {who.name}'s own roll, so no Aspect can change it.", "P14")
    bonus = spend_aspect(draft, who, given.aspect)
    if not (rolled := _with_aspect(defeat, bonus)):
        raise Refusal("That roll has already had an Aspect, and a roll takes only one.", "P14")
    tell_result(draft, who, rolled.ability, rolled, (("As rolled", defeat.rolled.total), ("Aspect", bonus)))
    who = draft.characters[who.id]
    if not rolled.verdict.success:
        land(draft, who, replace(defeat_by(rolled.verdict), story=story), given.impair)
        return
    tell_story(draft, who, story)
    opponent = _still_opposing(draft, who, defeat.against)
    if opponent and defeats_opponent(rolled.verdict, rolled.defending):
        deal(draft, who, opponent, rolled.verdict)
