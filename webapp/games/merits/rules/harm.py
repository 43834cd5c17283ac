"""M3: a hit, from its level to the victim's boxes."""

from dataclasses import replace
from typing import ClassVar, Self

from webapp.engine.action import Choice, Hit, Player
from webapp.engine.attacks import able, deliver, lands_unasked, struck_by
from webapp.engine.draft import Draft
from webapp.engine.headlines import HIT
from webapp.engine.refusal import Refusal, refuse_if
from webapp.engine.sheet import Character
from webapp.engine.steps import counted
from webapp.engine.values import Id, Ids, Keys, Name, find, record
from webapp.games.merits.rules import side_effects
from webapp.games.merits.rules.aspects import Scene
from webapp.games.merits.rules.house_rules import house
from webapp.games.merits.rules.part import Attack, Injury, Merit, Merits, WaitingHarm
from webapp.games.merits.rules.placing import TURNING_COST, HarmOffer, MeritChoice, offer_for
from webapp.games.merits.rules.resistance import Defences, defences, known_types, shifted
from webapp.games.merits.rules.tracks import mark, merit_of, usable


@record
class Harm(Attack, Hit):
    do: ClassVar[str] = "harm"
    types: Keys | None = None  # type: ignore[assignment]
    """Left out, they are the weapon's."""
    weapon: Id | None = None
    splash: Ids = ()
    merit: Id | None = None
    injury: Name | None = None
    auto: bool = False

    @property
    def subjects(self) -> tuple[str, ...]:
        may_blast = bool(self.weapon) if self.types is None else "blast" in self.types
        return self.who + (self.splash if self.six and may_blast else ())

    def shared_choice(self, id: str) -> MeritChoice:
        if id in self.who:
            return MeritChoice(merit=self.merit, injury=self.injury, auto=self.auto)
        return MeritChoice(auto=self.auto)

    def authorise(self, player: Player) -> frozenset[str]:
        held = super().authorise(player)
        player.require_sheets(self.who if self.target else ())
        return held

    def _armed(self, attacker: Character | None) -> tuple[Self, Merit | None]:
        """G9: with the level and the types that its weapon supplies."""
        if not self.weapon:
            return self, None
        if not attacker:
            raise Refusal("A weapon needs an attacker who holds it.", "G9")
        merit = usable(attacker, self.weapon)
        if not merit.attack:
            raise Refusal(f"{attacker.name}'s {merit.name} has no attack.", "G9")
        types = merit.attack.types if self.types is None else self.types
        return replace(self, level=self.level or merit.attack.level, types=types), merit

    def apply(self, draft: Draft) -> None:
        attacker = able(draft, self.attacker, Merits if self.weapon else None) if self.attacker else None
        armed, weapon = self._armed(attacker)
        if armed.level is None and self.boxes is None:
            raise Refusal("Harm needs a level, or a number of boxes.", "M3")
        victims = list(armed.each(draft, Merits))
        hit = WaitingHarm(
            level=armed.level,
            boxes=self.boxes,
            types=known_types(
                draft, armed.types or (), victims, weapon.attack.types if weapon and weapon.attack else ()
            ),
            six=self.six,
            strip=self.strip,
            note=self.note,
        )
        hit = struck_by(hit, attacker, weapon.name if weapon else "")
        for who in victims:
            if who.id not in self.who:
                _splash(draft, who, hit, self.choice(who.id))
                continue
            aimed = replace(hit, target=self.target and merit_of(who, self.target).id)
            strike(draft, who, aimed, self.choice(who.id))


def _splash(draft: Draft, who: Character, hit: WaitingHarm, choice: Choice) -> None:
    """The steps that a sender may see read the same whether or not the bystander resists."""
    draft.mention(who, f"The blast spreads toward {who.name}.", "M6")
    waits = draft.is_held(who) and not lands_unasked(draft, who)

    def reach(made: Choice) -> None:
        if "blast" in defences(who, Scene.of(draft.table).aspects).resists:
            draft.say(who, f"{who.name} resists blast, and is not reached.", "M6")
        elif waits:
            draft.say(who, f"It waits for {who.name}: {hit.label}.", "G3")
            draft.wait(who, hit)
        else:
            land(draft, who, hit, MeritChoice.of(made))

    if waits:
        reach(choice)
    else:
        deliver(draft, who, hit, reach, choice)


def marks_nothing(draft: Draft, who: Character, hit: WaitingHarm) -> bool:
    trial = Draft(draft.table, draft.context)
    boxes = _boxes(trial, who, hit, defences(who, Scene.of(draft.table).aspects))
    return not offer_for(who, boxes, hit.target, house(draft)).merits


def strike(draft: Draft, who: Character, hit: WaitingHarm, choice: Choice | None = None) -> None:
    deliver(draft, who, hit, lambda made: land(draft, who, hit, MeritChoice.of(made)), choice)


def answer(draft: Draft, who: Character, hit: WaitingHarm, choice: MeritChoice) -> None:
    land(draft, who, hit, choice, answering=True)


def land(draft: Draft, who: Character, hit: WaitingHarm, choice: MeritChoice, answering: bool = False) -> None:
    draft.say(who, f"{who.name} is hit with {hit.label}.", "M3")
    before = defences(who, Scene.of(draft.table).aspects)
    offer = draft.offers[who.id] = offer_for(who, _boxes(draft, who, hit, before), hit.target, house(draft))
    chosen = choice.merit or choice.injury or choice.auto
    fatal = who.is_pc and offer.takes_last_box
    if not offer.merits:
        draft.say(who, f"{who.name} has no open box to mark." if offer.boxes else "It marks nothing.", "M5")
        draft.headline(who, HIT, f"{who.name} is hit, and marks nothing", "nothing")
    elif chosen or not (offer.has_choice or (fatal and not answering)):
        _place(draft, who, hit, offer, choice)
    elif answering:
        otherwise = "" if offer.no_injury else ", or take an injury"
        raise Refusal(f"{who.name} must choose a merit for the harm{otherwise}.", "M5")
    else:
        why = "answer, as it could take their last open box" if fatal else "choose where it lands"
        draft.say(who, f"It waits for {who.name} to {why}.", "G3")
        draft.wait(who, hit)
        return
    side_effects.follow(draft, who, hit, before)


def _boxes(draft: Draft, who: Character, hit: WaitingHarm, own: Defences) -> int:
    if hit.boxes is not None:
        if any(name in own.resists or name in own.vulnerable for name in hit.types):
            draft.say(who, "The boxes were given outright, so no resistance or vulnerability shifts them.", "M3")
        return hit.boxes
    assert hit.level
    level = shifted(hit.level, hit.types, own)
    if level.reason:
        draft.say(who, level.reason, "M4")
    boxes = house(draft).harm_boxes.of(level.value)
    if level.value:
        draft.say(who, f"{level.value.capitalize()} harm is {counted(boxes, 'box')}.", "M3")
    return boxes


def _place(draft: Draft, who: Character, hit: WaitingHarm, offer: HarmOffer, choice: MeritChoice) -> None:
    merit = offer.chosen(who, choice.merit)
    if offer.target and offer.target.id != merit.id:
        draft.say(who, f"Turning it from {offer.target.name} to {merit.name} adds {TURNING_COST} boxes.", "M5")
    elif offer.target:
        draft.say(who, f"It is aimed at {merit.name}.", "M5")
    elif aimed := find(Merits.of(who).tracks, hit.target):
        draft.say(who, f"It is aimed at {aimed.name}, where harm cannot land, so the aim is ignored.", "M5")
    if (dealt := offer.dealt_to(merit)) > merit.open:
        draft.say(
            who, f"{merit.name} has room for only {merit.open} of the {dealt} boxes. The rest is discarded.", "M5"
        )
    if choice.injury:
        refuse_if(offer.no_injury, "M8")
        _injure(draft, who, merit, Injury(name=choice.injury, severity=offer.marks_on(merit)))
    else:
        mark(draft, who, merit, offer.marks_on(merit), by_stress="stress" in hit.types)
        marks = f"{counted(offer.marks_on(merit), 'box')} of {merit.name}"
        draft.headline(who, HIT, f"{who.name} marks {marks}", marks)


def _injure(draft: Draft, who: Character, spared: Merit, injury: Injury) -> None:
    injuries = (*Merits.of(who).injuries, replace(injury, id=draft.context.new_id()))
    draft.change_part(who, Merits, injuries=injuries, injured_this_session=True)
    taken = f"{injury.name}, severity {injury.severity}"
    draft.say(who, f"{who.name} spares {spared.name} and takes an injury: {taken}.", "M8")
