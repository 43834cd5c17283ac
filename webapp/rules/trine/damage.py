"""T3: a blow, from the attacker's amounts to the victim's Attributes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from webapp.rules.action import Choice, Hit, Spread
from webapp.rules.refusal import Refusal
from webapp.rules.settings import Part
from webapp.rules.sheet import Character
from webapp.rules.steps import listed
from webapp.rules.trine.armor import damage_done
from webapp.rules.trine.attributes import Attribute
from webapp.rules.trine.damage_types import check_in_play, in_words, names_by_key, respelt
from webapp.rules.trine.part import Deals, Trine, WaitingDamage
from webapp.rules.trine.spread import offer_for
from webapp.rules.turn import Turn
from webapp.rules.values import record


@record
class Damage(Hit):
    do: ClassVar[str] = "damage"
    deals: Deals
    spread: Spread | None = None
    auto: bool = False

    def shared_choice(self, id: str) -> Choice:
        return Choice(spread=self.spread, auto=self.auto)

    def apply(self, turn: Turn) -> None:
        blow = WaitingDamage(deals=respelt(self.deals, names_by_key(turn.settings.damage_types)))
        for name in blow.deals:
            check_in_play(name, turn.settings.damage_types)
        for who in self.each(turn, Part.TRINE):
            if turn.is_held(who):
                turn.send(who, blow)
            else:
                land(turn, who, blow, self.choice(who.id))


def trine_of(who: Character) -> Trine:
    assert who.trine
    return who.trine


def land(turn: Turn, who: Character, blow: WaitingDamage, choice: Choice, answering: bool = False) -> None:
    turn.say(who, f"{who.name} is hit for {in_words(blow.deals)}.", "T3")
    done, reasons = damage_done(trine_of(who), blow.deals, turn.settings)
    for text, rule in reasons:
        turn.say(who, text, rule)
    offer = turn.offers[who.id] = offer_for(trine_of(who), done)
    for aspect, points in done.items():
        if lost := points - offer.to_place.get(aspect, 0):
            turn.say(who, f"That is {lost} more than {aspect.label} has left. The excess is lost.", "T7")
    if choice.spread is not None:
        offer.check(who.name, choice.spread)
        _suffer(turn, who, choice.spread)
    elif choice.auto or not offer.has_choice:
        _suffer(turn, who, offer.suggested)
    elif answering:
        raise Refusal(f"{who.name} must say which Attributes take the damage.", "T7")
    else:
        turn.say(who, f"It waits for {who.name} to choose which Attributes take it.", "G3")
        turn.wait(who, blow)


def _suffer(turn: Turn, who: Character, spread: Mapping[Attribute, int]) -> None:
    if any(spread.values()):
        shift_damage(turn, who, spread, f"{who.name} takes the damage", "T7")
    else:
        turn.say(who, f"{who.name} takes no damage.", "T7")


def shift_damage(turn: Turn, who: Character, by: Mapping[Attribute, int], lead: str, rule: str) -> None:
    """Add to or take from Attributes' damage, and tell what that does to the character (T8)."""
    before = trine_of(who)
    after = replace(before, damage={each: points + by.get(each, 0) for each, points in before.damage.items()})
    turn.change(who, trine=after)
    moved = (f"{each.label} {before.current(each)} → {after.current(each)}" for each in Attribute if by.get(each))
    turn.say(who, f"{lead}: {', '.join(moved)}.", rule)
    if emptied := [aspect.label for aspect in after.incapacitated if aspect not in before.incapacitated]:
        turn.say(who, f"With nothing left in {listed(emptied)}, {who.name} is Incapacitated.", "T8")
    elif before.incapacitated and not after.incapacitated:
        turn.say(who, f"{who.name} can act again.", "T8")
