"""Names and text as phones, word processors and pastes deliver them."""

import pytest
from sqlalchemy import update

from tests.tables import ApiSeat
from webapp.engine.values import as_name
from webapp.store.models import characters


def at_table(app, settings=None, **sheet):
    file = {"name": "T", "settings": settings, "characters": [{"id": "ada", "name": "Ada"} | sheet]}
    return ApiSeat.at_new_table(app.test_client(), file)


@pytest.mark.parametrize(
    ("poison", "cure"), [("Widow's kiss", "WIDOW’S  KISS"), ("Côte-rot", "Co\u0302te–rot"), ("no", "No"), ("0", "0")]
)
def test_an_antidote_cures_its_poison_however_that_is_typed_and_no_other(app, poison, cure):
    poisons = [{"id": "it", "name": poison}, {"id": "other", "name": "Hemlock"}]
    gm = at_table(app, merits={"poisons": poisons, "tracks": [{"id": "cure", "name": "Cure", "antidote": cure}]})
    gm = ApiSeat.at_new_table(gm.client, gm.table())
    gm.do("antidote", who="ada", poison="it", merit="cure")
    assert gm.attempt("antidote", who="ada", poison="other", merit="cure").status_code == 422


@pytest.mark.parametrize(("given", "stored"), [("no", False), ("YES", True), (1, True), (as_name("true"), "True")])
def test_an_antidote_may_still_be_a_flag_in_words(app, given, stored):
    gm = at_table(app, merits={"tracks": [{"name": "Cure", "antidote": given}]})
    assert gm.sheet("ada")["merits"]["tracks"][0]["antidote"] == stored


def test_night_ticks_a_poison_however_its_nightly_trigger_is_worded(app):
    triggers = [
        "each night",
        "Every Night.",
        "nightly",
        "at night",
        "one each night",
        "midnight bell",
        "each fortnight",
    ]
    gm = at_table(app, merits={"poisons": [{"name": "Rot", "trigger": trigger} for trigger in triggers]})
    gm.do("night")
    assert [poison["ticks"] for poison in gm.sheet("ada")["merits"]["poisons"]] == [1, 1, 1, 1, 1, 0, 0]


def test_a_damage_type_is_the_same_with_either_apostrophe(app):
    gm = at_table(app, trine={})
    gm.do("add", to="settings.damage_types", item={"name": "Dragon’s breath"})
    gm.do("add", who="ada", to="trine.armor", item={"id": "hide", "name": "Hide", "against": {"DRAGON’S BREATH": 1}})
    gm.do("edit", who="ada", set={"trine.armor.hide.against.dragon’s breath": 2})
    steps = gm.do("damage", who="ada", deals={"dragon´s breath": 3}, auto=True)["steps"]
    assert steps[1] == "3 Dragon's breath, −2 for Hide's Dragon's breath armor: 1 Body damage."
    assert gm.attempt("add", to="settings.damage_types", item={"name": "dragon's breath"}).status_code == 422


def test_a_harm_type_and_its_side_effect_are_the_same_with_either_apostrophe(app):
    wail = {"name": "banshee’s wail", "side_effect": {"name": "death’s chill", "lasting": True}}
    gm = at_table(app, {"harm_types": [wail]}, merits={"resists": ["banshee's wail"]})
    assert "lowers high to medium" in gm.do("harm", who="ada", level="high", types=["Banshee`s Wail"])["steps"][1]
    gm.do("harm", who="ada", level="limited", types=["acidic"], six=True, strip="banshee’s wail")
    gm.do("harm", who="ada", level="limited", types=["banshee's wail"], six=True)
    gm.do("shake_off", who="ada", effect="death's chill")
    gm.do("poison", who="ada", poison={"name": "Dirge", "harm": "banshee's wail"})
    assert "there twice" in gm.attempt("add", to="settings.harm_types", item="banshee's wail").json["detail"]


def test_a_table_that_has_both_spellings_of_a_harm_type_still_plays(app):
    gm = at_table(app, {"harm_types": ["ghoul's bite", "ghoul’s bite"]})
    gm.do("edit", set={"settings.injury_slots": 2})


def test_a_field_spelt_with_look_alikes_does_not_get_past_a_players_rights(app):
    pat = at_table(app, gm_notes="A spy").seat("Pat", "ada")
    reply = pat.attempt("edit", who="ada", set={"notes": "x"}, was={"ｇm_notes": "?"})
    assert "A spy" not in reply.text


def test_stray_control_characters_and_overrides_are_dropped_from_what_is_typed(app):
    gm = at_table(app, name="A\u202eda\x02", merits={})
    gm.do("edit", who="ada", set={"notes": "hy\x02phen\x0bnext \u202dline\t\u200dkept"})
    gm.do("add", who="ada", to="merits.tracks", item={"name": "\u2067\x1b[1;32mRope\x7f"})
    ada = gm.sheet("ada")
    assert (ada["name"], ada["merits"]["tracks"][0]["name"]) == ("Ada", "Rope")
    assert ada["notes"] == "hyphen\nnext line\t\u200dkept"


def test_an_override_that_is_already_stored_is_left_alone_by_other_edits(app):
    gm = at_table(app)
    with app.extensions["scarbook.host"].database.writing() as connection:
        stored = '{"id": "ada", "name": "A\u202eda", "gm_notes": "\u202espy"}'
        connection.execute(update(characters).filter_by(table_id=gm.table_id).values(document=stored))
    assert gm.seat("Pat", "ada").do("edit", who="ada", set={"notes": "x"})["steps"] == ["Ada, by hand: notes changed."]


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ({"do": "nudge", "path": "pulp.stress", "by": 1}, "Ada's Stress is already as high as it goes."),
        ({"do": "nudge", "path": "pulp.power", "by": -1}, "Ada's Power is already as low as it goes."),
        ({"do": "mark", "merit": "51844e5c39", "by": 1}, "Ada no longer has that merit."),
        ({"do": "remove", "path": "merits.tracks.51844e5c39"}, "That is no longer there: it may have been removed."),
        ({"do": "heal_all", "who": []}, "who: pick at least one character."),
    ],
)
def test_a_refusal_can_be_said_aloud(app, action, words):
    gm = at_table(app, merits={}, pulp={"stress": 1, "power": 0})
    assert gm.post("/actions", {"who": "ada"} | action).json["detail"] == words
