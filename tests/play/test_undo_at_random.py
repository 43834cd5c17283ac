"""However entries are undone and redone, the table is what the entries that the log shows in force make it."""

from random import Random

import pytest

from tests.tables import ApiSeat

MERITS = ("a", "b", "c", "d")
FILE = {
    "name": "Counting house",
    "characters": [
        {"id": id, "name": id.title(), "pulp": {}, "merits": {"tracks": [{"id": m, "name": m} for m in MERITS]}}
        for id in ("ann", "bo", "cy", "di")
    ],
}


def some_action(random, table):
    who, other = (random.choice(table["characters"]) for _ in range(2))
    merit = random.choice(who["merits"]["tracks"] or [{"id": "gone"}])["id"]
    new, who = f"n{table['revision']}", who["id"]
    return random.choice(
        [
            {"do": "award", "who": list({who, other["id"]}), "xp": 1},
            {"do": "nudge", "who": who, "path": "pulp.xp", "by": -1},
            {"do": "roll"},
            {"do": "remove", "who": who, "path": f"merits.tracks.{merit}"},
            {"do": "add", "who": who, "to": "merits.tracks", "item": {"id": new, "name": new}},
            {"do": "add_character", "character": {"id": new, "name": new}},
            {"do": "delete", "who": who} if len(table["characters"]) > 1 else {"do": "roll"},
        ]
    )


def whole_log(gm):
    lines = gm.get("/log").json["entries"]
    while lines[-1]["entry"] > 1:
        lines += gm.get(f"/log?before={lines[-1]['entry']}").json["entries"]
    return lines[::-1]


@pytest.mark.parametrize("seed", range(6))
def test_the_table_is_the_one_that_the_entries_not_marked_undone_would_make(app, seed):
    random, actions = Random(seed), {}
    gm, again = (ApiSeat.at_new_table(app.test_client(), FILE) for _ in range(2))
    for turn in range(70):
        table = gm.table()
        if turn < 8 or random.random() < 0.25 or not table["revision"]:
            action = some_action(random, table)
            if (reply := gm.post("/actions", action)).status_code == 200:
                actions[reply.json["entry"]] = action
        elif table["characters"][1:]:
            entry = random.randint(max(1, table["revision"] - random.choice([6, 99])), table["revision"])
            reply = gm.attempt("undo", entry=entry, with_later=True)
            assert reply.status_code == 200 or "already been undone" in reply.text, reply.text
            if not gm.table()["characters"]:
                gm.do("undo", entry=reply.json["entry"])
    for line in whole_log(gm):
        if line["entry"] in actions and not line["undone"]:
            again.do(**actions[line["entry"]])
    assert gm.table()["characters"] == again.table()["characters"]
