"""The Hit forms, and the choices in them."""

import pytest

from tests.web.cases import at
from tests.web.visitor import notice, words


def test_a_typed_hit_shows_what_armor_makes_of_it_and_suggests_a_spread(screen):
    form = screen.form("damage", "ada").preview({"type": "cold"}).preview({"deals.cold": "1"})
    assert "Cotton robe" in " ".join(form.steps)
    assert [form.values[f"ada.{each}"] for each in ("STR", "FIT", "AGI")] == ["2", "0", "1"]
    form.preview({"ada.STR": "0", "ada.FIT": "2"}).submit()
    assert [screen.api.sheet("ada")["trine"]["damage"][each] for each in ("STR", "FIT", "AGI")] == [1, 2, 1]


@pytest.mark.parametrize(
    ("first", "deals"),
    [
        ({"deals.body": "3"}, {"slashing": "3"}),
        ({"deals.mind": "3"}, {"mind": "3"}),
        ({"deals.body": "3", "deals.mind": "1"}, {"body": "3", "mind": "1"}),
    ],
)
def test_a_type_tapped_after_a_lone_amount_of_its_aspect_takes_that_amount(screen, first, deals):
    form = screen.form("damage", "ada").preview(first).preview({"type": "slashing"})
    assert {key[6:]: value for key, value in form.values.items() if key.startswith("deals.") and value} == deals


def test_a_spread_that_does_not_add_up_is_refused_and_kept(screen):
    form = screen.form("damage", "bram").preview({"deals.mind": "2"}).submit({"bram.REA": "1"})
    assert (form.status, form.errors) == (422, {"": "Brother Bram has 2 Mind damage to place, not 3."})
    assert form.values["bram.REA"] == "1"
    assert form.node.css_first(".rule-links a").attributes["href"].endswith("#T7")


def test_another_amount_brings_a_fresh_suggestion(screen):
    form = screen.form("damage", "bram").preview({"deals.mind": "1"}).preview({"bram.KNO": "0", "bram.REA": "1"})
    form = form.preview({"deals.mind": "2"})
    assert (form.values["bram.REA"], form.values["bram.KNO"]) == ("0", "2")


def test_a_weapon_fills_in_the_damage(screen):
    form = screen.form("damage", "ada").preview({"deals.mind": "4"}).preview({"weapon": "bram censer"})
    assert [form.values[f"deals.{name}"] for name in ("mind", "crushing", "holy")] == ["", "1", "2"]


def test_a_weapon_of_a_type_out_of_play_is_refused_and_not_cut_down(screen):
    screen.api.do("remove", path="settings.damage_types.holy")
    form = screen.form("damage", "ada").preview({"weapon": "bram censer"})
    assert form.errors == {"": "“holy” is neither an Aspect nor a damage type in play at this table."}
    assert "deals.crushing" not in form.values


def test_harm_can_become_an_injury(screen):
    form = screen.form("harm", "bram").preview({"level": "high"})
    form.preview({"bram.merit": "herbs", "bram.injury": "Scalded hand"}).submit()
    assert at(screen.api.sheet("bram"), "merits.injuries.Scalded hand.severity") == 2


def test_harm_offers_the_effects_that_its_victims_resist_or_are_open_to(screen):
    screen.api.do("edit", who="ada", set={"merits.vulnerable": ["salt"]})
    assert screen.form("harm", ["ada", "bram"]).options("types")[-2:] == ["salt", "fear"]


def test_a_six_asks_for_what_its_side_effects_need(screen):
    form = screen.form("harm", "bram").preview({"level": "medium", "types": ["acidic", "blast", "cold"], "six": True})
    form.preview({"note": "hand to rail", "strip": "fear", "splash": ["door"]}).submit()
    merits = screen.api.sheet("bram")["merits"]
    assert (merits["effect_notes"], merits["stripped"]) == ({"frozen": "hand to rail"}, ["fear"])
    assert at(screen.api.sheet("door"), "merits.tracks.oak.marked") == 1


def test_a_fatal_hit_asks_first(screen):
    screen.api.do("edit", who="cosima", set={"merits.tracks.tongue.marked": 5})
    asked = screen.form("harm", "cosima").preview({"level": "major"}).submit()
    assert words(asked.node.css_first("button.danger")) == "Yes, do it"
    assert screen.api.sheet("cosima")["merits"]["state"] == "active"
    asked.submit()
    assert screen.api.sheet("cosima")["merits"]["state"] == "dead"


def test_a_hit_whose_result_changed_since_its_preview_is_shown_again(screen):
    form = screen.form("defeat", "ada").preview({"margin": "good 1"})
    screen.api.do("defeat", who="ada", stress=1)
    again = form.submit()
    assert "changed since your preview" in words(again.node)
    assert screen.api.sheet("ada")["pulp"]["stress"] == 2
    again.submit()
    assert screen.api.sheet("ada")["pulp"]["stress"] == 3


def test_the_gm_picks_the_impairment_in_the_defeat_form(screen):
    screen.api.do("defeat", who="ada", stress=3)
    screen.form("defeat", "ada").preview({"margin": "fair 1"}).preview({"impair": "daring"}).submit()
    assert at(screen.api.sheet("ada"), "pulp.conditions.bruised.impairs") == "daring"


def test_from_the_dashboard_the_choice_is_left_to_a_player_and_made_for_a_foe(screen, player):
    screen.form("damage", ["ada", "abbot"], dashboard=1).preview({"deals.mind": "2"}).submit()
    assert len(screen.api.sheet("ada")["waiting"]) == 2
    assert screen.api.sheet("abbot")["trine"]["damage"]["KNO"] == 2


def test_a_players_hit_on_another_has_no_choice_and_waits(screen, player):
    form = player.form("harm", "bram").preview({"level": "high"})
    assert "bram.merit" not in form.values
    form.submit()
    assert [each["level"] for each in screen.api.sheet("bram")["waiting"]] == ["high"]


def test_the_hit_form_remembers_the_part_last_used(screen):
    assert "deals.body" in screen.form("hit", "ada").values
    screen.form("defeat", "ada").submit({"margin": "good 1"})
    assert screen.form("hit", "bram").controls("margin")
    assert "deals.body" in screen.form("hit", "door").values


def test_a_hit_on_nobody_says_to_tick_someone(screen):
    assert notice(screen.form("hit").reply) == "Tick the characters to hit first."
