"""The forms that build and roll a Witchgates check."""

import pytest

from tests.web.cases import at, busy_table
from tests.web.visitor import parsed, words


@pytest.fixture
def gm(seated_at):
    return seated_at(busy_table())


def stored(gm, path):
    return at(gm.api.get().json, f"characters.{path}")


def test_a_merit_gains_an_attack_in_its_editor_and_loses_it_again(gm):
    form = gm.form("merit", "ada", item="lungs").submit({"attack.level": "high"})
    form = form.submit({"attack.types": ["sonic"], "skill": "dive"})
    assert stored(gm, "ada.merits.tracks.lungs.attack") == {"level": "high", "types": ["sonic"]}
    assert "Dive, 3 dice" in words(gm.form("roll_check", "ada", item="merit.lungs").node.css_first("summary"))
    form.submit({"attack.level": ""})
    assert stored(gm, "ada.merits.tracks.lungs.attack") is None


def test_a_new_foe_may_have_an_attack(gm):
    form = gm.form("new_foe").preview({"name": "Rat", "merit_weapon": "Bite"})
    form.submit({"merit_level": "high", "merit_types": ["piercing"]})
    assert stored(gm, "Rat.merits.tracks.Bite.attack") == {"level": "high", "types": ["piercing"]}


def test_the_guided_steps_give_skills_attributes_and_an_attack(gm):
    form = gm.form("new_hero").preview({"name": "Fen", "merits.1.name": "Sling", "skills.2.name": "Throw"})
    form.submit({"merits.weapon": "1", "merits.deals": "bludgeoning", "merits.attributes.insight": "2"})
    merits = stored(gm, "Fen.merits")
    assert merits["tracks"][0]["attack"] == {"level": "medium", "types": ["bludgeoning"]}
    assert ([each["name"] for each in merits["skills"]], merits["attributes"]["insight"]) == (["Throw"], 2)


@pytest.mark.parametrize(
    ("typed", "said"), [("6 7 1", "A die shows 1 to 6, so “7” cannot be one."), ("61", "rolls 4 dice, but 2 were")]
)
def test_dice_that_cannot_be_are_refused_with_the_cause_and_the_choices_stay(gm, typed, said):
    form = gm.form("roll_check", "ada", item="skill.dive").submit({"merit": "cloak", "dice": typed})
    assert form.status == 422 and said in words(form.node)
    assert form.node.css_first("[data-set=merit][aria-pressed=true]").attributes["value"] == "cloak"


def test_a_lasting_side_effect_is_offered_and_adds_a_die(gm):
    form = gm.form("roll_check", "bram", item="skill.rites")
    frozen = form.node.css_first("[value^='side_effects.cosima']").attributes["value"]
    assert words(form.preview({"aids": [frozen]}).node.css_first(".pool b")) == "4 dice"


@pytest.mark.parametrize(("who", "name"), [("ada", "roll_check"), ("abbot", "merit_attack"), ("door", "damage")])
def test_a_tap_in_the_strip_rolls_for_a_hero_and_calls_for_a_foe_that_has_an_attack(gm, who, name):
    gm.api.do("edit", who=who, set={"trine": None, "pulp": None})
    assert f'data-name="{name}"' in gm.get(f"{gm.base}/forms/attack?who={who}&target=bram").text


def at_stake(form):
    return [each.attributes["value"] for each in form.node.css("[data-set=position][aria-pressed=true]")]


def test_an_attack_risks_medium_harm_until_the_player_says_otherwise(gm):
    form = gm.form("roll_check", "ada", item="skill.dive")
    assert at_stake(form) == []
    aimed = form.preview({"against": "abbot"})
    assert at_stake(aimed) == ["medium"]
    assert at_stake(aimed.preview({"against": ""})) == []
    assert at_stake(aimed.preview({"position": ""}).preview({"merit": "cloak"})) == []
    assert at_stake(aimed.preview({"position": "high"}).preview({"against": ""})) == ["high"]


def test_a_call_for_several_heroes_is_one_line_and_an_older_roll_is_two_sentences(gm):
    gm.api.do("roll_check", who="ada", against="abbot", position="high", bonus=-9, dice=[1, 1])
    gm.api.do("call", who=["ada", "bram", "cosima"], roll={"do": "roll_check"})
    call, roll = parsed(gm.load(gm.base)).css("#recent .words")[:2]
    assert words(call) == "A check waits for Ada Quill, Brother Bram and Cosima Vane."
    assert words(roll) == "Ada Quill rolls a miss. High harm waits for Ada Quill."
