"""P9: giving something up to stay in."""

from dataclasses import replace
from typing import Annotated, ClassVar

from webapp.engine.action import OnOne, Player
from webapp.engine.dice import FateKind, fate_roll
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import counted, signed
from webapp.engine.values import MAX_PHRASE, Line, record
from webapp.games.pulp.rules.abilities import Ability
from webapp.games.pulp.rules.aftermath import SACRIFICE
from webapp.games.pulp.rules.hero import (
    BACK_IN,
    face_death,
    hero,
    mark_condition,
    not_dying,
    without_condition,
)
from webapp.games.pulp.rules.house_rules import house
from webapp.games.pulp.rules.ladder import Dice
from webapp.games.pulp.rules.part import Modifier, Pulp, WaitingSacrifice

LONGEST_IN_A_HEADLINE = 80


def why_no_sacrifice(pulp: Pulp) -> str | None:
    if pulp.sacrifice_used:
        return "Sacrifice used this scene"
    return None if pulp.state == "taken_out" else "Only for a hero who is Taken Out"


def is_on_offer(who: Character) -> bool:
    return any(isinstance(waiting, WaitingSacrifice) for waiting in who.waiting)


def can_push_on(pulp: Pulp) -> bool:
    return pulp.may_push_on and pulp.state == "taken_out" and not pulp.foe


def _check(who: Character) -> None:
    pulp = Pulp.of(not_dying(who))
    if pulp.foe:
        raise Refusal(f"{who.name} is no hero, so cannot make a Sacrifice.", "P16")
    if pulp.sacrifice_used:
        raise Refusal(f"{who.name} has already made a Sacrifice this scene.", "P9")
    if why_no_sacrifice(pulp):
        raise Refusal(f"{who.name} is not Taken Out, so cannot make a Sacrifice.", "P9")


def before_the_defeat(pulp: Pulp) -> Pulp:
    """The Condition from this very defeat counts for nothing in the roll."""
    return replace(pulp, conditions=without_condition(pulp, pulp.defeat_condition))


def _roll(draft: Draft, who: Character, offer: WaitingSacrifice) -> int:
    earlier = before_the_defeat(Pulp.of(who))
    dice, faces = offer.dice, tuple[int, ...]()
    if dice is None:
        dice, faces, reason = fate_roll(draft, offer.roll)
        draft.say(who, f"{reason}: {signed(dice)}.", "P9")
    terms = {"Courage": earlier.rank(Ability.COURAGE).bonus, "dice": dice}
    if offer.modifier:
        terms["modifier"] = offer.modifier
    if house(draft).sacrifice_penalty and earlier.conditions:
        terms[counted(len(earlier.conditions), "Condition")] = -len(earlier.conditions)
    total = sum(terms.values())
    draft.say(who, f"{', '.join(f'{name} {signed(n)}' for name, n in terms.items())}: {signed(total)} in all.", "P9")
    story = offer.story[:LONGEST_IN_A_HEADLINE] + "…" * (len(offer.story) > LONGEST_IN_A_HEADLINE)
    outcome, verdict = ("success", "Back in") if total >= 0 else ("defeat", "Still out")
    draft.tell_roll(
        who,
        SACRIFICE,
        f"{who.name} makes a Sacrifice: {story}",
        story,
        game=Pulp.key,
        title="Sacrifice",
        sacrifice={"dice": dice, "outcome": outcome, "verdict": verdict},
        thrown=offer.roll,
        faces=list(faces),
        rung=max(-5, min(total, 5)),
    )
    return total


def make(draft: Draft, who: Character, offer: WaitingSacrifice, _answer: object = None) -> None:
    _check(who)
    draft.say(who, f"{who.name} makes {offer.label}.", "P9")
    draft.stories[who.id] = offer.story
    total, pulp = _roll(draft, who, offer), Pulp.of(who)
    if total < 0:
        draft.change_part(who, Pulp, sacrifice_used=True, may_push_on=True)
        way_on = "or may push on and take another Condition"
        draft.say(who, f"{signed(total)} is short of Fair: {who.name} stays Taken Out, {way_on}.", "P9")
        return
    draft.change_part(who, Pulp, sacrifice_used=True, surge=total, **BACK_IN)
    outcome = f"Fair or better: {who.name} is back in, with a surge of {signed(total)}"
    if house(draft).sacrifice_spares_condition and (spared := pulp.defeat_condition) in pulp.conditions:
        draft.change_part(who, Pulp, conditions=without_condition(pulp, spared))
        outcome += f", and is spared the {house(draft).condition_names.of(spared)} Condition"
    draft.say(who, f"{outcome}.", "P9")


@record
class Sacrifice(OnOne):
    do: ClassVar[str] = "sacrifice"
    story: Annotated[str, Line(min_length=1, max_length=MAX_PHRASE)]
    dice: Dice | None = None
    roll: FateKind = "fate"
    modifier: Modifier = 0

    def authorise(self, player: Player) -> frozenset[str]:
        """It waits for the GM to agree."""
        player.require_own(self.subjects)
        return frozenset(self.subjects)

    def apply(self, draft: Draft) -> None:
        who = hero(draft, self.who)
        offer = WaitingSacrifice(story=self.story, dice=self.dice, roll=self.roll, modifier=self.modifier)
        if not draft.is_held(who):
            make(draft, who, offer)
            return
        _check(who)
        if is_on_offer(who):
            raise Refusal(f"{who.name} has already offered a Sacrifice, which waits for the GM.", "P9")
        draft.say(who, f"{who.name} offers {offer.label}, which waits for the GM to agree.", "P9")
        draft.wait(who, offer)


@record
class PushOn(OnOne):
    do: ClassVar[str] = "push_on"

    def apply(self, draft: Draft) -> None:
        who = hero(draft, self.who)
        if not can_push_on(Pulp.of(who)):
            raise Refusal(f"{who.name} can push on only once, while still out after a failed Sacrifice.", "P9")
        draft.say(who, f"{who.name} pushes on, at the cost of another Condition.", "P9")
        if free := Pulp.of(who).free_conditions:
            mark_condition(draft, draft.change_part(who, Pulp, **BACK_IN), free[0])
        else:
            face_death(draft, who)


@record
class UseSurge(OnOne):
    do: ClassVar[str] = "use_surge"

    def apply(self, draft: Draft) -> None:
        who = hero(draft, self.who)
        if (surge := Pulp.of(who).surge) is None:
            raise Refusal(f"{who.name} has no surge.", "P9")
        draft.change_part(who, Pulp, surge=None)
        draft.say(who, f"{who.name} spends the surge: {signed(surge)} or the Ability, whichever is higher.", "P9")
