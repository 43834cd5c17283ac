"""What holds whatever the GM and the players do."""

import json
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.play.random_actions import Dealer, random_action
from tests.tables import ApiSeat, example, game
from webapp.games import BOOK
from webapp.play.actions import actions_in
from webapp.store.files import read_table

TURNS = 50
SECRET = "zq"
"""Every name, id and note that players must not see has these letters, and nothing else does."""

evenings = settings(derandomize=True, database=None, deadline=None, max_examples=12)
randoms = st.integers(0, 2**32).map(Random)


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


@evenings
@given(randoms)
def test_a_preview_equals_the_result_and_neither_it_nor_a_refusal_changes_anything(app, random):
    evening = Evening(app, random)
    for seat, action in evening.turns():
        preview = seat.post("/actions?preview=1", action)
        assert evening.gm.table() == evening.table
        result = seat.post("/actions", action)
        assert result.status_code == preview.status_code in (200, 403, 409, 422), (action, result.text)
        if result.status_code != 200:
            assert result.json == preview.json
            assert evening.gm.table() == evening.table
        elif action["do"] != "roll":
            assert result.json["steps"] == preview.json["steps"] != []


@evenings
@given(randoms)
def test_the_gms_reply_always_imports_as_the_same_game(app, random):
    evening = Evening(app, random)
    for seat, action in evening.turns():
        seat.post("/actions", action)
        read_table(BOOK, evening.table)
    assert game(ApiSeat.at_new_table(app.test_client(), evening.table).table()) == game(evening.table)


@evenings
@given(randoms)
def test_undoing_the_latest_entry_puts_everything_back_and_undoing_that_is_redo(app, random):
    evening = Evening(app, random)
    for seat, action in evening.turns():
        if (reply := seat.post("/actions", action)).status_code == 200:
            after = evening.gm.table()
            undo = evening.gm.do("undo", entry=reply.json["entry"])
            assert game(evening.gm.table()) == game(evening.table), action
            evening.gm.do("undo", entry=undo["entry"])
            assert game(evening.gm.table()) == game(after), action


@evenings
@given(randoms)
def test_undoing_everything_restores_the_start(app, random):
    evening = Evening(app, random)
    start = evening.table
    for seat, action in evening.turns():
        seat.post("/actions", action)
    for entry in range(evening.table["revision"], 0, -1):
        reply = evening.gm.attempt("undo", entry=entry)
        assert reply.status_code == 200, reply.text
    assert game(evening.gm.table()) == game(start)


@evenings
@given(randoms)
def test_undoing_every_action_in_any_order_restores_every_value_and_every_order(app, random):
    evening = Evening(app, random)
    start = evening.table
    replies = [(action["do"], seat.post("/actions", action)) for seat, action in evening.turns()]
    entries = [reply.json["entry"] for do, reply in replies if reply.status_code == 200 and do != "undo"]
    # Undoing along with an undo revives what that had undone, so one pass is not always enough.
    for entry in random.sample(entries, len(entries)) + entries[::-1]:
        reply = evening.gm.attempt("undo", entry=entry, with_later=True)
        assert reply.status_code == 200 or "already been undone" in reply.text, reply.text
    assert game(evening.gm.table()) == game(start)


@evenings
@given(randoms)
def test_no_secret_reaches_a_player(app, random):
    evening = Evening(app, random)
    for seat, action in evening.turns():
        reply = seat.post("/actions", action)
        if seat is not evening.gm:
            # An error may repeat an id that the player typed.
            assert SECRET not in reply.text.replace(json.dumps("no character “zqeel”")[1:-1], ""), action
        assert SECRET not in evening.players["ada"].get().text, action
    assert SECRET not in evening.players["ada"].get("/log").text
