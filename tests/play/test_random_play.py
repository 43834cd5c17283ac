"""What holds whatever the GM and the players do."""

import json
from random import Random

import pytest

from tests.play.random_actions import Dealer, random_action
from tests.tables import ApiSeat, example, game
from webapp.games import BOOK
from webapp.play.actions import actions_in
from webapp.store.files import read_table

TURNS = 50
SECRET = "zq"
"""Every name, id and note that players must not see has these letters, and nothing else does."""


def with_secrets():
    file = example()
    ada, bram, cosima, abbot, eel, _door = file["characters"]
    # Near the edge, so that a short evening reaches death and what follows it.
    bram["pulp"] |= {"stress": 3, "conditions": {name: {} for name in ("bruised", "bloodied", "battered", "broken")}}
    cosima["pulp"] |= {"state": "taken_out", "may_push_on": True, "surge": 1}
    for merit in ada["merits"]["tracks"]:
        merit |= {"boxes": 2, "marked": 1}
    eel |= {"id": "zqeel", "name": "Crypt zqeel", "pulp": {}}
    ada["gm_notes"] = abbot["notes"] = "zq"
    for item in (*abbot["merits"]["tracks"], *abbot["trine"]["armor"], *eel["merits"]["tracks"]):
        item["name"] += " zq"
    file["aspects"][0]["on"].append("zqeel")
    return file


class Evening:
    def __init__(self, app, random):
        self.random = random
        self.gm = ApiSeat.at_new_table(app.test_client(), with_secrets())
        self.players = {id: self.gm.seat(id, id) for id in ("ada", "bram")}
        self.table = self.gm.table()

    def turns(self):
        for _ in range(TURNS):
            plays = self.random.choice([None, None, None, "ada", "bram"])
            if self.table["characters"]:
                yield self.players.get(plays, self.gm), random_action(self.random, self.table, plays)
                self.table = self.gm.table()


def test_random_play_covers_every_action(gm):
    table = gm.table()
    assert set(Dealer(Random(1), table, table["characters"][0]).one_of_each()) == set(actions_in(BOOK))


@pytest.mark.parametrize("seed", range(6))
def test_each_action_does_what_its_preview_said_keeps_the_secrets_and_can_be_undone_and_redone(app, seed):
    evening = Evening(app, Random(seed))
    gm, ada = evening.gm, evening.players["ada"]
    for seat, action in evening.turns():
        preview, result = seat.post("/actions?preview=1", action), seat.post("/actions", action)
        assert result.status_code == preview.status_code in (200, 403, 409, 422), (action, result.text)
        # An error may repeat an id that the player typed.
        assert seat is gm or SECRET not in result.text.replace(json.dumps("no character “zqeel”")[1:-1], ""), action
        after = gm.table()
        if result.status_code != 200:
            assert (result.json, after) == (preview.json, evening.table)
            continue
        assert after["revision"] == evening.table["revision"] + 1
        told, foretold = result.json["steps"], preview.json["steps"]
        # A preview stops short of dice and cards, and of what happens to a Hand as a result.
        is_cut_short = foretold[-1].endswith("when this is applied.") or evening.table["hand"] or action["do"] == "undo"
        assert told[: len(foretold) - 1] == foretold[:-1] if is_cut_short else told == foretold
        assert SECRET not in ada.get().text, action
        read_table(BOOK, after)
        undo = gm.do("undo", entry=result.json["entry"])
        assert game(gm.table()) == game(evening.table), action
        gm.do("undo", entry=undo["entry"])
        assert game(gm.table()) == game(after), action
    assert SECRET not in ada.get("/log").text
    assert game(ApiSeat.at_new_table(gm.client, evening.table).table()) == game(evening.table) | {"hand": None}


@pytest.mark.parametrize("seed", range(10, 14))
def test_undoing_everything_restores_the_start(app, seed):
    evening = Evening(app, Random(seed))
    start = evening.table
    for seat, action in evening.turns():
        seat.post("/actions", action)
    for entry in range(evening.table["revision"], 0, -1):
        evening.gm.do("undo", entry=entry)
    assert game(evening.gm.table()) == game(start)


@pytest.mark.parametrize("seed", range(20, 26))
def test_undoing_every_action_in_any_order_restores_every_value_and_every_order(app, seed):
    evening = Evening(app, Random(seed))
    start = evening.table
    replies = [(action["do"], seat.post("/actions", action)) for seat, action in evening.turns()]
    entries = [reply.json["entry"] for do, reply in replies if reply.status_code == 200 and do != "undo"]
    # Undoing along with an undo revives what that had undone, so one pass is not always enough.
    for entry in evening.random.sample(entries, len(entries)) + entries[::-1]:
        reply = evening.gm.attempt("undo", entry=entry, with_later=True)
        assert reply.status_code == 200 or "already been undone" in reply.text, reply.text
    assert game(evening.gm.table()) == game(start)
