"""M17: the harm that a check deals if it succeeds, and what it costs unless it is a hit."""

from dataclasses import dataclass, replace

from webapp.engine.attacks import struck_by
from webapp.engine.draft import Draft
from webapp.engine.fields import Audience
from webapp.engine.headlines import HIT, Headline
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character, Waiting
from webapp.engine.steps import Step
from webapp.games.merits.rules import harm
from webapp.games.merits.rules.harm_types import Level
from webapp.games.merits.rules.part import Merit, MeritAttack, Merits, WaitingHarm
from webapp.games.merits.rules.placing import MeritChoice
from webapp.games.merits.rules.pool import Result
from webapp.games.merits.rules.resistance import known_types

Dealt = tuple[Character, WaitingHarm]


def suggested_position(who: Character, against: str | None) -> Level | None:
    """What a check's form starts with. A player character who attacks is within reach of an answer."""
    return Level.MEDIUM if against and who.is_pc else None


def _need_room(who: Character) -> None:
    if not who.has_room_to_wait:
        raise Refusal(f"Too much is waiting for {who.name}. Answer or dismiss some of it first.", "G3")


def dealt_by(
    draft: Draft, who: Character, against: str, merit: Merit | None, level: Level | None, types: tuple[str, ...] | None
) -> Dealt:
    if against == who.id:
        raise Refusal(f"{who.name} cannot roll against themselves.", "M17")
    target = draft.in_play(against, Merits)
    _need_room(target)
    attack = (merit and merit.attack) or MeritAttack()
    types = attack.types if types is None else known_types(draft, types, [target], attack.types)
    weapon = merit.name if merit and merit.attack else ""
    return target, struck_by(WaitingHarm(level=level or attack.level, types=types), who, weapon)


def cost_of(
    draft: Draft, who: Character, position: Level | None, trouble: tuple[str, ...], called: Waiting | None
) -> WaitingHarm | None:
    if not position:
        return None
    _need_room(who)
    types = known_types(draft, trouble, [who], getattr(called, "trouble", None) or ())
    cost = WaitingHarm(level=position, types=types)
    return replace(cost, attacker=called.attacker, weapon=called.weapon) if called else cost


@dataclass(frozen=True)
class Stakes:
    dealt: Dealt | None
    cost: WaitingHarm | None

    def foretell(self, draft: Draft, who: Character) -> None:
        if self.dealt:
            target, blow = self.dealt
            text = f"A success deals {blow.label} to {target.name}."
            draft.steps.append(Step(text, "M17", Audience.NAME, (who.id, target.id)))
        if self.cost:
            draft.say(who, f"Anything but a hit costs {self.cost.label}.", "M17")

    def settle(self, draft: Draft, who: Character, result: Result) -> None:
        if self.dealt:
            _deal(draft, who, *self.dealt, result)
        if self.cost and result != Result.HIT:
            _charge(draft, draft.characters[who.id], self.cost)


def _deal(draft: Draft, who: Character, target: Character, blow: WaitingHarm, result: Result) -> None:
    """The roll's own headline cannot name the target, who may be hidden from some who see the roll."""
    verb = "misses" if result == Result.MISS else "strikes"
    text = f"{who.name} {verb} {target.name}{f' with {blow.weapon}' if blow.weapon else ''}"
    draft.headlines.append(Headline(text, audience=Audience.NAME, about=(target.id, who.id), kind=HIT.key))
    if result != Result.MISS:
        harm.strike(draft, draft.characters[target.id], replace(blow, six=result == Result.HIT))


def _charge(draft: Draft, who: Character, cost: WaitingHarm) -> None:
    if harm.marks_nothing(draft, who, cost):
        harm.land(draft, who, cost, MeritChoice())
    else:
        draft.say(who, f"The cost waits for {who.name}: {cost.label}.", "M17")
        draft.wait(who, cost, from_gm=True)
