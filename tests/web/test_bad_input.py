"""Wrong values and forbidden moves come back explained, and change nothing."""

import pytest

from tests.web.cases import CASES, FORMS, at
from tests.web.visitor import notice


@pytest.mark.parametrize("name", FORMS)
def test_a_wrong_value_in_any_box_comes_back_beside_it_as_typed(screen, name):
    case = CASES[name]
    form = case.open(screen, name)
    if form.node.attributes["data-form"] == "previews":
        form = form.preview(case.typed)
    for box in form.node.css("input[type=text], textarea"):
        field, typed = box.attributes["name"], "3 <b>" if "number" in box.attributes.get("class", "") else "x" * 20_001
        back = form.submit({field: typed})
        assert (back.status, back.values[field]) == (422, typed), field
        assert field in back.errors
        assert back.controls(field)[0].attributes["aria-invalid"] == "true"
    assert screen.api.table()["revision"] == 0


@pytest.mark.parametrize("typed", [" 3 ", "+3", "3.0", "３", "٣"])
def test_a_number_is_read_as_people_type_it(screen, typed):
    screen.form("attributes", "ada").submit({"base.STR": typed})
    screen.form("damage", "door").submit({"deals.body": typed, "deals.mind": " "})
    assert at(screen.api.table(), "characters.ada.trine.base.STR") == 3
    assert "3 Body" in screen.api.get("/log").json["entries"][0]["steps"][0]


@pytest.mark.parametrize(
    ("name", "field", "typed", "message"),
    [
        ("attributes", "base.STR", "101", "“101” should be from 0 to 100."),
        ("attributes", "base.STR", "2.5", "“2.5” is not a whole number."),
        ("attributes", "damage.STR", "", "Enter a number from 0 to 100."),
        ("attributes", "damage.STR", "6", "Ada Quill: Strength can take at most 5 damage, not 6."),
        ("attributes", "rank", "first_rank", "“first_rank” will not do: a rank header looks like R1/1(27/0)."),
        ("about", "name", "  ", "This cannot be empty."),
        ("about", "name", "\x07", "This cannot be empty."),
        ("armor", "against", "Zap 2", "“Zap” is neither an Aspect nor a damage type in play at this table."),
        ("merit", "marked", "6", "Ada Quill: Oilskin cloak has 5 boxes, too few for 6 marked and 0 burned."),
        ("paste", "text", "Rod (Zz2)", "“Zz” is neither an Aspect nor a damage type in play at this table."),
        (
            "new_damage_type",
            "name",
            "Type 2",
            "“type 2” will not do: a damage type's name is words, with no digits or signs.",
        ),
    ],
)
def test_an_error_names_its_cause(screen, name, field, typed, message):
    back = CASES[name].open(screen, name).submit({field: typed})
    assert (back.status, back.errors) == (422, {field: message})
    assert screen.api.table()["revision"] == 0


def test_a_table_must_keep_one_part(screen):
    replies = [screen.tap({"do": "remove", "path": f"settings.parts.{key}"}) for key in ("trine", "merits", "pulp")]
    assert [reply.status_code for reply in replies] == [200, 200, 422]
    assert "a table needs at least one of the games" in replies[-1].text.lower()


def test_an_empty_field_is_no_error_until_the_form_is_sent(screen):
    form = screen.form("new_merit", "ada").preview({"boxes": "4"})
    assert form.errors == {}
    assert form.submit().errors == {"name": "This cannot be empty."}


def test_a_move_that_the_rules_forbid_says_why_and_links_to_the_rule(screen):
    back = screen.form("defeat", "cosima").submit({"margin": "good 1", "story": "Slips away"})
    assert back.errors == {"": "Cosima Vane is out of the scene, and only an active hero can suffer a defeat."}
    assert (back.status, back.values["story"]) == (422, "Slips away")
    assert back.node.css_first(".rule-links a").attributes["href"].endswith("#P3")
    assert screen.api.table()["revision"] == 0


def test_a_tap_that_the_rules_forbid_says_why(screen):
    reply = screen.tap({"do": "restore", "who": "ada", "merit": "cloak"})
    assert reply.status_code == 422
    assert "no burned box" in notice(reply)


def test_a_player_cannot_take_a_burn_away_by_hand(screen, player):
    screen.api.do("burn", who="ada", merit="cloak", by=1)
    back = player.form("merit", "ada", item="cloak").change({"burned": "0"})
    assert (back.status, back.errors) == (403, {"burned": "Only the GM can take a burn away."})


def test_saving_something_that_was_removed_meanwhile_says_so(screen):
    form = screen.form("merit", "ada", item="otter")
    screen.api.do("remove", who="ada", path="merits.tracks.otter")
    reply = form.change({"name": "Perch"}).reply
    assert (reply.status_code, notice(reply)) == (409, "That is no longer there: someone has removed or answered it.")
