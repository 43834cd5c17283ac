"""T4 to T6: how much of a blow gets through."""

from collections import Counter
from collections.abc import Mapping

from webapp.engine.steps import Explained, listed, titled
from webapp.games.trine.rules.attributes import Aspect
from webapp.games.trine.rules.damage_types import DamageType, known_type, opposite_of
from webapp.games.trine.rules.house_rules import HouseRules
from webapp.games.trine.rules.part import Trine

Reasons = list[tuple[str, str]]
"""Sentences, each with its rule."""


def worn_against(trine: Trine, name: str | None) -> Explained[int]:
    """All worn armor against one type or Aspect, and whose it is."""
    worn = [armor for armor in trine.armor if armor.worn and armor.against.get(name or "")]
    total = sum(armor.against[name or ""] for armor in worn)
    return Explained(total, f"{listed(armor.name for armor in worn)}'s {titled(name or '')} armor")


def through_typed_armor(trine: Trine, kind: DamageType, amount: int, settings: HouseRules) -> Explained[int]:
    """T4: the opposite type is looked at only when nothing worn matches the blow."""
    if (protection := worn_against(trine, kind.name)).value:
        return Explained(max(0, amount - protection.value), f"−{protection.value} for {protection.reason}")
    if (weakness := worn_against(trine, opposite_of(kind, settings.damage_types))).value:
        return Explained(amount + weakness.value, f"+{weakness.value} for {weakness.reason}")
    return Explained(amount, "with no armor against it")


def made_worse(against: Mapping[str, int], settings: HouseRules, wearer: Trine | None = None) -> dict[str, int]:
    """T4: how much more each type hurts for a piece of armor with these values, unless something worn stops it."""
    in_play = settings.damage_types
    return {
        kind.name: more
        for kind in in_play
        if (more := against.get(opposite_of(kind, in_play) or ""))
        and not (against.get(kind.name) or (wearer and worn_against(wearer, kind.name).value))
    }


def through_aspect_armor(trine: Trine, aspect: Aspect, amount: int) -> Explained[int]:
    armor = worn_against(trine, aspect)
    if not (amount and armor.value):
        return Explained(amount)
    left = max(0, amount - armor.value)
    return Explained(left, f"{amount} {aspect.label} damage, −{armor.value} for {armor.reason}: {left} left.")


def for_missing_attributes(trine: Trine, aspect: Aspect, amount: int, rounding: str) -> Explained[int]:
    present = len(trine.remaining(aspect))
    if present == 3 or not amount:
        return Explained(amount)
    if not present:
        return Explained(0, f"{aspect.label} has no Attributes, so takes no damage.")
    felt = (amount * present + (rounding == "nearest")) // 3
    share = "one Attribute, so takes a third" if present == 1 else "two Attributes, so takes two thirds"
    reason = f"{aspect.label} has only {share} of {amount}"
    if not felt:
        return Explained(1, f"{reason}, but never less than 1.")
    if amount % 3:
        reason += ", rounded down" if rounding == "down" else ", rounded to the nearest"
    return Explained(felt, f"{reason}: {felt}.")


def damage_done(trine: Trine, deals: Mapping[str, int], settings: HouseRules) -> tuple[dict[Aspect, int], Reasons]:
    """What each Aspect suffers, and why."""
    totals: Counter[Aspect] = Counter()
    reasons: Reasons = []
    for name, amount in deals.items():
        if kind := known_type(name, settings.damage_types):
            through = through_typed_armor(trine, kind, amount, settings)
            totals[kind.aspect] += through.value
            result = f"{through.value} {kind.aspect.label} damage"
            reasons.append((f"{amount} {titled(name)}, {through.reason}: {result}.", "T4"))
        else:
            totals[Aspect(name)] += amount
    done = {}
    for aspect in Aspect:
        past_armor = through_aspect_armor(trine, aspect, totals[aspect])
        felt = for_missing_attributes(trine, aspect, past_armor.value, settings.rounding)
        reasons += [(step.reason, rule) for step, rule in ((past_armor, "T5"), (felt, "T6")) if step.reason]
        if felt.value:
            done[aspect] = felt.value
    return done, reasons
