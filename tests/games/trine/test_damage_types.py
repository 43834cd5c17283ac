"""T10."""

import pytest

from tests.playing import Game, armor, refusal_of_file
from webapp.games.trine.rules.stat_blocks.gear_values import write_values

PAIRS = {
    "mind": "illusion/truth",
    "body": "air/earth fire/water cold/heat",
    "spirit": "holy/unholy chaos/order fertility/death stasis/movement",
}
FIRST = {"mind": "REA", "body": "STR", "spirit": "WIL"}
RUST = {"name": "rust", "aspect": "spirit", "short": "Ru", "opposite": "oil"}
OIL = {"name": "oil", "short": "Oi"}


@pytest.mark.parametrize(("aspect", "pair"), [(a, pair) for a, pairs in PAIRS.items() for pair in pairs.split()])
def test_each_of_a_pair_harms_its_aspect_is_the_others_opposite_and_is_written_in_angle_brackets(aspect, pair):
    for one, other in (pair.split("/"), reversed(pair.split("/"))):
        game = Game(trine={"armor": [armor(**{other: 2})]})
        game.do("damage", deals={one: 1}, spread={FIRST[aspect]: 3})
        assert write_values({one: 1}, game.table.settings.damage_types) == f"<{one[:2].capitalize()}>1"


def test_the_five_weapon_types_harm_the_body_and_have_a_letter_and_no_opposite():
    types = Game().table.settings.damage_types
    assert [(kind.name, kind.short, kind.aspect) for kind in types if not kind.opposite] == [
        ("slashing", "S", "body"),
        ("crushing", "C", "body"),
        ("piercing", "P", "body"),
        ("hacking", "H", "body"),
        ("impaling", "I", "body"),
    ]
    assert len(types) == 21


@pytest.mark.parametrize("name", ["plasma", "fire"])
def test_a_type_that_is_not_in_play_is_refused(name):
    game = Game(trine={}, settings={"damage_types": ["cold", "heat"]})
    assert (
        game.refused("damage", deals={name: 1})
        == f"“{name}” is neither an Aspect nor a damage type in play at this table."
    )


def test_a_type_that_the_gm_adds_has_its_aspect_and_an_opposite_that_runs_both_ways():
    settings = {"damage_types": [RUST, OIL]}
    oiled, rusty = (Game(trine={"armor": [armor(**worn)]}, settings=settings) for worn in ({"oil": 1}, {"rust": 1}))
    oiled.do("damage", deals={"rust": 1}, auto=True)
    rusty.do("damage", deals={"oil": 1}, auto=True)
    assert (oiled.damage(), rusty.damage()) == ({"WIL": 1, "PRE": 1}, {"STR": 1, "FIT": 1})


def test_armor_against_a_type_out_of_play_is_kept_and_makes_nothing_worse():
    game = Game(trine={"armor": [armor(heat=2)]}, settings={"damage_types": ["cold"]})
    game.do("damage", deals={"cold": 1}, auto=True)
    assert game.damage() == {"STR": 1}


@pytest.mark.parametrize(
    ("types", "cause"),
    [
        (["slashing", {"name": "sonic", "short": "s"}], "“s” is already"),
        ([{"name": "body"}], "“body” is already"),
        ([{"name": "flame", "short": "Fire"}], "“fire” is already"),
        ([{"name": "straße"}, {"name": "strasse"}], "“strasse” is already"),
        ([RUST], "“oil” is not"),
        (["fire", "water", {"name": "ice", "opposite": "fire"}], "Fire already has an opposite, water."),
    ],
)
def test_types_that_could_be_mistaken_for_each_other_or_oppose_badly_are_refused(types, cause):
    assert cause in refusal_of_file(settings={"damage_types": types})


def test_gear_cannot_hold_a_type_that_nobody_has_described():
    assert "“plasma”" in refusal_of_file(trine={"armor": [armor(plasma=1)]})
