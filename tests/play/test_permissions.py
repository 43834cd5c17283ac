"""Every action against every role."""

import pytest

from tests.tables import ApiSeat, example
from webapp.engine.fields import fields_of
from webapp.games import BOOK
from webapp.play.actions import actions_in

GM, OWNER, ANYONE = {"gm"}, {"gm", "owner"}, {"gm", "owner", "other"}
VIAL = {"id": "vial", "name": "Vial", "boxes": 2, "poison": {"name": "Asp"}}
SALTS = {"id": "salts", "name": "Salts", "boxes": 2, "antidote": True}
STATES = {"sacrifice": "taken_out", "push_on": "taken_out", "rule_death": "dying"}
HAND, AUTO = {"do": "hand", "who": ["ada", "bram"]}, {"do": "commit", "who": ["ada", "bram"], "auto": True}
LEADING_UP = {
    "commit": [HAND],
    "drop_hand": [HAND],
    "turn": [{"do": "turn", "who": "ada"}],
    "settle": [HAND, AUTO, AUTO],
}
LEADING_UP["delete_encounter"] = [{"do": "prepare", "encounter": "Crypt"}]
LEADING_UP["enter"] = [{"do": "bench", "who": "ada"}]

# The owner plays Ada, and the other player plays Bram. `who` is Ada unless it is given.
CASES = [
    ("damage", {"deals": {"mind": 2}}, ANYONE),
    ("damage", {"deals": {"mind": 2}, "auto": True}, OWNER),
    ("damage", {"deals": {"mind": 2}, "spread": {"REA": 2}}, OWNER),
    ("damage", {"deals": {"mind": 2}, "choices": {"ada": {"auto": True}}}, OWNER),
    ("damage", {"who": ["ada", "bram"], "deals": {"mind": 2}, "auto": True}, GM),
    ("heal", {"points": {"STR": 1}}, OWNER),
    ("heal_all", {}, OWNER),
    ("heal_all", {"who": ["ada", "bram"]}, GM),
    ("convert_armor", {"armor": "vest", "against": {"heat": 2}}, OWNER),
    ("paste", {"text": "Mail (S2)"}, OWNER),
    ("hand", {"who": ["ada", "cosima"]}, OWNER),
    ("commit", {"aspect": "body"}, OWNER),
    ("commit", {"who": ["ada", "bram"], "auto": True}, GM),
    *((do, {}, GM) for do in ("settle", "drop_hand", "end_conflict")),
    ("harm", {"level": "high", "target": "lungs"}, ANYONE),
    ("harm", {"level": "high", "merit": "lungs"}, OWNER),
    ("harm", {"level": "high", "injury": "Cut"}, OWNER),
    ("harm", {"level": "high", "types": ["blast"], "six": True, "splash": ["door"], "merit": "lungs"}, OWNER),
    ("harm", {"level": "high", "types": ["blast"], "six": True, "splash": ["door"], "auto": True}, GM),
    ("mark", {"merit": "lungs", "by": 1}, OWNER),
    ("mark", {"who": "door", "merit": "oak", "by": 1}, GM),
    ("clear_marks", {}, OWNER),
    ("burn", {"merit": "lungs", "by": 1}, OWNER),
    ("restore", {"merit": "otter"}, GM),
    ("shake_off", {"effect": "frozen"}, OWNER),
    ("aspect", {"name": "Fog"}, GM),
    ("invoke", {"injury": "knee"}, ANYONE),
    ("invoke", {"injury": "knee", "own": True}, OWNER),
    ("check", {"success": False}, OWNER),
    ("roll_check", {"skill": "dive"}, OWNER),
    ("lost_word", {"word": "Fathom"}, OWNER),
    ("roll_ability", {"ability": "charm"}, OWNER),
    ("call", {"roll": {"do": "roll_check"}}, GM),
    ("mend", {"injury": "knee"}, OWNER),
    ("poison", {"poison": {"name": "Asp"}}, GM),
    ("poison", {"merit": "vial"}, OWNER),
    ("poison", {"who": "bram", "merit": "vial", "holder": "ada"}, OWNER),
    ("tick", {"poison": "asp"}, OWNER),
    ("purge", {"poison": "asp"}, OWNER),
    ("antidote", {"poison": "asp", "merit": "salts"}, OWNER),
    ("antidote", {"poison": "asp", "merit": "salts", "holder": "bram"}, {"gm", "other"}),
    ("defeat", {"margin": "good"}, ANYONE),
    ("defeat", {"margin": "good", "impair": "daring"}, GM),
    ("impair", {"condition": "bruised", "ability": "daring"}, GM),
    ("rule_death", {"dead": False}, GM),
    ("get_away", {"story": "By a hair"}, OWNER),
    ("consequence", {"condition": "bruised", "note": "A limp"}, GM),
    ("concede", {}, OWNER),
    ("retire", {}, OWNER),
    ("sacrifice", {"story": "My boat", "dice": 0}, OWNER),
    ("push_on", {}, OWNER),
    ("use_surge", {}, OWNER),
    ("award", {"xp": 1}, GM),
    ("advance", {}, OWNER),
    ("manifest", {}, OWNER),
    *((do, {}, GM) for do in ("scene", "rest", "night", "new_session", "end_chapter")),
    ("prepare", {"encounter": "Crypt"}, GM),
    ("delete_encounter", {"encounter": "Crypt"}, GM),
    ("bench", {}, GM),
    ("enter", {}, GM),
    ("roll", {}, ANYONE),
    ("roll", {"secret": True}, GM),
    ("turn", {"who": "bram"}, OWNER),
    ("end_turns", {}, GM),
    ("answer_all", {}, GM),
    ("damage", {"deals": {"mind": 2}, "replaces": "blow"}, GM),
    ("untag", {"name": "Prone"}, OWNER),
    ("tag", {"name": "Prone"}, OWNER),
    ("tag", {"who": ["ada", "door"], "name": "Prone"}, GM),
    ("answer", {"waiting": "blow", "auto": True}, OWNER),
    ("answer", {"waiting": "blow", "auto": True, "impair": "daring"}, GM),
    ("dismiss", {"waiting": "blow"}, GM),
    ("undo", {"entry": 1}, OWNER),
    ("edit", {"set": {"notes": "Mine", "pulp.stress": 0, "merits.tracks.otter.burned": 2}}, OWNER),
    *(
        ("edit", {"set": {path: value}}, GM)
        for path, value in [
            ("kind", "npc"),
            ("shown", "name"),
            ("inert", True),
            ("benched", True),
            ("encounter", "Crypt"),
            ("GM notes", ""),
            ("merits.state", "dead"),
            ("pulp.state", "conceded"),
            ("pulp.xp", 9),
            ("pulp", {"xp": 9}),
            ("pulp.conditions.bruised.impairs", "daring"),
            ("pulp.conditions", {"bloodied": {"impairs": "daring"}}),
            ("merits.tracks.otter.burned", 0),
            ("merits", None),
            ("waiting", []),
        ]
    ),
    ("edit", {"who": None, "set": {"settings.rounding": "nearest"}}, GM),
    ("edit", {"who": "door", "set": {"notes": "Open"}}, GM),
    ("add", {"to": "merits.tracks", "item": {"name": "Rope"}}, OWNER),
    ("add", {"who": None, "to": "aspects", "item": {"name": "Fog"}}, GM),
    ("remove", {"path": "merits.tracks.lungs"}, OWNER),
    ("remove", {"path": "merits.tracks.otter"}, GM),
    ("remove", {"path": "waiting.blow"}, GM),
    ("reorder", {"path": "merits.tracks.lungs", "by": 1}, OWNER),
    ("reorder", {"who": None, "path": "characters.ada", "by": 1}, GM),
    ("nudge", {"path": "pulp.power", "by": -1}, OWNER),
    ("nudge", {"path": "pulp.xp", "by": 1}, GM),
    ("nudge", {"path": "merits.tracks.otter.burned", "by": -1}, GM),
    ("add_character", {"character": {"name": "Eve"}}, ANYONE),
    ("add_character", {"character": {"name": "Eve"}, "count": 2}, GM),
    ("add_character", {"character": {"name": "Eve", "kind": "npc"}}, GM),
    ("add_character", {"character": {"name": "Eve", "pulp": {"xp": 9}}}, GM),
    ("add_foe", {"character": {"name": "Fen"}}, GM),
    ("import_encounter", {"name": "Ambush"}, GM),
    ("import_character", {"character": {"name": "Fen"}}, GM),
    ("copy", {}, GM),
    ("delete", {}, OWNER),
    ("delete", {"who": "door"}, GM),
]


def ready_for(do):
    file = example()
    ada = file["characters"][0]
    ada["tags"] = [{"name": "Prone"}]
    ada["waiting"] = [{"id": "blow", "do": "damage", "deals": {"mind": 1}}]
    ada["merits"] |= {"effects": ["frozen"], "words_owed": 1, "poisons": [{"id": "asp", "name": "Asp"}]}
    ada["merits"]["tracks"][2]["burned"] = 1
    ada["merits"]["tracks"] += [VIAL, SALTS]
    ada["trine"]["armor"] += [{"id": "vest", "name": "Vest", "against": {"body": 2}}]
    ada["pulp"] |= {"state": STATES.get(do, "active"), "may_push_on": do == "push_on", "surge": 1, "xp": 5}
    ada["pulp"]["conditions"] = {"bruised": {}}
    return file


def test_every_action_has_a_case():
    assert {do for do, _, _ in CASES} == set(actions_in(BOOK))


@pytest.mark.parametrize(("do", "fields", "allowed"), CASES, ids=[do for do, _, _ in CASES])
def test_an_action_is_open_to_its_roles_and_to_no_other(app, do, fields, allowed):
    gm = ApiSeat.at_new_table(app.test_client(), ready_for(do))
    elsewhere = ApiSeat.at_new_table(gm.client, {"name": "Elsewhere"})
    seats = {"gm": gm, "owner": gm.seat("Pat", "ada"), "other": gm.seat("Sam", "bram")}
    strangers = [ApiSeat(gm.client, gm.table_id, key, "") for key in (elsewhere.key, "")]
    seats["owner"].do("edit", who="ada", set={"name": "Ada"})
    revision = [gm.do(**each) for each in LEADING_UP.get(do, [])][-1]["entry"] if do in LEADING_UP else 1
    action = {"do": do} | ({"who": "ada"} if "who" in fields_of(actions_in(BOOK)[do]) else {}) | fields
    assert [seat.post("/actions", action).status_code for seat in strangers] == [401, 401]
    for role, seat in seats.items():
        assert seat.post("/actions?preview=1", action).status_code == (200 if role in allowed else 403), role
        if role not in allowed:
            assert seat.post("/actions", action).status_code == 403
    assert gm.table()["revision"] == revision


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("damage", {"who": "door", "deals": {"mind": 1}}),
        ("harm", {"who": "bram", "level": "limited"}),
        ("defeat", {"who": "bram", "stress": 1}),
        ("poison", {"who": "bram", "merit": "vial", "holder": "cosima"}),
    ],
)
def test_what_a_player_sends_to_another_waits_even_with_nothing_to_choose(gm, do, fields):
    before = gm.sheet(fields["who"])
    gm.seat("Pat", "cosima").do(do, **fields)
    after = gm.sheet(fields["who"])
    assert [each["do"] for each in after["waiting"]] == [do]
    assert after | {"waiting": []} == before


def test_a_dose_is_spent_on_sending_and_takes_hold_when_answered(gm):
    gm.seat("Pat", "cosima").do("poison", who="ada", merit="vial", holder="cosima")
    assert gm.sheet("cosima")["merits"]["tracks"][2]["marked"] == 1
    gm.seat("Sam", "ada").do("answer", who="ada", waiting=gm.sheet("ada")["waiting"][0]["id"])
    assert [poison["name"] for poison in gm.sheet("ada")["merits"]["poisons"]] == ["Nightshade"]


def test_a_players_sacrifice_waits_for_the_gm(gm):
    pat = gm.seat("Pat", "cosima")
    gm.do("defeat", who="cosima", stress=1)
    pat.do("sacrifice", who="cosima", story="My cards", dice=1)
    waiting = gm.sheet("cosima")["waiting"][0]["id"]
    assert pat.attempt("answer", who="cosima", waiting=waiting).status_code == 403
    gm.do("answer", who="cosima", waiting=waiting)
    assert gm.sheet("cosima")["pulp"]["state"] == "active"


@pytest.mark.parametrize("who", ["bram", "abbot"])
def test_only_its_sender_dismisses_a_hit_and_not_its_victim(gm, who):
    pat, sam = gm.seat("Pat", "ada"), gm.seat("Sam", "bram")
    pat.do("damage", who=who, deals={"mind": 2})
    hit = {"who": who, "waiting": gm.sheet(who)["waiting"][0]["id"]}
    assert sam.attempt("dismiss", **hit).status_code == 403
    assert pat.do("dismiss", **hit)["steps"]
    assert gm.sheet(who)["waiting"] == []
