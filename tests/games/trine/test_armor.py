"""T3 to T6, and T12."""

import pytest

from tests.playing import Game, armor
from webapp.games.trine.rules.armor import made_worse
from webapp.games.trine.rules.attributes import Attribute
from webapp.games.trine.rules.damage_types import STANDARD_TYPES
from webapp.games.trine.rules.house_rules import HouseRules
from webapp.games.trine.rules.part import Armor, Trine


def damage_to(*worn, base=None, settings=None, **deals):
    """What each Aspect takes, of a character sturdy enough to take it all."""
    game = Game(trine={"base": dict.fromkeys(Attribute, 50) | (base or {}), "armor": worn}, settings=settings)
    game.do("damage", deals=deals, auto=True)
    taken = {}
    for attribute, points in game.damage().items():
        taken[attribute.aspect] = taken.get(attribute.aspect, 0) + points
    return taken


def test_each_amount_damages_the_aspect_that_was_played_or_that_its_type_belongs_to():
    assert damage_to(mind=1, slashing=2, holy=4) == {"mind": 1, "body": 2, "spirit": 4}


@pytest.mark.parametrize(
    ("deals", "cause"),
    [({}, "say how much damage it deals"), ({"body": 0}, "least is 1"), ({"cold": -1}, "least is 1")],
)
def test_damage_is_one_or_more_amounts_of_1_or_more(deals, cause):
    assert cause in Game(trine={}).refused("damage", deals=deals)


def test_worn_armor_adds_up_type_by_type():
    worn = (armor("Mail", slashing=2, piercing=1), armor("Helm", slashing=1), armor("Spare", worn=False, slashing=9))
    assert damage_to(*worn, slashing=5, piercing=2, crushing=1) == {"body": 4}


def test_armor_stops_its_own_type_down_to_0_and_spills_onto_no_other():
    assert damage_to(armor(slashing=9), slashing=2, piercing=1) == {"body": 1}


def test_armor_against_the_opposite_type_makes_the_hit_worse():
    assert damage_to(armor(holy=3), armor(holy=1), armor(worn=False, holy=9), unholy=2) == {"spirit": 6}


def test_armor_against_both_of_a_pair_only_protects():
    assert damage_to(armor(heat=5), armor(cold=1), cold=3) == {"body": 2}


def test_an_armor_value_of_0_is_no_armor():
    assert damage_to(armor(cold=0, heat=2), cold=1) == {"body": 3}


def test_typed_armor_does_nothing_to_untyped_damage():
    assert damage_to(armor(slashing=3, heat=3), body=2) == {"body": 2}


def test_aspect_armor_is_taken_once_from_typed_and_untyped_damage_together():
    worn = (armor(body=2), armor(body=1), armor(worn=False, body=9))
    assert damage_to(*worn, slashing=2, fire=2, body=2, mind=1) == {"body": 3, "mind": 1}


def test_aspect_armor_comes_after_typed_armor_and_stops_at_0():
    assert damage_to(armor(heat=2, body=2), cold=1) == {"body": 1}
    assert damage_to(armor(body=9), cold=1, spirit=1) == {"spirit": 1}


TWO, ONE = {"AGI": None}, {"AGI": None, "FIT": None}


@pytest.mark.parametrize(
    ("base", "dealt", "down", "nearest"),
    [({}, 4, 4, 4), (TWO, 6, 4, 4), (TWO, 4, 2, 3), (TWO, 5, 3, 3), (ONE, 6, 2, 2), (ONE, 5, 1, 2), (ONE, 4, 1, 1)],
)
def test_missing_attributes_let_a_share_through_rounded_as_the_table_chooses(base, dealt, down, nearest):
    assert damage_to(base=base, body=dealt) == {"body": down}
    assert damage_to(base=base, body=dealt, settings={"rounding": "nearest"}) == {"body": nearest}


def test_damage_past_the_armor_is_at_least_1_but_armor_can_stop_it_all():
    assert damage_to(base=ONE, body=1) == {"body": 1}
    assert damage_to(armor(body=1), base=ONE, body=1) == {}


def test_the_share_is_taken_after_armor():
    assert damage_to(armor(body=3), base=ONE, body=9) == {"body": 2}


def test_an_aspect_with_no_attribute_takes_nothing():
    assert damage_to(base=ONE | {"STR": None}, body=9) == {}


def test_an_attribute_at_0_still_counts_as_present():
    assert damage_to(base={"FIT": 0, "AGI": 0}, body=6) == {"body": 6}


@pytest.mark.parametrize(
    ("base", "dealt", "step"),
    [
        (TWO, 3, "Body has only two Attributes, so takes two thirds of 3: 2."),
        (ONE, 5, "Body has only one Attribute, so takes a third of 5, rounded down: 1."),
        (ONE, 2, "Body has only one Attribute, so takes a third of 2, but never less than 1."),
    ],
)
def test_the_steps_speak_of_rounding_only_when_there_is_some(base, dealt, step):
    assert step in Game(trine={"base": base}).do("damage", deals={"body": dealt})


@pytest.mark.parametrize(
    ("values", "used"),
    [
        ({"hacking": 2, "crushing": 2, "piercing": 4, "fire": 1}, 3),
        ({"body": 3}, 3),
        ({"cold": 4}, 2),
        ({"mind": 1, "cold": 3}, 2),
    ],
)
def test_a_build_point_buys_1_for_an_aspect_or_3_of_typed_values_and_the_two_may_mix(values, used):
    trine = Game(trine={"armor": [armor(**values)], "weapons": [{"name": "Axe", "deals": values}]}).ada.trine
    assert (trine.armor[0].points_used, trine.weapons[0].points_used) == (used, used)


@pytest.mark.parametrize(("paid", "over"), [(2, True), (3, False), (None, False)])
def test_gear_that_uses_more_points_than_were_paid_is_flagged_and_not_refused(paid, over):
    assert Game(trine={"armor": [armor(body=3) | {"points": paid}]}).ada.trine.armor[0].overspent is over


@pytest.mark.parametrize(
    ("worn", "types", "worse"),
    [
        ([{"heat": 2, "slashing": 1, "body": 3}], ["heat", "cold"], {"cold": 2}),
        ([{"heat": 2}], ["heat"], {}),
        ([{"heat": 2, "cold": 1}], ["heat", "cold"], {}),
        ([{"heat": 2, "holy": 1}, {"cold": 1}], ["heat", "cold", "holy", "unholy"], {"unholy": 1}),
    ],
)
def test_armor_says_which_types_it_makes_worse(worn, types, worse):
    wearer = Trine(armor=tuple(Armor(name="Robe", against=values) for values in worn))
    settings = HouseRules(damage_types=tuple(kind for kind in STANDARD_TYPES if kind.name in types))
    assert made_worse(worn[0], settings, wearer) == worse
