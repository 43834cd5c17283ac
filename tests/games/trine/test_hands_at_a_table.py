"""T14 with seats and a log: who sees a commitment, who undoes it, and how a Hand follows its actors."""

import re
from random import Random

import pytest

from tests.playing import named, npc, pc
from tests.tables import ApiSeat, game
from webapp.games.trine.rules.attributes import Attribute

FILE = {
    "name": "Pass",
    "settings": {"parts": ["trine"], "foes_take_hits": True, "damage_types": ["slashing", {"name": "rust"}]},
    "characters": [
        pc("ada", trine={"weapons": [named("file", deals={"rust": 2})]}),
        npc("imp", shown="name", trine={}),
    ],
}
IDLE = dict.fromkeys(("aspect", "against", "attribute", "bid", "wildcard", "extra", "weapon"))


@pytest.fixture
def seats(app):
    gm = ApiSeat.at_new_table(app.test_client(), FILE)
    ann = gm.seat("Ann", "ada")
    ann.do("hand", who=["ada", "imp"])
    return gm, ann


def to_the_outcome(gm, ann):
    ann.do("commit", who="ada", aspect="body")
    gm.do("commit", who="imp", aspect="body")
    ann.do("commit", who="ada", attribute="STR", bid=3, weapon="file")
    return gm.do("commit", who="imp", attribute="STR", bid=1)["entry"]


def test_a_commitment_is_seen_by_the_seat_that_made_it_and_by_no_other(seats):
    gm, ann = seats
    twin = gm.seat("Also Ada", "ada")
    ann.do("commit", who="ada", aspect="body")
    assert ann.table()["hand"]["actors"][0] == IDLE | {"id": "ada", "ready": True, "aspect": "body", "against": "imp"}
    assert [seat.table()["hand"]["actors"][0] for seat in (gm, twin)] == [IDLE | {"id": "ada", "ready": True}] * 2
    gm.do("commit", who="ada", aspect="mind")
    assert [seat.table()["hand"]["actors"][0]["aspect"] for seat in (gm, ann)] == ["mind", None]


def test_a_player_undoes_their_commitment_until_the_reveal(seats):
    gm, ann = seats
    ann.do("undo", entry=ann.do("commit", who="ada", aspect="body")["entry"])
    first = gm.do("commit", who="imp", aspect="mind")["entry"]
    last = ann.do("commit", who="ada", aspect="body")["entry"]
    assert [ann.attempt("undo", entry=last).status_code, gm.attempt("undo", entry=first).status_code] == [403, 409]
    gm.do("undo", entry=last)
    assert [each["aspect"] for each in ann.table()["hand"]["actors"]] == [None, None]


def test_a_redo_cannot_leave_everyone_ready_with_nothing_revealed(seats):
    gm, ann = seats
    undo = ann.do("undo", entry=ann.do("commit", who="ada", aspect="body")["entry"])["entry"]
    gm.do("commit", who="imp", aspect="mind")
    assert ann.attempt("undo", entry=undo).status_code == 409
    gm.do("undo", entry=undo, with_later=True)
    assert [each["ready"] for each in gm.table()["hand"]["actors"]] == [True, False]


@pytest.mark.parametrize(
    "action",
    [
        {"do": "delete"},
        {"do": "edit", "set": {"shown": "nothing"}},
        {"do": "edit", "set": {"trine": None}},
        {"do": "edit", "set": {"pulp": {"state": "dead"}}},
        {"do": "damage", "deals": {"mind": 9}},
    ],
)
def test_a_hand_is_dropped_with_an_actor_and_comes_back_with_the_undo(seats, action):
    gm, ann = seats
    ann.do("commit", who="ada", aspect="body")
    before = ann.table()["hand"]
    entry = gm.do(who="imp", **action)["entry"]
    assert ann.table()["hand"] is None and "dropped" in ann.get("/log").json["entries"][0]["steps"][-1]
    gm.do("undo", entry=entry)
    assert ann.table()["hand"] == before


def test_an_undo_that_hides_an_actor_drops_the_hand(app):
    gm = ApiSeat.at_new_table(app.test_client(), FILE | {"characters": [pc("ada", trine={}), npc("imp", trine={})]})
    shown = gm.do("edit", who="imp", set={"shown": "name"})["entry"]
    gm.do("hand", who=["ada", "imp"])
    hidden = gm.do("undo", entry=shown)["entry"]
    assert gm.table()["hand"] is None
    gm.do("undo", entry=hidden)
    assert gm.table()["hand"]["stage"] == "aspects"


def test_after_the_second_reveal_players_see_nothing_of_a_hidden_actor(seats):
    gm, ann = seats
    to_the_outcome(gm, ann)
    gm.do("edit", who="imp", set={"shown": "nothing"})
    assert not re.search(r"\bimp\b", ann.get().text + ann.get("/log").text, re.IGNORECASE)
    gm.do("settle", auto=True)
    assert sum(gm.sheet("imp")["trine"]["damage"].values()) == 3


@pytest.mark.parametrize("action", [{"do": "delete"}, {"do": "edit", "set": {"trine": None}}])
def test_a_result_is_passed_over_if_its_winner_has_gone(seats, action):
    gm, ann = seats
    to_the_outcome(gm, ann)
    gm.do(who="ada", **action)
    assert "passed over" in gm.do("settle", auto=True)["steps"][-1]
    assert not any(gm.sheet("imp")["trine"]["damage"].values())


def test_a_result_follows_a_renamed_type(seats):
    gm, ann = seats
    to_the_outcome(gm, ann)
    gm.do("edit", set={"settings.damage_types.rust.name": "rot"})
    assert gm.table()["hand"]["results"][0]["deals"] == {"body": 1, "rot": 2}


@pytest.mark.parametrize("path", ["hand", "Hand.stakes", " hand .actors.ada.sealed.aspect", "ｈａｎｄ.stakes"])
def test_no_hand_edit_reaches_a_hand(seats, path):
    gm, _ = seats
    attempts = [
        gm.attempt("edit", set={path: 2}),
        gm.attempt("edit", set={"name": "Pass"}, was={path: "body"}),
        gm.attempt("nudge", path=path, by=1),
        gm.attempt("remove", path=path),
    ]
    assert [each.status_code for each in attempts] == [422] * 4


def test_a_files_hand_is_ignored(seats):
    gm, _ = seats
    for file in (gm.table(), FILE | {"Hand": "nonsense"}):
        assert ApiSeat.at_new_table(gm.client, file).table()["hand"] is None


def any_move(random, table):
    who, revision = random.choice(("ada", "imp")), table["revision"]
    awaited = [each["id"] for each in (table["hand"] or {}).get("actors", ()) if not each["ready"]] or [who]
    return random.choice(
        [
            *[{"do": "hand", "who": ["ada", "imp"]}, {"do": "commit", "who": awaited[0], "auto": True}] * 3,
            {"do": "settle", "auto": True},
            {"do": random.choice(("drop_hand", "end_conflict", "heal_all")), **random.choice(({}, {"who": who}))},
            {"do": "edit", "who": who, "set": {f"trine.base.{random.choice(list(Attribute))}": random.randint(0, 4)}},
            {"do": "edit", "who": "imp", "set": {"shown": random.choice(("nothing", "name", "name"))}},
            *[{"do": "undo", "entry": random.randint(max(1, revision - 8), revision), "with_later": True}] * 2,
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_after_any_play_a_hand_can_go_on_and_every_action_can_be_undone(seats, seed):
    (gm, _), random, entries = seats, Random(seed), [1]
    start = table = gm.table()
    for _ in range(80):
        action = any_move(random, table)
        reply, table = gm.post("/actions", action), gm.table()
        assert reply.status_code in (200, 409, 422) and "Too much" not in reply.text
        entries += [reply.json["entry"]] if reply.status_code == 200 and action["do"] != "undo" else []
        if (hand := table["hand"]) and hand["stage"] != "outcome":
            assert table["characters"][1]["shown"] == "name" and not all(each["ready"] for each in hand["actors"])
    for entry in entries[::-1] * 2:
        reply = gm.attempt("undo", entry=entry, with_later=True)
        assert reply.status_code == 200 or "already been undone" in reply.text, reply.text
    assert game(gm.table()) == game(start) | {"hand": None}
