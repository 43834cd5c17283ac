"""A rename takes along whatever refers to the thing, in one entry."""

import json

import pytest

from tests.tables import ApiSeat, game

SIDE_EFFECT = {"name": "defened", "lasting": True}
HEMLOK = {"name": "Hemlok", "harm": "sonik"}


def table():
    ada = {
        "trine": {"armor": [{"name": "Mail", "against": {"lite": 2, "fire": 1}}]},
        "merits": {
            "resists": ["sonik", "cold"],
            "stripped": ["sonik"],
            "effects": ["defened"],
            "effect_notes": {"defened": "left ear"},
            "tracks": [
                {"id": "vial", "name": "Hemlok", "poison": HEMLOK},
                {"id": "ears", "name": "Ears", "vulnerable": ["sonik"]},
            ],
        },
    }
    poisoned = {"poisons": [{"id": "dose"} | HEMLOK], "tracks": [{"id": "cure", "name": "Cure", "antidote": "hemlok"}]}
    waiting = [
        {"do": "damage", "deals": {"lite": 1}},
        {"do": "harm", "level": "high", "types": ["sonik"], "strip": "sonik", "poison": "dose", "source": "Hemlok"},
        {"do": "poison", "poison": HEMLOK},
    ]
    victim = {"trine": {"weapons": [{"name": "Lamp", "deals": {"lite": 1}}]}, "merits": poisoned, "waiting": waiting}
    return {
        "name": "T",
        "settings": {
            "damage_types": ["fire", {"name": "lite", "opposite": "dark"}, {"name": "dark", "opposite": "lite"}],
            "harm_types": [{"name": "sonik", "side_effect": SIDE_EFFECT}, {"name": "flame", "side_effect": None}],
        },
        "aspects": [{"name": "Bells", "on": ["ada"], "vulnerable": ["sonik"]}],
        "characters": [
            {"id": "ada", "name": "Ada"} | ada,
            {"id": "bram", "name": "Bram"} | victim,
            {"id": "ghoul", "name": "Ghoul", "kind": "npc"} | victim,
        ],
    }


@pytest.fixture
def gm(app):
    return ApiSeat.at_new_table(app.test_client(), table())


def written(value):
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


@pytest.mark.parametrize(
    ("who", "path", "value", "old", "new"),
    [
        (None, "settings.harm_types.sonik.name", "Sonic", "sonik", "sonic"),
        (None, "settings.harm_types.sonik", {"name": "din", "side_effect": SIDE_EFFECT}, "sonik", "din"),
        (None, "settings.harm_types.sonik.side_effect.name", "deafened", "defened", "deafened"),
        (None, "settings.damage_types.lite.name", "light", "lite", "light"),
        (None, "settings.damage_types.Lite", {"name": "light", "opposite": "dark"}, "lite", "light"),
        (None, "settings.damage_types.fire.name", "flame", "fire", "flame"),
        ("ada", "merits.tracks.vial.name", "Hemlock", "Hemlok", "Hemlock"),
    ],
)
def test_every_reference_follows_a_rename_and_one_undo_takes_it_all_back(gm, who, path, value, old, new):
    before = game(gm.table())
    done = gm.do("edit", who=who, set={path: value})
    expected = written(before).replace(f'"{old}"', f'"{new}"').replace(f'"{old.lower()}"', f'"{new}"')
    assert game(gm.table()) == json.loads(expected)
    gm.do("undo", entry=done["entry"])
    assert game(gm.table()) == before


def test_a_rename_says_so_first_and_names_each_sheet_that_follows(gm):
    steps = gm.do("edit", set={"settings.harm_types.sonik.name": "din"})["steps"]
    assert steps[0] == "The harm type “sonik” is now called “din”, wherever it is used."
    assert steps[-3:] == [f"{name}'s sheet now has the new name." for name in ("Ada", "Bram", "Ghoul")]


def test_a_type_renamed_to_one_that_a_sheet_already_has_merges_with_it(gm):
    gm.do("edit", set={"settings.harm_types.sonik.name": "cold"})
    assert gm.sheet("ada")["merits"]["resists"] == ["cold"]


def test_nothing_follows_a_side_effect_moved_off_one_of_the_games_types_or_a_list_set_whole(gm):
    gm.do("edit", who="ada", set={"merits.vulnerable": ["flame", "dread"]})
    gm.do("edit", set={"settings.harm_types.flame.name": "dread"})
    gm.do("edit", set={"settings.harm_types": ["sonik", "rot"], "settings.harm_boxes.major": 4})
    assert gm.sheet("ada")["merits"]["vulnerable"] == ["flame", "dread"]


def poison_names(seat, who):
    sheet = seat.sheet(who)
    merits, (_, tick, dose) = sheet["merits"], sheet["waiting"]
    return [merits["poisons"][0]["name"], merits["tracks"][0]["antidote"], tick["source"], dose["poison"]["name"]]


def test_a_vial_whose_poison_has_a_name_of_its_own_keeps_it(gm):
    gm.do("edit", who="ada", set={"merits.tracks.vial.name": "Blue flask", "merits.tracks.vial.poison.name": "No"})
    gm.do("edit", who="ada", set={"merits.tracks.vial.name": "Red flask"})
    assert gm.sheet("ada")["merits"]["tracks"][0]["poison"]["name"] == "No"
    assert poison_names(gm, "bram") == ["No"] * 4


def test_a_poison_keeps_its_name_while_another_vial_holds_it(gm):
    gm.do("add", who="ghoul", to="merits.tracks", item={"name": "Fangs", "poison": HEMLOK})
    gm.do("edit", who="ada", set={"merits.tracks.vial.name": "Nightshade"})
    assert gm.sheet("ada")["merits"]["tracks"][0]["poison"]["name"] == "Nightshade"
    assert poison_names(gm, "bram") == ["Hemlok", "hemlok", "Hemlok", "Hemlok"]


def test_a_players_own_poison_takes_its_waiting_tick_along(gm):
    gm.seat("Pat", "bram").do("edit", who="bram", set={"merits.poisons.dose.name": "Fever"})
    assert poison_names(gm, "bram") == ["Fever", "hemlok", "Fever", "Hemlok"]


def test_a_players_rename_reaches_the_party_and_neither_touches_nor_tells_of_a_hidden_foe(gm):
    pat, ghoul = gm.seat("Pat", "ada"), gm.sheet("ghoul")
    done = pat.do("edit", who="ada", set={"merits.tracks.vial.name": "Hemlock"})
    assert (poison_names(gm, "bram"), gm.sheet("ghoul")) == (["Hemlock"] * 4, ghoul)
    assert "Ghoul" not in written(done) + pat.get("/log").text
    assert "The old name stays on the sheet of Ghoul" in gm.get("/log").text
    pat.do("undo", entry=done["entry"])


def test_players_do_not_hear_of_a_hidden_foe_whose_sheet_follows_the_gms_rename(gm):
    gm.do("edit", set={"settings.harm_types.sonik.name": "din"})
    gm.do("edit", who="ada", set={"merits.tracks.vial.name": "Hemlock"})
    assert "Ghoul" in gm.get("/log").text
    assert "Ghoul" not in gm.seat("Pat", "ada").get("/log").text
