"""P12 to P15: rolling an Ability, and what follows."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self

from webapp.engine.attacks import able, lands_unasked, struck_by, tell_attack
from webapp.engine.calls import Called, RollOf
from webapp.engine.dice import FateKind, fate_roll
from webapp.engine.draft import Draft
from webapp.engine.fields import NAMES, Audience, OnSheet
from webapp.engine.headlines import HIT, Headline
from webapp.engine.refusal import Refusal, only_gm
from webapp.engine.sheet import MAX_WAITING, Character, Part
from webapp.engine.steps import Step, signed
from webapp.engine.values import Id, find, record, swapped
from webapp.games.pulp.rules.abilities import Ability, Rank
from webapp.games.pulp.rules.aftermath import ROLL
from webapp.games.pulp.rules.defeat import STRESS_FOR, strike
from webapp.games.pulp.rules.hero import hero
from webapp.games.pulp.rules.house_rules import house
from webapp.games.pulp.rules.ladder import Dice, Rolled, Terms, Verdict
from webapp.games.pulp.rules.part import Modifier, Pulp, WaitingDefeat

WITH_POWER = Verdict(True, Rank.LEGENDARY)
Opponent = Annotated[Id | None, NAMES]


def opposition_of(given: Rank | None, opponent: Pulp | None) -> Rank:
    return given or (opponent.foe.rank if opponent and opponent.foe else Rank.FAIR)


def why_no_roll(who: Character) -> str | None:
    if (pulp := Pulp.of(who)).foe:
        return f"{who.name} has a rank and no Abilities. Heroes roll against it."
    return None if pulp.is_active else f"{who.name} is out of the scene, and only an active hero can roll."


def _roller(draft: Draft, id: str) -> Character:
    if reason := why_no_roll(who := hero(draft, id)):
        raise Refusal(reason, "P12")
    return who


def _opponent(draft: Draft, who: Character, id: str) -> Character:
    opponent = draft.in_play(id, Pulp)
    if opponent.id == who.id:
        raise Refusal(f"{who.name} cannot roll against themselves.", "P13")
    if not Pulp.of(opponent).is_active:
        raise Refusal(f"{opponent.name} is out of the scene, so nobody can roll against them.", "P13")
    return opponent


def _check_room(who: Character) -> None:
    if not who.has_room_to_wait:
        raise Refusal(f"{MAX_WAITING} things already wait for {who.name}, so some must be answered first.", "G3")


def spend_aspect(draft: Draft, who: Character, id: str) -> int:
    """Gives what it adds."""
    aspects, bonus = Pulp.of(draft.characters[who.id]).aspects, house(draft).aspect_bonus
    if not (aspect := find(aspects, id)):
        raise Refusal(f"{who.name} has no Aspect “{id}”.", "P14")
    if aspect.used:
        raise Refusal(f"{who.name} has already spent the Aspect “{aspect.name}”.", "P14")
    draft.change_part(who, Pulp, aspects=swapped(aspects, replace(aspect, used=True)))
    draft.say(who, f"{who.name} spends the Aspect “{aspect.name}” for {signed(bonus)}.", "P14")
    return bonus


def tell_result(
    draft: Draft, who: Character, ability: Ability, rolled: Rolled | None, sums: tuple[tuple[str, int], ...] = ()
) -> None:
    """With nothing `rolled`, Power bought it. The headline names no opponent, who may be hidden or become so."""
    verdict = rolled.verdict if rolled else WITH_POWER
    if rolled:
        draft.say(who, f"The total is {signed(rolled.total)}: a {verdict.label}.", "P12")
        if rolled.why_not_legendary:
            draft.say(who, rolled.why_not_legendary, "P12")
    dice, total = (rolled.dice, rolled.total) if rolled else (None, None)
    draft.tell_roll(
        who,
        ROLL,
        f"{who.name}'s {ability.label} is a {verdict.label}",
        verdict.label,
        game=Pulp.key,
        title=ability.label,
        roll={"dice": dice, "total": total, "outcome": verdict.outcome, "margin": verdict.margin.value},
        thrown=rolled.roll if rolled else "power",
        faces=list(rolled.faces if rolled else ()),
        rung=verdict.rung,
        sums=[list(each) for each in sums],
    )


def defeat_by(verdict: Verdict) -> WaitingDefeat:
    return WaitingDefeat(stress=STRESS_FOR[verdict.margin], margin=verdict.margin)


def defeats_opponent(verdict: Verdict, defending: bool) -> bool:
    return verdict.success and not defending and verdict.margin is not Rank.FAIR


def deal(draft: Draft, who: Character, opponent: Character, verdict: Verdict) -> None:
    defeat = struck_by(defeat_by(verdict), who)
    if opponent.is_pc:
        tell_attack(draft, opponent, defeat)
        draft.send(opponent, defeat)
    else:
        strike(draft, opponent, defeat)
        draft.warnings.clear()  # G8: no result of the dice needs confirming. The GM still rules on any death.


@record
class CalledAbility(Called):
    part: ClassVar[type[Part]] = Pulp
    do: OnSheet[Literal["roll_ability"]] = "roll_ability"
    ability: OnSheet[Ability | None] = None
    modifier: OnSheet[Modifier | None] = None
    opposition: OnSheet[Rank | None] = None
    against: OnSheet[Opponent] = None
    defending: OnSheet[bool | None] = None
    dangerous: OnSheet[bool | None] = None
    aspect: OnSheet[Id | None] = None
    power: OnSheet[bool | None] = None
    roll: OnSheet[FateKind | None] = None

    @property
    def label(self) -> str:
        purpose = " to defend" if self.defending else ""
        return f"a roll{f' of {self.ability.label}' if self.ability else ''}{purpose}"

    def check(self, draft: Draft, who: Character) -> None:
        _roller(draft, who.id)
        if self.against:
            _opponent(draft, who, self.against)
        if self.aspect and not find(Pulp.of(who).aspects, self.aspect):
            raise Refusal(f"{who.name} has no Aspect “{self.aspect}”.", "P14")

    def without_lost_aids(self, draft: Draft, who: Character) -> Self:
        pulp = Pulp.of(who)
        aspect = self.aspect if find(pulp.unused_aspects, self.aspect) else None
        return replace(self, aspect=aspect, power=None if self.power and not pulp.power else self.power)

    def is_stranded(self, who: Character) -> bool:
        return bool(why_no_roll(who))

    def terms(self, pulp: Pulp, ability: Ability, opponent: Pulp | None, aspect_bonus: int) -> Terms:
        """If it is rolled with nothing added."""
        opposition = opposition_of(self.opposition, opponent)
        terms = Terms.of(ability, pulp.rank(ability), pulp.surge, opposition, self.roll or "fate")
        return terms.plus("Modifier", self.modifier or 0).plus("Aspect", aspect_bonus if self.aspect else 0)


def attack_by(foe: Character) -> dict[str, object]:
    """P16: the roll that a foe's attack calls for. A hidden foe cannot be named, so its rank stands in for it."""
    opposing = {"against": foe.id} if foe.is_in_sight else {"opposition": opposition_of(None, Pulp.of(foe))}
    return {"do": RollAbility.do, "attacker": foe.id, "defending": True, "dangerous": True, **opposing}


@record
class RollAbility(RollOf):
    do: ClassVar[str] = "roll_ability"
    ability: Ability | None = None
    """Only a call may supply it in its place."""
    modifier: Modifier = 0
    opposition: Rank | None = None
    against: Opponent = None
    defending: bool = False
    dangerous: bool = False
    aspect: Id | None = None
    power: bool = False
    dice: Dice | None = None
    roll: FateKind = "fate"

    def apply(self, draft: Draft) -> None:
        roll, called = self.as_called(draft)
        roll._make(draft, called if isinstance(called, CalledAbility) else CalledAbility())

    def _make(self, draft: Draft, called: CalledAbility) -> None:
        who = _roller(draft, self.who)
        if not self.ability:
            raise Refusal(f"Say which Ability {who.name} rolls.", "P12")
        opponent = _opponent(draft, who, self.against) if self.against else None
        self._check(draft, who, opponent, called)
        draft.say(who, f"{who.name} rolls {self.ability.label}.", "P12")
        meeting = self._tell_meeting(draft, who, opponent)
        if (surge := Pulp.of(who).surge) is not None:
            draft.change_part(who, Pulp, surge=None)
            draft.say(who, f"That spends the surge of {signed(surge)}.", "P9")
        rolled = self._buy(draft, who, self.ability) if self.power else self._cast(draft, who, self.ability, opponent)
        verdict = rolled.verdict if rolled else WITH_POWER
        if opponent and defeats_opponent(verdict, self.defending):
            deal(draft, who, opponent, verdict)
            return
        draft.headlines += meeting
        if opponent and verdict.success:
            unharmed = f"{who.name} {'is unharmed' if self.defending else 'wins too narrowly to do harm'}"
            draft.say(who, f"{unharmed}.", "P13")
            draft.headline(who, HIT, unharmed)
        elif not verdict.success and (opponent or self.dangerous):
            own = replace(defeat_by(verdict), rolled=rolled, against=self.against, attacker=called.attacker)
            draft.say(who, f"It is {own.label}, which waits for {who.name}'s answer.", "P13")
            draft.wait(who, replace(own, weapon=called.weapon), from_gm=True)

    def _check(self, draft: Draft, who: Character, opponent: Character | None, called: CalledAbility) -> None:
        """Whatever the dice could lead to must be possible before they are cast."""
        if not self.power and (opponent or self.dangerous):
            _check_room(who)
        if not opponent:
            return
        foe, is_as_called = Pulp.of(opponent).foe, called.opposition and called.against == opponent.id
        if foe and self.opposition not in (None, foe.rank) and draft.is_held(opponent) and not is_as_called:
            raise only_gm(f"set an opposition other than {opponent.name}'s rank")
        if not self.defending:
            able(draft, who.id)
            if opponent.is_pc or (draft.is_held(opponent) and not lands_unasked(draft, opponent)):
                _check_room(opponent)

    def _tell_meeting(self, draft: Draft, who: Character, opponent: Character | None) -> list[Headline]:
        """Gives its headline, which follows the roll's unless the opponent's defeat names them."""
        if not opponent:
            return []
        text = f"{who.name} {'defends against' if self.defending else 'takes on'} {opponent.name}"
        about = (who.id, opponent.id)
        draft.steps.append(Step(f"{text}.", "P13", Audience.NAME, about))
        return [Headline(text, audience=Audience.NAME, about=about, kind=HIT.key)]

    def _buy(self, draft: Draft, who: Character, ability: Ability) -> Rolled | None:
        if not (power := Pulp.of(who).power):
            raise Refusal(f"{who.name} has no Power left.", "P15")
        draft.change_part(who, Pulp, power=power - 1)
        draft.say(who, f"{who.name} spends 1 Power for a {WITH_POWER.label}, and has {power - 1} left.", "P15")
        tell_result(draft, who, ability, None)
        return None

    def _cast(self, draft: Draft, who: Character, ability: Ability, opponent: Character | None) -> Rolled:
        pulp, opposition = Pulp.of(who), opposition_of(self.opposition, Pulp.of(opponent) if opponent else None)
        terms = Terms.of(ability, pulp.rank(ability), pulp.surge, opposition, self.roll).plus("Modifier", self.modifier)
        terms = draft.offers[who.id] = terms.plus("Aspect", spend_aspect(draft, who, self.aspect) if self.aspect else 0)
        draft.say(who, f"{', '.join(f'{name} {signed(amount)}' for name, amount in terms.sums)}.", "P12")
        if opponent or self.dangerous:
            draft.say(who, f"A total below 0 is {who.name}'s own defeat.", "P13")
        dice, faces, reason = self.dice, tuple[int, ...](), "The dice, as typed"
        if dice is None:
            dice, faces, reason = fate_roll(draft, self.roll)
        draft.say(who, f"{reason}: {signed(dice)}.", "G8")
        rolled = Rolled(
            ability=ability,
            standing=terms.standing,
            roll=self.roll,
            faces=faces,
            dice=dice,
            total=dice + terms.bonus,
            defending=self.defending,
            took_aspect=bool(self.aspect),
        )
        tell_result(draft, who, ability, rolled, (*terms.sums, ("Dice" if faces else "Dice, as typed", dice)))
        return rolled
