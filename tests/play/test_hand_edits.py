"""G6: any stored value can be set by hand."""

import pytest

from webapp.engine.fields import fields_of
from webapp.engine.sheet import Character
from webapp.games import BOOK
from webapp.games.merits.rules.part import Injury, Merit, Merits, Poison
from webapp.games.pulp.rules.part import Pulp
from webapp.games.trine.rules.part import Armor, Trine
from webapp.play.paths import value_at

VENOM = {"name": "Asp", "pattern": "countdown", "boxes": 3, "trigger": "dawn", "harm": "cold", "effect": "Chills"}
# fmt: off
NEW_VALUES = {
    (Character, ""): {
        "name": "Bram", "kind": "npc", "shown": "name", "notes": "A\nB", "gm_notes": "C",
        "benched": True, "encounter": "Belfry", "inert": True, "tags": [{"id": "t", "name": "Prone", "until": None}],
        "concept": "Monk", "portrait": "0" * 32, "items": [{"id": "rope", "name": "Rope", "count": 2, "text": ""}],
        "scars": [{"id": "s", "kind": "fall", "name": "Fell", "story": "", "healed": None, "source": "",
                   "when": {"chapter": 1, "session": 2, "scene": 3}}],
        "waiting": [{"id": "w", "do": "damage", "sender": None, "attacker": None, "weapon": "", "deals": {"fire": 2}}],
    },
    (Trine, "trine."): {
        "rank": "R1/1", "base.STR": None, "damage.WIL": 2, "armor": [], "weapons": [],
        "spent.WIL": 2, "wildcards": 3, "wildcards_used": 1,
    },
    (Armor, "trine.armor.ward."): {"name": "Charm", "points": 2, "worn": False, "against.fire": 1},
    (Merits, "merits."): {
        "state": "unstable", "tracks": [], "resists": ["cold"], "vulnerable": ["fear"], "stripped": ["cold"],
        "effects": ["frozen"], "effect_notes.dazed": "Since noon", "injuries": [], "injured_this_session": True,
        "lost_words": ["Ember"], "poisons": [], "attributes.resolve": 3, "fortune.resolve": 1, "words_owed": 1,
        "skills": [],
    },
    (Merit, "merits.tracks.herbs."): {
        "name": "Lore", "text": "Old", "boxes": 12, "marked": 5, "burned": 5, "resists": ["cold"],
        "vulnerable": ["flame"], "temporary": True, "poison": VENOM, "antidote": "Asp",
        "attack": {"level": "high", "types": ["cold"]}, "skill": None,
    },
    (Injury, "merits.injuries.rib."): {"name": "Bad rib", "severity": 3, "invoked": "own"},
    (Poison, "merits.poisons.eel."): VENOM | {"ticks": 3, "blocked": 1, "latest": "high"},
    (Pulp, "pulp."): {
        "state": "dying", "abilities.charm": "legendary", "knacks": [], "stress": 3,
        "conditions.bloodied": {"session": 1, "impairs": "charm", "note": "Cut"}, "defeat_condition": "bruised",
        "may_push_on": True, "sacrifice_used": True, "concession_used": True, "manifestation_used": True,
        "surge": 2, "manifestations": 6, "xp": 0, "advanced": True, "power": 0, "power_max": 5,
        "narrow_escape": 7, "aspects": [], "foe": {"rank": "good", "stress_boxes": 5},
    },
    (BOOK.settings, "settings."): {
        "parts": ["pulp"], "rounding": "nearest", "damage_types.slashing.short": "Sl", "harm_boxes.major": 4,
        "harm_types": [{"name": "rot", "side_effect": None}], "injury_slots": 1,
        "impaired_courage_shrinks_stress": True, "condition_names.bruised": "Trifling",
        "concession_returns": "scene", "sacrifice_penalty": True, "sacrifice_spares_condition": False,
        "advance_cost": 7, "aspect_bonus": 3, "cut_takes": "pool", "foes_take_hits": True,
    },
}
# fmt: on


@pytest.mark.parametrize(("kind", "prefix"), NEW_VALUES)
def test_every_stored_value_can_be_set_and_undone(gm, kind, prefix):
    values, who = NEW_VALUES[kind, prefix], None if kind is BOOK.settings else "bram"
    assert {key.split(".")[0] for key in values} == set(fields_of(kind)) - {"id", "trine", "merits", "pulp"}
    hurt = {"merits.injuries": [{"id": "rib", "name": "Rib"}], "merits.effects": ["dazed"], "pulp.state": "taken_out"}
    gm.do("edit", who="bram", set=hurt)
    for key, value in values.items():
        entry = gm.do("edit", who=who, set={prefix + key: value})["entry"]
        assert value_at(gm.sheet(who) if who else gm.table(), (prefix + key).split(".")) == value
        gm.do("undo", entry=entry)


@pytest.mark.parametrize(
    ("do", "fields", "words"),
    [
        ("edit", {"set": {"trine.base.STR": " +6 "}}, "base Strength 5 → 6"),
        ("edit", {"set": {"Trine.Base.pre": "-"}}, "base Presence 2 → a dash"),
        ("edit", {"set": {"trine.damage.STR": 0}}, "damage to Strength 1 → 0"),
        ("edit", {"set": {"notes": "Long story"}}, "notes changed"),
        ("edit", {"set": {"merits.tracks.cloak.marked": 4}}, "Oilskin cloak (marked 2 → 4)"),
        ("edit", {"set": {"merits.resists": ["Flame"]}}, "resistances (flame added)"),
        ("edit", {"set": {"pulp.state": "Taken Out"}}, "state active → Taken Out"),
        ("edit", {"set": {"pulp.conditions.bruised": {"impairs": "daring"}}}, "Bruised marked, impairing Daring"),
        ("edit", {"set": {"pulp": None}}, "Stress & Conditions taken off the sheet"),
        ("add", {"to": "merits.tracks", "item": {"name": "Rope"}}, "Rope added to merits"),
        ("add", {"to": "merits.effects", "item": "frozen"}, "frozen added to side-effects"),
        ("remove", {"path": "trine.armor.robe"}, "Cotton robe removed from armor"),
        ("reorder", {"path": "merits.tracks.otter", "by": -1}, "merits reordered"),
        ("nudge", {"path": "pulp.stress", "by": 2}, "Stress 1 → 3"),
    ],
)
def test_an_edit_is_told_in_words(gm, do, fields, words):
    assert gm.do(do, who="ada", **fields)["steps"] == [f"Ada Quill, by hand: {words}."]


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"trine.base.STR": 101}, "trine.base.STR: “101” is too high: the most is 100."),
        ({"merits.tracks.lungs.boxes": "x"}, "merits.tracks[1] (Diver's lungs).boxes: “x” is not a whole number."),
        ({"merits.tracks.lungs.antidote": "x" * 121}, "merits.tracks[1] (Diver's lungs).antidote: this is too long"),
        ({"waiting": [{"do": "defeat", "stress": 4}]}, "waiting[0].stress: “4” is too high"),
        ({"pulp.stres": 1}, "pulp: “stres” is not a known field (did you mean “stress”?)."),
        ({"name": " "}, "name: this cannot be empty."),
        ({"merits.tracks.gone.marked": 1}, "There is no “gone” there"),
        ({"merits.tracks.cloak.marked": 6}, "too few for 6 marked"),
        ({"pulp.stress": 5}, "too few for 5 Stress"),
        ({"pulp": {"stress": 5}}, "too few for 5 Stress"),
        ({"pulp.may_push_on": True}, "cannot be kept"),
        ({"merits.cut": 3}, "follows from other values"),
        ({"trine.current.STR": 3}, "follows from other values"),
        ({"id": "eve"}, "An id cannot be changed"),
        ({"merits.tracks.cloak.ID": "cape"}, "An id cannot be changed"),
    ],
)
def test_a_value_that_does_not_fit_refuses_the_whole_edit_with_its_place(gm, values, words):
    before = gm.table()
    reply = gm.attempt("edit", who="ada", set={"notes": before["characters"][0]["notes"]} | values)
    assert (reply.status_code, gm.table()) == (422, before)
    assert words in reply.json["detail"]


@pytest.mark.parametrize(
    ("do", "fields", "words"),
    [
        ("nudge", {"path": "pulp.stress", "by": -2}, "pulp.stress: “-1” is too low: the least is 0."),
        ("nudge", {"path": "pulp.stress", "by": 0}, "“by” cannot be 0."),
        ("nudge", {"path": "name", "by": 1}, "“name” is not a number."),
        ("reorder", {"path": "pulp.stress", "by": 1}, "“pulp.stress” is not in a list."),
        ("add", {"to": "pulp.stress", "item": 1}, "“pulp.stress” is not a list."),
    ],
)
def test_an_edit_of_the_wrong_kind_for_its_value_is_refused(gm, do, fields, words):
    assert gm.attempt(do, who="ada", **fields).json["detail"] == words


def test_an_edit_triggers_no_rule(gm):
    gm.do("edit", who="eel", set={"kind": "pc", "merits.tracks.coils.marked": 3})
    gm.do("remove", who="eel", path="merits.tracks.coils")
    assert gm.sheet("eel")["merits"]["state"] == "active"


def test_a_character_who_is_out_of_play_can_still_be_edited(gm):
    gm.do("retire", who="ada")
    gm.do("edit", who="ada", set={"pulp.state": "active"})
    assert gm.sheet("ada")["pulp"]["state"] == "active"


def test_lowering_a_base_or_courage_drops_what_no_longer_fits(gm):
    gm.do("edit", who="cosima", set={"trine.base.QUI": 1, "pulp.abilities.courage": "poor"})
    sheet = gm.sheet("cosima")
    assert (sheet["trine"]["damage"]["QUI"], sheet["pulp"]["stress"]) == (1, 1)


def test_a_condition_marked_by_hand_is_of_the_current_session(gm):
    gm.do("edit", who="ada", set={"pulp.conditions.bloodied": {}})
    assert gm.sheet("ada")["pulp"]["conditions"] == {"bloodied": {"session": 3, "impairs": None, "note": ""}}


def test_an_item_that_is_set_whole_keeps_its_id_and_place(gm):
    gm.do("edit", who="ada", set={"merits.tracks.lungs": {"name": "Gills"}})
    assert [merit["id"] for merit in gm.sheet("ada")["merits"]["tracks"]] == ["cloak", "lungs", "otter"]


@pytest.mark.parametrize("word", ["st. elmo", "id", "#"])
def test_a_word_of_any_shape_can_be_added_removed_and_undone(gm, word):
    gm.do("add", who="ada", to="merits.effects", item=word)
    gm.do("remove", who="ada", path=f"merits.effects.{word}")
    gm.do("undo", entry=2)
    assert gm.sheet("ada")["merits"]["effects"] == [word]
    gm.do("undo", entry=1)
    assert gm.sheet("ada")["merits"]["effects"] == []


def test_reordering_stops_at_either_end_and_works_for_characters_too(gm):
    gm.do("reorder", who="ada", path="merits.tracks.otter", by=-9)
    gm.do("reorder", path="characters.ada", by=9)
    assert [merit["id"] for merit in gm.sheet("ada")["merits"]["tracks"]] == ["otter", "cloak", "lungs"]
    assert gm.table()["characters"][-1]["id"] == "ada"


def test_an_edit_of_text_that_someone_else_has_changed_is_refused_with_their_text(gm):
    old = gm.sheet("ada")["notes"]
    gm.do("edit", who="ada", set={"notes": "Theirs"}, was={"notes": old})
    reply = gm.attempt("edit", who="ada", set={"notes": "Mine", "name": "Eve"}, was={"notes": old})
    assert (reply.status_code, reply.json["now"]) == (409, {"notes": "Theirs"})
    assert gm.sheet("ada")["name"] == "Ada Quill"
    assert gm.do("edit", who="ada", set={"notes": "Theirs"}, was={"notes": old})["steps"] == [
        "Nothing needed changing."
    ]


def test_a_value_that_is_not_there_yet_was_empty(gm):
    edit = {"who": "ada", "set": {"pulp.conditions.bruised": {}}, "was": {"pulp.conditions.bruised": None}}
    assert [gm.attempt("edit", **edit).status_code for _ in range(2)] == [200, 409]


def test_a_scene_aspect_cannot_be_put_on_a_stranger(gm):
    assert "“zed”" in gm.attempt("add", to="aspects", item={"name": "Fog", "on": ["zed"]}).json["detail"]


def test_a_custom_type_cannot_be_removed_while_gear_needs_it(gm):
    gm.do("add", to="settings.damage_types", item={"name": "Rust"})
    gm.do("edit", who="ada", set={"trine.armor.robe.against.rust": 1})
    assert "Cotton robe needs “rust”" in gm.attempt("remove", path="settings.damage_types.rust").json["detail"]


def test_the_dead_return_when_their_last_burned_merit_is_removed_but_not_from_a_death_set_by_hand(gm):
    ashes = [{"id": id, "name": id, "boxes": 1, "burned": 1} for id in ("wit", "dog")]
    gm.do("edit", who="ada", set={"merits": {"state": "dead", "tracks": ashes}})
    gm.do("restore", who="ada", merit="wit")
    gm.do("remove", who="ada", path="merits.tracks.dog")
    assert gm.sheet("ada")["merits"]["state"] == "active"
    gm.do("edit", who="ada", set={"merits.state": "dead"})
    gm.do("edit", who="ada", set={"merits.tracks.wit.name": "Wits"})
    assert gm.sheet("ada")["merits"]["state"] == "dead"
