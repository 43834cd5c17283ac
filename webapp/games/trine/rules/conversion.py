"""T12: restating a piece of Aspect armor in damage types."""

from dataclasses import replace
from typing import ClassVar

from webapp.engine.action import OnOne
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal
from webapp.engine.steps import counted, titled
from webapp.engine.values import Id, find, record, swapped
from webapp.games.trine.rules.armor import made_worse
from webapp.games.trine.rules.attributes import ASPECT_NAMES
from webapp.games.trine.rules.damage_types import check_in_play, in_words
from webapp.games.trine.rules.house_rules import house
from webapp.games.trine.rules.part import MAX_BUILD_POINTS, TYPED_PER_POINT, Armor, GearValues, Trine


def covers_an_aspect(armor: Armor) -> bool:
    return any(armor.against.get(aspect) for aspect in ASPECT_NAMES)


def build_points(armor: Armor) -> int:
    """What was paid for it, or what it is worth if nobody has kept count."""
    return min(armor.points_used, MAX_BUILD_POINTS) if armor.points is None else armor.points


def typed_points(armor: Armor) -> int:
    return build_points(armor) * TYPED_PER_POINT


def check_convertible(armor: Armor) -> None:
    if not covers_an_aspect(armor):
        raise Refusal(f"{armor.name} covers no whole Aspect, so there is nothing to turn into types.", "T12")


@record
class ConvertArmor(OnOne):
    do: ClassVar[str] = "convert_armor"
    armor: Id
    against: GearValues
    """All that the piece stops from now on."""

    def apply(self, draft: Draft) -> None:
        who = draft.character(self.who, Trine)
        trine = Trine.of(who)
        if (old := find(trine.armor, self.armor)) is None:
            raise Refusal(f"{who.name} no longer has that armor.", "T12")
        check_convertible(old)
        against = {name: amount for name, amount in self.against.items() if amount}
        for name in against:
            if name in ASPECT_NAMES:
                raise Refusal(f"{titled(name)} is a whole Aspect. Choose damage types instead.", "T12")
            check_in_play(name, house(draft).damage_types)
        placed, most = sum(against.values()), typed_points(old)
        if not placed:
            raise Refusal(f"Choose the damage types that {old.name} stops.", "T12")
        if placed > most:
            worth = counted(build_points(old), "build point")
            raise Refusal(f"That is {placed} typed points, and {old.name} has {worth}, enough for {most}.", "T12")
        new = replace(old, against=against, points=build_points(old))
        who = draft.change_part(who, Trine, armor=swapped(trine.armor, new))
        draft.say(who, f"{who.name}'s {old.name} now stops {in_words(against)}, not {in_words(old.against)}.", "T12")
        if placed < most:
            draft.say(who, f"That leaves {counted(most - placed, 'typed point')} to place later.", "T12")
        for name, more in made_worse(against, house(draft), Trine.of(who) if new.worn else None).items():
            draft.say(who, f"With it on, {titled(name)} hurts {more} more.", "T4")
