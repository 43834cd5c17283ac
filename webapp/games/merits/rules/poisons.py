"""M10 and M11: poisons, their doses and their antidotes."""

from dataclasses import replace
from typing import ClassVar

from webapp.engine.action import OnGroup, OnOne, Player
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal, only_gm
from webapp.engine.sheet import Character
from webapp.engine.steps import counted, sentence
from webapp.engine.values import Id, Name, record, spelt_as_in, swapped, without
from webapp.games.merits.rules import harm
from webapp.games.merits.rules.aspects import Scene
from webapp.games.merits.rules.harm_types import harm_type_names
from webapp.games.merits.rules.house_rules import house
from webapp.games.merits.rules.part import Merit, Merits, Poison, PoisonDescription, WaitingDose, WaitingHarm
from webapp.games.merits.rules.placing import MeritChoice
from webapp.games.merits.rules.resistance import defences, shifted
from webapp.games.merits.rules.tracks import merit_of, pick, put_merit


def antidotes_for(holder: Character, poison: Poison) -> list[Merit]:
    if not holder.part(Merits) or holder.out_of_play:
        return []
    return [merit for merit in Merits.of(holder).tracks if merit.open and merit.cures(poison)]


def treatable(who: Character) -> list[Poison]:
    """Their poisons, and what is left of any that has gone from the sheet while a tick of it still waits."""
    poisons = {poison.id: poison for poison in Merits.of(who).poisons}
    for hit in who.waiting:
        if isinstance(hit, WaitingHarm) and hit.poison:
            poisons.setdefault(hit.poison, Poison(id=hit.poison, name=hit.source))
    return list(poisons.values())


def _poison_of(who: Character, id: str) -> Poison:
    return pick(who, Merits.of(who).poisons, "poison", id)


def _put(draft: Draft, who: Character, poison: Poison) -> Character:
    return draft.change_part(who, Merits, poisons=swapped(Merits.of(draft.characters[who.id]).poisons, poison))


def _spend_dose(draft: Draft, holder: Character, merit: Merit) -> None:
    if not merit.open:
        raise Refusal(f"{holder.name}'s {merit.name} has no dose left.", "M11")
    put_merit(draft, holder, replace(merit, marked=merit.marked + 1))
    draft.say(holder, f"{holder.name} uses a dose of {merit.name}, and has {merit.open - 1} left.", "M11")


def start(draft: Draft, who: Character, description: PoisonDescription) -> None:
    poison = Poison(id=draft.context.new_id(), **vars(description))
    draft.change_part(who, Merits, poisons=(*Merits.of(draft.characters[who.id]).poisons, poison))
    when = "one each night" if description.nightly else f"triggered by “{description.trigger}”"
    course = f"{description.pattern}, {counted(description.boxes, 'tick')}, {when}"
    draft.say(who, f"{who.name} is poisoned with {description.name}: {course}.", "M10")


def answer(draft: Draft, who: Character, dose: WaitingDose, _choice: MeritChoice) -> None:
    start(draft, who, dose.poison)


def tick(draft: Draft, who: Character, poison: Poison, choice: MeritChoice) -> None:
    if not poison.coming:
        _remove(draft, who, poison, "has run its course")
        return
    level, lead = poison.coming[0], f"{who.name}'s {poison.name} ticks ({poison.ticks + 1} of {poison.boxes})"
    poison = replace(poison, ticks=poison.ticks + 1, blocked=max(0, poison.blocked - 1))
    if level is None:
        _put(draft, who, replace(poison, latest="nothing"))
        draft.say(who, f"{lead}, but the antidote negates it.", "M11")
        return
    kind = poison.harm or poison.effect.lower()
    felt = shifted(level, [kind], defences(who, Scene.of(draft.table).aspects))
    who = _put(draft, who, replace(poison, latest=felt.value.value if felt.value else "nothing"))
    if poison.harm:
        draft.say(who, f"{lead}.", "M10")
        harm.land(draft, who, WaitingHarm(level=level, types=(kind,), poison=poison.id, source=poison.name), choice)
        return
    draft.say(who, sentence(f"{lead} at {level} level", poison.effect), "M10")
    if felt.reason:
        draft.say(who, felt.reason, "M4")


def _remove(draft: Draft, who: Character, poison: Poison, why: str) -> None:
    draft.change_part(who, Merits, poisons=without(Merits.of(draft.characters[who.id]).poisons, poison.id))
    draft.say(who, f"{who.name}'s {poison.name} {why}, and leaves the sheet.", "M10")


@record
class Dose(OnGroup):
    do: ClassVar[str] = "poison"
    poison: PoisonDescription | None = None
    merit: Id | None = None
    holder: Id | None = None

    @property
    def giver(self) -> str:
        return self.holder or self.who[0]

    def authorise(self, player: Player) -> frozenset[str]:
        if not self.merit:
            raise only_gm("poison someone without a vial")
        player.require_own([self.giver])
        return frozenset(self.who) - player.mine

    def apply(self, draft: Draft) -> None:
        victims = list(self.each(draft, Merits))
        description = self._from_vial(draft, self.merit) if self.merit else self._described(draft)
        for who in victims:
            if draft.is_held(who):
                draft.send(who, WaitingDose(poison=description))
            else:
                start(draft, who, description)

    def _described(self, draft: Draft) -> PoisonDescription:
        if not self.poison:
            raise Refusal("Describe the poison, or name the vial that it comes from.", "M11")
        if self.poison.harm and not spelt_as_in(harm_type_names(house(draft).harm_types), self.poison.harm):
            raise Refusal(f"“{self.poison.harm}” is not a harm type at this table.", "M3")
        return self.poison

    def _from_vial(self, draft: Draft, merit: str) -> PoisonDescription:
        if self.poison:
            raise Refusal("Give a poison's description or a vial, not both.", "M11")
        if len(self.who) > 1:
            raise Refusal("A dose from a vial poisons one character.", "M11")
        holder = draft.in_play(self.giver, Merits)
        vial = merit_of(holder, merit)
        if not vial.poison:
            raise Refusal(f"{holder.name}'s {vial.name} is not a vial of poison.", "M11")
        _spend_dose(draft, holder, vial)
        return vial.poison


@record
class Tick(OnOne):
    do: ClassVar[str] = "tick"
    poison: Id
    merit: Id | None = None
    injury: Name | None = None
    auto: bool = False

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Merits)
        tick(
            draft, who, _poison_of(who, self.poison), MeritChoice(merit=self.merit, injury=self.injury, auto=self.auto)
        )


@record
class Purge(OnOne):
    do: ClassVar[str] = "purge"
    poison: Id

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Merits)
        _remove(draft, who, _poison_of(who, self.poison), "is purged")


@record
class Antidote(OnOne):
    do: ClassVar[str] = "antidote"
    poison: Id
    merit: Id
    holder: Id | None = None

    @property
    def giver(self) -> str:
        return self.holder or self.who

    def authorise(self, player: Player) -> frozenset[str]:
        player.require_own([self.giver])
        player.require_sheets(self.subjects)
        return frozenset()

    def apply(self, draft: Draft) -> None:
        who, holder = draft.in_play(self.who, Merits), draft.in_play(self.giver, Merits)
        poison, remedy = pick(who, treatable(who), "poison", self.poison), merit_of(holder, self.merit)
        if not remedy.cures(poison):
            raise Refusal(f"{holder.name}'s {remedy.name} is no antidote to {poison.name}.", "M11")
        _spend_dose(draft, holder, remedy)
        ticks = [each for each in who.waiting if isinstance(each, WaitingHarm) and each.poison == poison.id]
        if ticks:
            draft.change(who, waiting=without(who.waiting, ticks[0].id))
            if len(ticks) == 1:
                _put(draft, who, replace(poison, latest="nothing"))
            draft.say(who, f"It negates the tick of {poison.name} that was waiting for {who.name}.", "M11")
        elif any(poison.coming):
            _put(draft, who, replace(poison, blocked=poison.blocked + 1))
            number = poison.ticks + poison.blocked + 1
            draft.say(who, f"It will negate tick {number} of {who.name}'s {poison.name}.", "M11")
        else:
            raise Refusal(f"{who.name}'s {poison.name} has no tick left to negate.", "M11")
