"""What has happened to a character stays with them."""

import pytest

from tests.tables import ApiSeat
from tests.web.visitor import Visitor, button, parsed, words

NOW = {"chapter": 2, "session": 3, "scene": 7}
ADA = {
    "id": "ada",
    "name": "Ada",
    "trine": {},
    "merits": {"tracks": [{"id": "wit", "name": "Wit", "boxes": 3}]},
    "pulp": {"xp": 10, "abilities": {"courage": "fair"}},
}


def table_of(app, *characters):
    file = {"name": "Abbey", "clock": NOW, "characters": characters}
    return ApiSeat.at_new_table(app.test_client(), file)


@pytest.fixture
def gm(app):
    return table_of(app, ADA)


def scars(gm, who="ada"):
    return [(scar["kind"], scar["name"], scar["story"]) for scar in gm.sheet(who)["scars"]]


def injure(gm):
    return gm.do("harm", who="ada", level="high", injury="Wrenched knee")["entry"]


def shown(visitor):
    return [words(each) for each in parsed(visitor.get(f"{visitor.base}/sheet/ada")).css("#scars li > div")]


def test_an_injury_is_dated_and_outlasts_its_mending(gm):
    injure(gm)
    gm.do("scene")
    gm.do("mend", who="ada", injury=gm.sheet("ada")["merits"]["injuries"][0]["id"])
    (scar,) = gm.sheet("ada")["scars"]
    assert (scar["name"], scar["when"], scar["healed"]) == ("Wrenched knee", NOW, NOW | {"scene": 8})


@pytest.mark.parametrize(
    ("actions", "left"),
    [
        ([{"do": "defeat", "stress": 3, "story": "Thrown"}], [("condition", "Bruised", "Thrown")]),
        ([{"do": "defeat", "stress": 1, "story": "Jostled"}, {"do": "concede", "story": "Runs"}], []),
        ([{"do": "edit", "set": {"pulp.conditions.bloodied": {"note": "Cut"}}}], [("condition", "Bloodied", "Cut")]),
        ([{"do": "add", "to": "merits.injuries", "item": {"name": "Gash"}}], [("injury", "Gash", "")]),
        (
            [{"do": "edit", "set": {"pulp.state": "taken_out"}}, {"do": "sacrifice", "story": "Her watch", "dice": -4}],
            [("sacrifice", "Made a Sacrifice", "Her watch")],
        ),
        ([{"do": "advance"}] * 2, [("advance", "Earned an Advance", "")] * 2),
        ([{"do": "manifest"}], [("manifestation", "Manifested", "")]),
        ([{"do": "retire", "story": "Keeps bees"}], [("leaving", "Retired", "Keeps bees")]),
        ([{"do": "damage", "deals": {"body": 9}}, {"do": "heal_all"}], [("fall", "Incapacitated in Body", "")]),
        (
            [{"do": "mark", "merit": "wit", "by": 3}, {"do": "restore", "merit": "wit"}],
            [("death", "Died", ""), ("return", "Came back from death", "")],
        ),
        ([{"do": "edit", "set": {"pulp.state": "dead", "merits.state": "dead"}}], [("death", "Died", "")]),
    ],
)
def test_what_leaves_a_scar_and_undo_takes_it_away(gm, actions, left):
    entries = [gm.do(**action, who="ada")["entry"] for action in actions]
    assert scars(gm) == left
    for entry in reversed(entries):
        gm.do("undo", entry=entry)
    assert scars(gm) == []


def test_the_clock_heals_a_condition_and_dates_that(gm):
    gm.do("defeat", who="ada", stress=3)
    for action in ({"do": "advance", "who": "ada"}, {"do": "new_session"}, {"do": "end_chapter"}):
        gm.do(**action)
    assert gm.sheet("ada")["scars"][0]["healed"] == {"chapter": 3, "session": 4, "scene": 8}


def test_a_later_scar_does_not_block_the_undo_of_an_earlier_one(gm):
    first = injure(gm)
    gm.do("manifest", who="ada")
    gm.do("undo", entry=first)
    assert scars(gm) == [("manifestation", "Manifested", "")]


def test_a_scar_follows_the_words_on_its_wound_and_keeps_its_own(gm):
    gm.do("defeat", who="ada", stress=3, story="Thrown.")
    for note in ("T", "Th", "", "A limp."):
        gm.do("edit", who="ada", set={"pulp.conditions.bruised.note": note})
    gm.do("add", who="ada", to="merits.injuries", item={"id": "gash", "name": "Gsh"})
    gm.do("edit", who="ada", set={"merits.injuries.gash.name": "Gash"})
    assert scars(gm) == [("condition", "Bruised", "Thrown.\nA limp."), ("injury", "Gash", "")]


def test_a_full_sheet_gives_up_its_oldest_scar_without_a_story(app):
    old = [{"kind": "fall", "name": f"Fall {n}", "story": "Told" * (n == 0)} for n in range(200)]
    gm = table_of(app, ADA | {"scars": old})
    injure(gm)
    names = [name for _, name, _ in scars(gm)]
    assert (len(names), names[:2], names[-1]) == (200, ["Fall 0", "Fall 2"], "Wrenched knee")


def test_an_export_has_them_and_a_copy_does_not(app, gm):
    injure(gm)
    screen = Visitor(app, gm)
    moved = ApiSeat.at_new_table(app.test_client(), screen.get(f"{screen.base}/export.json").json)
    assert moved.sheet("ada")["scars"] == gm.sheet("ada")["scars"] != []
    for fresh in (True, False):
        gm.do("copy", who="ada", fresh=fresh)
    assert [len(who["scars"]) for who in gm.table()["characters"]] == [1, 0, 0]


def test_wounds_that_came_with_a_sheet_are_shown_and_can_be_told_and_healed(app):
    wounded = {
        "merits": {"injuries": [{"id": "rib", "name": "Rib"}]},
        "pulp": {"conditions": {"bruised": {"session": 1}}},
    }
    gm = table_of(app, ADA | wounded)
    ann = Visitor(app, gm.seat("Ann", "ada"))
    assert shown(ann) == ["Bruised Unhealed Condition · Session 1", "Rib Unhealed Injury"]
    assert ann.form("old_scar", "ada", item="injury-rib").submit({"story": "A mule."}).closed
    gm.do("manifest", who="ada")
    assert shown(ann) == [
        "Manifested Chapter 2, session 3, scene 7",
        "Bruised Condition · Session 1 Healed in chapter 2, session 3, scene 7",
        "Rib Unhealed Injury A mule.",
    ]


def test_its_owner_tells_a_scars_story_even_when_dead_and_removes_a_slip(app, gm):
    ann, bo = Visitor(app, gm.seat("Ann", "ada")), Visitor(app, gm.seat("Bo"))
    gm.do("mark", who="ada", merit="wit", by=3)
    id = gm.sheet("ada")["scars"][0]["id"]
    assert bo.form("scar", "ada", item=id).status == 403
    assert "limit is 1000" in ann.form("scar", "ada", item=id).submit({"story": "x" * 1001}).errors["story"]
    form = ann.form("scar", "ada", item=id).change({"story": "<b>Eels</b>"})
    assert shown(bo) == ["Died Chapter 2, session 3, scene 7 <b>Eels</b>"]
    ann.press(button(form.reply, "Remove this scar"))
    assert shown(bo) == []
