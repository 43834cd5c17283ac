"""T3: a blow, from the attacker's amounts to the victim's Attributes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from webapp.engine.action import Choice, Hit
from webapp.engine.attacks import able, deliver, struck_by
from webapp.engine.draft import Draft
from webapp.engine.headlines import HIT
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import listed
from webapp.engine.values import Id, record
from webapp.games.trine.rules.armor import damage_done
from webapp.games.trine.rules.attributes import Attribute
from webapp.games.trine.rules.damage_types import check_in_play, in_words, names_by_key, respelt
from webapp.games.trine.rules.house_rules import house
from webapp.games.trine.rules.part import Deals, Trine, WaitingDamage
from webapp.games.trine.rules.spread import Spread, SpreadChoice, offer_for
from webapp.games.trine.rules.weapons import weapon_of


@record
class Damage(Hit):
    do: ClassVar[str] = "damage"
    deals: Deals | None = None
    weapon: Id | None = None
    """One of the attacker's. It supplies `deals`, if that is left out."""
    spread: Spread | None = None
    auto: bool = False

    def shared_choice(self, id: str) -> SpreadChoice:
        return SpreadChoice(spread=self.spread, auto=self.auto)

    def apply(self, draft: Draft) -> None:
        attacker = able(draft, self.attacker) if self.attacker else None
        weapon = weapon_of(attacker, self.weapon) if self.weapon else None
        if not (deals := self.deals or (weapon and weapon.amounts)):
            lack = f"{weapon.name} deals nothing" if weapon else "“deals” is missing"
            raise Refusal(f"{lack}: say how much damage the hit deals.", "T3")
        blow = struck_by(blow_of(draft, deals), attacker, weapon.name if weapon else "")
        for who in self.each(draft, Trine):
            strike(draft, who, blow, self.choice(who.id))


def blow_of(draft: Draft, deals: Mapping[str, int]) -> WaitingDamage:
    blow = WaitingDamage(deals=respelt(deals, names_by_key(house(draft).damage_types)))
    for name in blow.deals:
        check_in_play(name, house(draft).damage_types)
    return blow


def strike(draft: Draft, who: Character, blow: WaitingDamage, choice: Choice | None = None) -> None:
    deliver(draft, who, blow, lambda made: land(draft, who, blow, SpreadChoice.of(made)), choice)


def answer(draft: Draft, who: Character, blow: WaitingDamage, choice: SpreadChoice) -> None:
    land(draft, who, blow, choice, answering=True)


def land(draft: Draft, who: Character, blow: WaitingDamage, choice: SpreadChoice, answering: bool = False) -> None:
    draft.say(who, f"{who.name} is hit for {in_words(blow.deals)}.", "T3")
    done, reasons = damage_done(Trine.of(who), blow.deals, house(draft))
    for text, rule in reasons:
        draft.say(who, text, rule)
    offer = draft.offers[who.id] = offer_for(Trine.of(who), done)
    for aspect, points in done.items():
        if lost := points - offer.to_place.get(aspect, 0):
            draft.say(who, f"That is {lost} more than {aspect.label} has left. The excess is lost.", "T7")
    if choice.spread is not None:
        offer.check(who.name, choice.spread)
        _suffer(draft, who, choice.spread)
    elif choice.auto or not offer.has_choice:
        _suffer(draft, who, offer.suggested)
    elif answering:
        raise Refusal(f"{who.name} must say which Attributes take the damage.", "T7")
    else:
        draft.say(who, f"It waits for {who.name} to choose which Attributes take it.", "G3")
        draft.wait(who, blow)


def _suffer(draft: Draft, who: Character, spread: Mapping[Attribute, int]) -> None:
    lost = listed(f"{spread[each]} {each.label}" for each in Attribute if spread.get(each))
    draft.headline(who, HIT, f"{who.name} {'loses' if any(spread.values()) else 'is hit, and loses'} {lost}", lost)
    if any(spread.values()):
        shift_damage(draft, who, spread, f"{who.name} takes the damage", "T7")
    else:
        draft.say(who, f"{who.name} takes no damage.", "T7")


def shift_damage(draft: Draft, who: Character, by: Mapping[Attribute, int], lead: str, rule: str) -> None:
    """Add to or take from Attributes' damage, and tell what that does to the character (T8)."""
    before = Trine.of(who)
    after = replace(before, damage={each: points + by.get(each, 0) for each, points in before.damage.items()})
    draft.change_part(who, Trine, damage=after.damage)
    moved = (f"{each.label} {before.current(each)} → {after.current(each)}" for each in Attribute if by.get(each))
    draft.say(who, f"{lead}: {', '.join(moved)}.", rule)
    if emptied := [aspect.label for aspect in after.incapacitated if aspect not in before.incapacitated]:
        draft.say(who, f"With nothing left in {listed(emptied)}, {who.name} is Incapacitated.", "T8")
    elif before.incapacitated and not after.incapacitated:
        draft.say(who, f"{who.name} can act again.", "T8")
