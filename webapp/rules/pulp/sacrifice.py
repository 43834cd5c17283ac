"""P9: giving something up to stay in."""

from dataclasses import replace
from typing import Annotated, ClassVar

from webapp.rules.action import OnOne
from webapp.rules.dice import FateKind, fate_roll
from webapp.rules.pulp.abilities import Ability
from webapp.rules.pulp.hero import (
    BACK_IN,
    change_pulp,
    face_death,
    hero,
    mark_condition,
    not_dying,
    pulp_of,
    without_condition,
)
from webapp.rules.pulp.part import Dice, Modifier, Pulp, WaitingSacrifice
from webapp.rules.refusal import Refusal
from webapp.rules.sheet import Character
from webapp.rules.steps import counted, signed
from webapp.rules.turn import Turn
from webapp.rules.values import MAX_PHRASE, Line, record


def why_no_sacrifice(pulp: Pulp) -> str | None:
    if pulp.sacrifice_used:
        return "Sacrifice used this scene"
    return None if pulp.state == "taken_out" else "Only for a hero who is Taken Out"


def can_push_on(pulp: Pulp) -> bool:
    return pulp.may_push_on and pulp.state == "taken_out"


def _check(who: Character) -> None:
    pulp = pulp_of(not_dying(who))
    if pulp.sacrifice_used:
        raise Refusal(f"{who.name} has already made a Sacrifice this scene.", "P9")
    if why_no_sacrifice(pulp):
        raise Refusal(f"{who.name} is not Taken Out, so cannot make a Sacrifice.", "P9")


def before_the_defeat(pulp: Pulp) -> Pulp:
    """The Condition from this very defeat counts for nothing in the roll."""
    return replace(pulp, conditions=without_condition(pulp, pulp.defeat_condition))


def _roll(turn: Turn, who: Character, offer: WaitingSacrifice) -> int:
    earlier = before_the_defeat(pulp_of(who))
    dice = offer.dice
    if dice is None:
        rolled = fate_roll(turn, offer.roll)
        dice = rolled.value
        turn.say(who, f"{rolled.reason}: {signed(dice)}.", "P9")
    terms = {"Courage": earlier.rank(Ability.COURAGE).bonus, "dice": dice}
    if offer.modifier:
        terms["modifier"] = offer.modifier
    if turn.settings.sacrifice_penalty and earlier.conditions:
        terms[counted(len(earlier.conditions), "Condition")] = -len(earlier.conditions)
    total = sum(terms.values())
    turn.say(who, f"{', '.join(f'{name} {signed(n)}' for name, n in terms.items())}: {signed(total)} in all.", "P9")
    return total


def make(turn: Turn, who: Character, offer: WaitingSacrifice) -> None:
    _check(who)
    turn.say(who, f"{who.name} makes {offer.label}.", "P9")
    total, pulp = _roll(turn, who, offer), pulp_of(who)
    if total < 0:
        change_pulp(turn, who, sacrifice_used=True, may_push_on=True)
        way_on = "or may push on and take another Condition"
        turn.say(who, f"{signed(total)} is short of Fair: {who.name} stays Taken Out, {way_on}.", "P9")
        return
    change_pulp(turn, who, sacrifice_used=True, surge=total, **BACK_IN)
    outcome = f"Fair or better: {who.name} is back in, with a surge of {signed(total)}"
    if turn.settings.sacrifice_spares_condition and (spared := pulp.defeat_condition) in pulp.conditions:
        change_pulp(turn, who, conditions=without_condition(pulp, spared))
        outcome += f", and is spared the {turn.settings.condition_names.of(spared)} Condition"
    turn.say(who, f"{outcome}.", "P9")


@record
class Sacrifice(OnOne):
    do: ClassVar[str] = "sacrifice"
    story: Annotated[str, Line(min_length=1, max_length=MAX_PHRASE)]
    dice: Dice | None = None
    roll: FateKind = "fate"
    modifier: Modifier = 0

    def apply(self, turn: Turn) -> None:
        who = hero(turn, self.who)
        offer = WaitingSacrifice(story=self.story, dice=self.dice, roll=self.roll, modifier=self.modifier)
        if not turn.is_held(who):
            make(turn, who, offer)
            return
        _check(who)
        if any(isinstance(waiting, WaitingSacrifice) for waiting in who.waiting):
            raise Refusal(f"{who.name} has already offered a Sacrifice, which waits for the GM.", "P9")
        turn.say(who, f"{who.name} offers {offer.label}, which waits for the GM to agree.", "P9")
        turn.wait(who, offer)


@record
class PushOn(OnOne):
    do: ClassVar[str] = "push_on"

    def apply(self, turn: Turn) -> None:
        who = hero(turn, self.who)
        if not can_push_on(pulp_of(who)):
            raise Refusal(f"{who.name} can push on only once, while still out after a failed Sacrifice.", "P9")
        turn.say(who, f"{who.name} pushes on, at the cost of another Condition.", "P9")
        if free := pulp_of(who).free_conditions:
            mark_condition(turn, change_pulp(turn, who, **BACK_IN), free[0])
        else:
            face_death(turn, who)


@record
class UseSurge(OnOne):
    do: ClassVar[str] = "use_surge"

    def apply(self, turn: Turn) -> None:
        who = hero(turn, self.who)
        if (surge := pulp_of(who).surge) is None:
            raise Refusal(f"{who.name} has no surge.", "P9")
        change_pulp(turn, who, surge=None)
        turn.say(who, f"{who.name} spends the surge: {signed(surge)} or the Ability, whichever is higher.", "P9")
