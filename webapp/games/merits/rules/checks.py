"""M14 and M15: a check, from gathering its dice to reading them."""

from dataclasses import field, replace
from math import ceil
from typing import Annotated, ClassVar

from webapp.engine.action import Player
from webapp.engine.attacks import able
from webapp.engine.calls import RollOf
from webapp.engine.draft import Draft
from webapp.engine.fields import NAMES
from webapp.engine.headlines import Happening
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import listed, signed, titled
from webapp.engine.values import Id, Keys, Name, at_most, between, record, spelt_as_in
from webapp.games.merits.rules import fortune, injuries
from webapp.games.merits.rules.aspects import aspect_in_scene
from webapp.games.merits.rules.calls import Aspects, Bonus, Cut, rolled_with
from webapp.games.merits.rules.harm_types import Level
from webapp.games.merits.rules.house_rules import house
from webapp.games.merits.rules.part import Merit, Merits
from webapp.games.merits.rules.pool import MAX_POOL, SIDES, Pool, Result, Term, Throw, dice
from webapp.games.merits.rules.side_effects import aiding_effects, end_effect, is_brutalized_foe
from webapp.games.merits.rules.skills import Reaction, Skill
from webapp.games.merits.rules.stakes import Stakes, cost_of, dealt_by
from webapp.games.merits.rules.tracks import usable

CHECK = Happening("check", "dices")
OPPOSING: Term = ("Opposing a brutalized foe", 1)
Faces = Annotated[tuple[Annotated[int, between(1, SIDES)], ...], at_most(50)]


@record
class RollCheck(RollOf):
    do: ClassVar[str] = "roll_check"
    skill: Name | None = None
    """Its id or its name."""
    attribute: Reaction | None = None
    half: bool = False
    merit: Id | None = None
    aspects: Aspects = ()
    side_effects: Annotated[dict[Id, Keys], at_most(20)] = field(default_factory=dict)
    """M6: lasting side-effects that help as aspects do, by who has them."""
    fortune: Reaction | None = None
    invoke: Annotated[tuple[Id, ...], at_most(30)] = ()
    """Their own injuries."""
    opposes: Annotated[Id | None, NAMES] = None
    bonus: Bonus = 0
    cut: Cut = 0
    against: Annotated[Id | None, NAMES] = None
    effect: Level | None = None
    types: Keys | None = None
    position: Level | None = None
    trouble: Keys = ()
    dice: Faces | None = None

    def authorise(self, player: Player) -> frozenset[str]:
        held = super().authorise(player)
        player.require_sheets(self.side_effects)
        return held

    def apply(self, draft: Draft) -> None:
        check, called = self.as_called(draft)
        who = draft.in_play(self.who, Merits)
        if not Merits.of(who).is_active:
            raise Refusal(f"{who.name} is {Merits.of(who).state}, and cannot roll.", "M14")
        skill = rolled_with(who, check.skill, check.attribute)
        merit = check._merit(who)
        dealt = None
        if check.against:
            dealt = dealt_by(draft, able(draft, who.id), check.against, merit, check.effect, check.types)
        stakes = Stakes(dealt, cost_of(draft, who, check.position, check.trouble, called))
        name = skill.name if skill else titled(check.attribute or "no skill")
        draft.say(who, f"{who.name} makes a check with {name if skill or check.attribute else 'no skill'}.", "M13")
        for injury in check.invoke:
            injuries.Invoke(who=who.id, injury=injury, own=True).apply(draft)
        if check.fortune:
            fortune.spend(draft, who, check.fortune)
        foreseen, pool = check._pools(draft, draft.characters[who.id], skill, merit)
        _tell_pool(draft, who, foreseen)
        stakes.foretell(draft, who)
        draft.offers[who.id] = foreseen
        faces = check._cast(draft, who, foreseen, pool)
        throw = pool.read(faces)
        check._tell(draft, who, name, pool, faces, throw)
        check._end_opening(draft, who)
        stakes.settle(draft, who, throw.result)
        injuries.after_check(draft, who, owing=throw.result != Result.MISS)
        if throw.result == Result.MISS:
            fortune.earn(draft, who, check.attribute or (skill.attribute if skill else None))
        draft.offers[who.id] = foreseen

    def _merit(self, who: Character) -> Merit | None:
        merit = usable(who, self.merit) if self.merit else None
        if merit and merit.holds_doses:
            raise Refusal(f"{merit.name} only holds doses, so it adds no die.", "M14")
        return merit

    def _base(self, merits: Merits, skill: Skill | None) -> list[Term]:
        if skill:
            name, level = skill.name, skill.level
        elif self.attribute:
            name, level = titled(self.attribute), merits.attributes.of(self.attribute)
        else:
            return []
        return [(f"{name}, half fitting", ceil(level / 2)) if self.half else (name, level)]

    def _scene(self, draft: Draft) -> list[Term]:
        found = [aspect_in_scene(draft, id).name for id in dict.fromkeys(self.aspects)]
        for id, names in self.side_effects.items():
            other = draft.in_play(id, Merits)
            for name in names:
                if not (effect := spelt_as_in(aiding_effects(other), name)):
                    raise Refusal(f"{other.name} has no side-effect “{name}” that could help.", "M6")
                found.append(titled(effect))
        return [(name, 1) for name in found]

    def _is_blind(self, draft: Draft) -> bool:
        """Whether it opposes a foe whose side-effects the sender cannot see."""
        foe = draft.character(self.opposes) if self.opposes else None
        return bool(foe and draft.is_held(foe) and foe.shown_to_players != "everything")

    def _pools(self, draft: Draft, who: Character, skill: Skill | None, merit: Merit | None) -> tuple[Pool, Pool]:
        """The pool as the sender may know it beforehand, and as it is."""
        merits = Merits.of(who)
        aids = self._base(merits, skill) + ([(merit.name, 1)] if merit else []) + self._scene(draft)
        aids += [each for each in (("Miss-Fortune", int(bool(self.fortune))), ("Bonus", self.bonus)) if each[1]]
        cuts = [(each.name, each.severity) for each in merits.injuries if each.invoked]
        brutalized = int(who.is_pc and "brutalized" in merits.effects)
        cuts += [each for each in (("Brutalized", brutalized), ("Hampered", self.cut)) if each[1]]
        plain = Pool(tuple(aids), tuple(cuts), house(draft).cut_takes)
        pool = _opposing(plain) if self.opposes and is_brutalized_foe(draft.in_play(self.opposes)) else plain
        return replace(plain, may_grow=True) if self._is_blind(draft) else pool, pool

    def _cast(self, draft: Draft, who: Character, foreseen: Pool, pool: Pool) -> list[int]:
        """A die that the sender cannot know of may be typed or left to be rolled, and no preview gets past it."""
        blind = foreseen.may_grow
        allowed = {foreseen.rolled, _opposing(foreseen).rolled if blind else foreseen.rolled}
        if self.dice is not None and len(self.dice) not in allowed:
            typed = f"{len(self.dice)} {'was' if len(self.dice) == 1 else 'were'} typed"
            raise Refusal(f"This check rolls {dice(foreseen.rolled)}, but {typed}.", "G8")
        spare = []
        if blind:
            draft.say(who, "If the foe whom it opposes is brutalized, that adds a die.", "M14")
            spare = [draft.roll(SIDES)]
        faces = [*(self.dice or ()), *spare][: pool.rolled]
        return faces + [draft.roll(SIDES) for _ in range(pool.rolled - len(faces))]

    def _end_opening(self, draft: Draft, who: Character) -> None:
        if self.opposes and is_brutalized_foe(foe := draft.character(self.opposes)):
            draft.say(who, "The foe was brutalized, which added a die.", "M14")
            end_effect(draft, foe, "brutalized")
            draft.gm_undoes |= self._is_blind(draft)

    def _tell(self, draft: Draft, who: Character, name: str, pool: Pool, faces: list[int], throw: Throw) -> None:
        typed, result = self.dice is not None, throw.result
        draft.say(who, f"The dice{', as typed,' if typed else ''} show {listed(map(str, faces))}.", "G8")
        if cut := throw.faces("cut"):
            draft.say(who, f"The cut takes the {listed(map(str, cut))}.", "M15")
        left = f"The {throw.best} decides" if throw.best else "No die is left"
        draft.say(who, f"{left}: a {result}.", "M15")
        draft.tell_roll(
            who,
            CHECK,
            f"{who.name} rolls a {result}" + (f" with {name}" if self.skill or self.attribute else ""),
            result.value,
            game=Merits.key,
            title=name,
            roll={"dice": faces, "outcome": result.value},
            dice=[list(each) for each in throw.dice],
            aids=[list(each) for each in pool.aids],
            cuts=[list(each) for each in pool.cuts],
            typed=typed,
        )


def _opposing(pool: Pool) -> Pool:
    return replace(pool, aids=(*pool.aids, OPPOSING))


def _tell_pool(draft: Draft, who: Character, pool: Pool) -> None:
    if pool.aids:
        terms = listed(f"{name} {signed(number)}" for name, number in pool.aids)
        capped = f", and a pool is at most {MAX_POOL}" if pool.gathered > MAX_POOL else ""
        draft.say(who, f"The pool: {terms}{capped}.", "M14")
    if pool.cuts:
        takes = "from the pool" if pool.cut_takes == "pool" else "the highest first"
        sources = listed(f"{name} {number}" for name, number in pool.cuts)
        draft.say(who, f"The cut takes {dice(pool.cut)}, {takes}: {sources}.", "M15")
    rolls = f"It rolls {dice(pool.size)}." if pool.size else "With no dice, it rolls two and keeps the lower."
    draft.say(who, rolls, "M14")
