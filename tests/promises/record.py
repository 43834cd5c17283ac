"""Records what this version answers and stores, as a new folder of fixtures. Run it once, for a release.

uv run python -m tests.promises.record tests/fixtures/NAME
"""

import json
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.play.random_actions import random_action
from tests.promises.facts import difference, facts
from tests.promises.playback import Game, rolled_back, state_of
from tests.tables import example
from webapp import create_app
from webapp.store import backups

GAMES, CALLS = 24, 25
CAMPAIGNS, ENTRIES = 3, 45

# The actions that chance seldom reaches.
RARE = [
    {"do": "restore", "who": "bram", "merit": "faith"},
    {"do": "mend", "who": "ada", "injury": "knee"},
    {"do": "damage", "who": "ada", "deals": {"mind": 2}},
    {"do": "dismiss", "who": "ada", "waiting": "made-0"},
    {"do": "defeat", "who": "cosima", "stress": 3},
    {"do": "impair", "who": "cosima", "condition": "bruised", "ability": "charm"},
    {"do": "sacrifice", "who": "cosima", "story": "Her cards", "dice": -4},
    {"do": "push_on", "who": "cosima"},
    {"do": "edit", "who": "ada", "set": {"pulp.stress": 3}},
    {"do": "defeat", "who": "ada", "stress": 3},
    {"do": "sacrifice", "who": "ada", "story": "Her boat", "dice": 3},
    {"do": "use_surge", "who": "ada"},
    {"do": "edit", "who": "bram", "set": {"pulp.state": "dying"}},
    {"do": "rule_death", "who": "bram", "dead": True},
]


def _random_call(random, played):
    seat = random.choice(["gm", "gm", "gm", "ada", "bram"])
    if random.random() < 0.1:
        return seat, random.choice(["/log", "/log?who=ada", "/log?before=4", "/log?who=eel", "/log?before=x"]), None
    action = random_action(random, played.table(), seat)
    return seat, "/actions?preview=1" if random.random() < 0.1 else "/actions", action


def _script(seed, played):
    if seed == GAMES:
        yield from (("gm", "/actions", action) for action in RARE)
    else:
        random = Random(seed)
        yield from (_random_call(random, played) for _ in range(CALLS))
    yield "ada", "", None


def _game(app, seed):
    played, calls = Game(app, example()), []
    before = facts(played.table())
    for call in _script(seed, played):
        reply, after = played.call(*call)
        calls.append({"call": call, "reply": reply, "table": difference(before, after)})
        before = after
    return calls


def _undo(gm, database, entry, end):
    with rolled_back(database):
        alone = gm.attempt("undo", entry=entry)
        together = gm.attempt("undo", entry=entry, with_later=True) if "later" in alone.json else alone
        change = difference(end, state_of(gm))
    return {"entry": entry, "status": together.status_code, "later": alone.json.get("later", []), "table": change}


def _campaign(app, database, seed):
    random, played = Random(seed), Game(app, example())
    gm = played.seats["gm"]
    states = [state_of(gm)]
    while len(states) <= ENTRIES:
        seat = random.choice(list(played.seats) + ["gm"] * 2)
        if played.seats[seat].post("/actions", random_action(random, gm.table(), seat)).status_code == 200:
            states.append(state_of(gm))
    return {
        "id": gm.table_id,
        "keys": {name: seat.key for name, seat in played.seats.items()},
        "end": states[-1],
        "log": facts(gm.get("/log").json),
        "steps": [entry["steps"] for entry in gm.get("/log").json["entries"]],
        "undos": [_undo(gm, database, entry, states[-1]) for entry in range(1, ENTRIES + 1)],
        "start": difference(states[-1], states[0]),
    }


def _write(path, value):
    path.write_text(json.dumps(value, separators=(",", ":")).replace('{"call"', '\n{"call"') + "\n")


def record(folder):
    folder.mkdir()  # Never over an earlier recording.
    with tempfile.TemporaryDirectory() as scratch:
        app = create_app(Path(scratch, "games"))
        games = [_game(app, seed) for seed in range(GAMES + 1)]
        _write(folder / "calls.json", {"file": example(), "start": facts(Game(app, example()).table()), "games": games})
        data = Path(scratch, "campaigns")
        app = create_app(data)
        _write(folder / "campaigns.json", [_campaign(app, data / "scarbook.sqlite3", n) for n in range(CAMPAIGNS)])
        backups.by_hand(data, str(folder / "scarbook.sqlite3"))


if __name__ == "__main__":
    record(Path(sys.argv[1]))
