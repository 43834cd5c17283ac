"""What a player may do and learn, rolling against a foe whom they know only by name."""

import pytest

from tests.playing import named, npc, pc
from tests.tables import ApiSeat

ATTACK = {"who": "ada", "ability": "ferocity", "against": "count"}


def table(app, boxes=2):
    ada = pc("ada", pulp={"abilities": {"ferocity": "good", "courage": "great"}, "aspects": [named("duel")]})
    count = npc("count", shown="name", pulp={"foe": {"rank": "great", "stress_boxes": boxes}})
    cast = [ada, count, npc("maid", shown="name", pulp={"stress": 1})]
    gm = ApiSeat.at_new_table(
        app.test_client(), {"name": "Mail", "settings": {"foes_take_hits": True}, "characters": cast}
    )
    return gm, gm.seat("Pat", "ada")


def waiting(seat):
    return seat.sheet("ada")["waiting"][0]["id"]


def test_a_foes_rank_is_known_with_its_name_and_nothing_else_is(app):
    _, pat = table(app)
    assert pat.sheet("count")["pulp"] == {"foe": {"rank": "great"}}
    assert "pulp" not in pat.sheet("maid")


def test_only_the_gm_makes_a_foe_or_gives_another_opposition_against_one(app):
    gm, pat = table(app)
    assert pat.attempt("edit", who="ada", set={"pulp.foe": {}}).status_code == 403
    assert pat.attempt("roll_ability", **ATTACK, opposition="poor").status_code == 403
    gm.do("call", who="ada", roll={"do": "roll_ability", "against": "count", "opposition": "good", "defending": True})
    assert pat.do("roll_ability", who="ada", ability="ferocity", waiting=waiting(pat), dice=0)["roll"]["total"] == 0


def test_a_call_can_be_rolled_after_its_aspect_and_power_are_gone(app):
    gm, pat = table(app)
    gm.do("call", who="ada", roll={"do": "roll_ability", "ability": "courage", "aspect": "duel", "power": True})
    gm.do("edit", who="ada", set={"pulp.aspects.duel.used": True, "pulp.power": 0})
    assert pat.do("roll_ability", who="ada", waiting=waiting(pat), dice=0)["roll"]["total"] == 2


def test_previews_are_the_same_whether_the_foe_would_stand_or_fall(app):
    seen = []
    for boxes in (0, 5):
        _, pat = table(app, boxes)
        pat.do("roll_ability", **ATTACK, dice=0)
        answer = {"do": "answer", "who": "ada", "waiting": waiting(pat), "aspect": "duel"}
        actions = (answer, {"do": "roll_ability", **ATTACK, "dice": 4}, {"do": "roll_ability", **ATTACK, "power": True})
        seen.append([pat.post("/actions?preview=1", action).json["steps"] for action in actions])
    assert seen[0] == seen[1]


def test_a_roll_and_its_consequences_are_one_entry_which_only_the_gm_undoes_once_a_foe_is_hit(app):
    gm, pat = table(app, boxes=0)
    before = [gm.sheet(id) for id in ("ada", "count")]
    done = pat.do("roll_ability", **ATTACK, dice=0, aspect="duel")
    assert done["steps"][-1] == "Count is Taken Out."
    assert pat.attempt("undo", entry=done["entry"]).status_code == 403
    gm.do("undo", entry=done["entry"])
    assert [gm.sheet(id) for id in ("ada", "count")] == before


@pytest.mark.parametrize(("shown", "stress"), [("name", 1), ("nothing", 0)])
def test_a_players_aspect_turns_a_defeat_on_the_foe_unless_it_has_been_hidden_since(app, shown, stress):
    gm, pat = table(app)
    pat.do("roll_ability", **ATTACK, dice=0)
    assert pat.attempt("dismiss", who="ada", waiting=waiting(pat)).status_code == 403
    gm.do("edit", who="count", set={"shown": shown})
    assert pat.do("answer", who="ada", waiting=waiting(pat), aspect="duel")["roll"]["outcome"] == "success"
    assert gm.sheet("count")["pulp"]["stress"] == stress
    assert ("Count" in pat.get("/log").text) == bool(stress)
