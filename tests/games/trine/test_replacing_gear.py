"""T11: with `replace`, a pasted piece takes the place of its namesake."""

from dataclasses import replace

import pytest

from tests.playing import Game, armor
from webapp.games.trine.rules.stat_blocks.writer import write_sheet


@pytest.fixture
def game():
    worn = [armor("Mail", hacking=2) | {"points": 1}, armor("Shield", crushing=1), armor("Robe", False, heat=1)]
    deals = [("Widow's kiss", 1), ("Dagger", 1), ("Dagger", 2), ("Shield", 1)]
    weapons = [{"name": name, "deals": {"piercing": amount}} for name, amount in deals]
    return Game(trine={"damage": {"STR": 1}, "armor": worn, "weapons": weapons})


def own_block(game):
    return write_sheet(game.ada.trine, game.table.settings.damage_types)


def test_the_sheets_own_block_with_one_number_changed_makes_that_one_change(game):
    before = game.ada.trine
    steps = game.do("paste", text=own_block(game).replace("2H", "3H"), replace=True)
    assert steps == [
        "Ada wears Mail as armor: Hacking 3. This replaces the Mail that was worn as armor, with Hacking 2."
    ]
    assert game.ada.trine == replace(
        before, armor=(replace(before.armor[0], against={"hacking": 3}), *before.armor[1:])
    )


def test_only_the_aspect_that_changes_is_told(game):
    steps = game.do("paste", text=own_block(game).replace("B3(3/3/3)", "B3(4/3/3)"), replace=True)
    assert steps == ["Ada's Body: Strength 4, Fitness 3, Agility 3."]


def test_the_sheets_own_block_changes_nothing_and_says_so(game):
    before = game.ada
    assert game.do("paste", text=own_block(game), replace=True) == ["Ada's sheet already has all of this."]
    assert game.ada == before


def test_without_replace_a_namesake_is_added(game):
    game.do("paste", text="Mail (3H)")
    assert [gear.name for gear in game.ada.trine.armor] == ["Mail", "Shield", "Robe", "Mail"]


def test_a_namesake_matches_however_it_is_typed_and_says_what_kind_the_piece_is(game):
    game.do("paste", text="WIDOW’S  KISS (P4)", replace=True)
    assert (game.ada.trine.weapons[0].name, game.ada.trine.weapons[0].deals) == ("Widow's kiss", {"piercing": 4})
    assert (len(game.ada.trine.armor), len(game.ada.trine.weapons)) == (3, 4)


def test_of_several_namesakes_each_is_replaced_by_the_one_most_like_it(game):
    game.do("paste", text="Weapons: Dagger (P5), Dagger (P1), Dagger (P6), Shield (P3)", replace=True)
    assert [gear.deals["piercing"] for gear in game.ada.trine.weapons] == [1, 1, 5, 3, 6]
    assert game.ada.trine.armor[1].against == {"crushing": 1}


def test_a_piece_that_is_switched_to_the_other_kind_moves_there_with_its_points(game):
    game.do("paste", text="Armor: Mail (2H)", gear_kinds=["weapons"], replace=True)
    assert [gear.name for gear in game.ada.trine.armor] == ["Shield", "Robe"]
    assert (game.ada.trine.weapons[-1].name, game.ada.trine.weapons[-1].points) == ("Mail", 1)


def test_gear_kinds_must_have_one_kind_for_each_piece(game):
    refusal = game.refused("paste", text="Helm (C1), Axe (H1)", gear_kinds=["armor"])
    assert refusal == "The text has 2 pieces of gear, but comes with 1 kind."
