"""M3, M4 and M7: how many boxes a hit is worth."""

import pytest

from tests.playing import Game, merits, named, pc

HIDE = named("hide", boxes=12)
LEVELS = ("limited", "medium", "high", "major")


def boxes_from(level, *types, tracks=(), settings=None, given=None, **part):
    game = Game(merits=merits(HIDE, *tracks, **part), settings=settings)
    game.do("harm", level=level, types=types, merit="hide", **given or {})
    return game.merit("hide").marked


def at_each_level(*types, **sheet):
    return [boxes_from(level, *types, **sheet) for level in LEVELS]


def test_the_levels_are_0_1_2_and_5_boxes_unless_the_table_says_otherwise():
    assert at_each_level() == [0, 1, 2, 5]
    assert at_each_level(settings={"harm_boxes": {"limited": 1, "high": 3, "major": 4}}) == [1, 1, 3, 4]


def test_boxes_given_outright_override_the_level_and_any_shift():
    assert boxes_from("major", "flame", resists=["flame"], given={"boxes": 3}) == 3
    assert boxes_from(None, "flame", vulnerable=["flame"], given={"boxes": 1}) == 1
    assert boxes_from("major", given={"boxes": 0}) == 0


def test_harm_needs_a_level_or_boxes():
    assert Game(merits=merits()).refused("harm") == "Harm needs a level, or a number of boxes."


def test_a_hit_may_have_any_of_the_ten_types_and_those_that_the_gm_adds():
    ten = ("acidic", "blast", "bludgeoning", "cold", "flame", "hacking", "piercing", "shock", "sonic", "stress")
    assert boxes_from("medium", *ten, "void", settings={"harm_types": ["Void"]}) == 1
    refusal = Game(merits=merits()).refused("harm", level="medium", types=["void"])
    assert refusal == "“void” is not a harm type at this table."


def test_resistance_lowers_the_level_a_step():
    assert at_each_level("flame", resists=["flame"]) == [0, 0, 1, 2]


def test_a_resisted_medium_or_limited_hit_is_nothing_even_where_limited_harm_marks_a_box():
    assert at_each_level("flame", resists=["flame"], settings={"harm_boxes": {"limited": 1}}) == [0, 0, 1, 2]


def test_vulnerability_raises_medium_and_high_and_leaves_limited_and_major():
    assert at_each_level("flame", vulnerable=["flame"]) == [0, 2, 5, 5]


@pytest.mark.parametrize(("gift", "shifted"), [("resists", 1), ("vulnerable", 5)])
def test_a_merit_gives_them_only_while_it_has_an_open_box(gift, shifted):
    cloak = named("cloak", boxes=2, marked=1, **{gift: ["flame"]})
    assert boxes_from("high", "flame", tracks=[cloak]) == shifted
    assert boxes_from("high", "flame", tracks=[cloak | {"burned": 1}]) == 2


def test_they_may_name_any_other_effect():
    assert boxes_from("high", "fear", resists=["Fear"]) == 1


def test_another_player_may_send_an_effect_that_an_open_sheet_resists():
    game = Game(merits=merits(resists=["fear"]))
    game.do("harm", level="high", types=["fear"], held=["ada"])
    game.answer(auto=True)
    assert game.marks() == {"wit": 1}


def test_several_sources_count_once():
    cloak = named("cloak", resists=["flame"], vulnerable=["cold"])
    assert boxes_from("major", "flame", tracks=[cloak], resists=["flame"]) == 2
    assert boxes_from("medium", "cold", "shock", tracks=[cloak], vulnerable=["cold", "shock"]) == 2


def test_a_hit_is_resisted_only_if_it_has_types_and_all_are_resisted():
    assert boxes_from("high", resists=["flame"]) == 2
    assert boxes_from("high", "flame", "cold", resists=["flame"]) == 2
    assert boxes_from("high", "flame", "cold", resists=["flame", "cold"]) == 1


def test_one_type_is_enough_to_meet_a_vulnerability():
    assert boxes_from("high", "flame", "cold", resists=["flame"], vulnerable=["cold"]) == 5


def test_when_both_hold_the_level_stays():
    assert at_each_level("flame", resists=["flame"], vulnerable=["flame"]) == [0, 1, 2, 5]


def test_a_scene_aspect_gives_its_resistances_and_vulnerabilities_only_to_those_that_it_is_on():
    game = Game(merits=merits(HIDE), others=[pc("bram", merits=merits(HIDE))])
    game.do("aspect", name="Deep water", on=["ada"], resists=["flame"], vulnerable=["shock"])
    steps = game.do("harm", who=["ada", "bram"], level="high", types=["flame"], auto=True)
    assert "Resistance to flame (Deep water) lowers high to medium." in steps
    game.do("harm", who=["ada", "bram"], level="high", types=["shock"], auto=True)
    assert (game.marks(), game.marks("bram")) == ({"hide": 6}, {"hide": 4})


def test_an_aspect_goes_last_with_an_id_of_its_own_and_is_on_each_character_once():
    game = Game()
    game.do("aspect", name="Fog", id="fog")
    game.do("aspect", name="Rain", on=["ada", "ada"])
    fog, rain = game.table.aspects
    assert (fog.id, rain.name, rain.on) == ("fog", "Rain", ("ada",))
    assert rain.id not in ("", "fog")
    assert "already has an aspect" in game.refused("aspect", name="Mist", id="fog")
    assert "There is no character" in game.refused("aspect", name="Mist", on=["bram"])
