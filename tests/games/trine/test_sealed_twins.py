"""Two copies of a table differ in one sealed choice, and every other seat gets the same from both, byte for byte."""

import re
import secrets
import shutil
import time
from dataclasses import replace
from functools import partial
from itertools import count

import pytest
from flask.testing import FlaskClient

from tests.playing import named, npc, pc
from tests.tables import ApiSeat
from tests.web.test_twin_tables import MASKED, readable
from tests.web.visitor import Visitor
from webapp import create_app
from webapp.cache import forget_everything

ARMED = {"weapons": [named("axe", deals={"hacking": 2})]}
FILE = {
    "name": "Pass",
    "settings": {"parts": ["trine"], "foes_take_hits": True},
    "characters": [pc("ada", trine=ARMED), pc("bo", trine={}), npc("imp", shown="name", trine=ARMED)],
}
FINAL = ({"aspect": "body", "against": "bo"}, {"attribute": "FIT", "bid": 0})
REPLACED = (
    {"aspect": "mind", "against": "rival"},
    {"attribute": "STR", "bid": 3, "wildcard": True, "extra": 17, "weapon": "axe"},
)


def probes(who, entry):
    """Each of the first few would withdraw the replaced choice, and not the final one."""
    return [
        {"do": "damage", "who": who, "deals": {"body": 3}, "spread": {"STR": 3}},
        {"do": "damage", "who": who, "deals": {"body": 1}},
        {"do": "edit", "who": who, "set": {f"trine.base.{each}": None for each in ("REA", "KNO", "QUI")}},
        {"do": "edit", "who": who, "set": {"trine.wildcards": 0}},
        {"do": "remove", "who": who, "path": "trine.weapons.axe"},
        {"do": "undo", "entry": 1},
        *({"do": "commit", "who": id, "auto": True} for id in (who, "bo", ["ada", "bo", "imp"])),
        *({"do": "commit", "who": id, **cards} for id in (who, "bo") for cards in FINAL),
        *({"do": "edit", "set": {"name": "Pass"}, "was": {path: "body"}} for path in ("hand", f"hand.actors.{who}")),
        *({"do": "undo", "entry": n, "with_later": later} for n in (entry, entry - 1, 2) for later in (False, True)),
        *({"do": do} for do in ("settle", "drop_hand", "end_conflict", "scene")),
    ]


def next_id(numbers, size):
    return f"{next(numbers):0{2 * size}x}"


class Twin:
    def __init__(self, folder, seats, chooser):
        self.folder, self.seats, self.chooser, self.got = folder, seats, chooser, []
        self.restart()

    def restart(self):
        got, self.app = self.got, create_app(self.folder)
        forget_everything()

        class Recording(FlaskClient):
            def open(self, *args, **options):
                reply = super().open(*args, **options)
                got.append(re.sub(MASKED, "", readable(reply)))
                return reply

        self.own = replace(self.seats[self.chooser], client=self.app.test_client())
        self.app.test_client_class = Recording
        self.api = {name: replace(seat, client=self.app.test_client()) for name, seat in self.seats.items()}
        self.api[self.chooser] = self.own
        self.others = [Visitor(self.app, seat) for seat in self.api.values() if seat is not self.own]

    def look(self, entry):
        for other in self.others:
            for screen in ("", "/sheet/ada", "/sheet/imp", "/log"):
                other.address, other.revision = f"http://localhost{other.base}{screen}", str(entry - 1)
                for path in (screen, "/news", "/needs"):
                    other.get(f"{other.base}{path}")
            for path in ("/export.json", "/log.md"):
                other.get(f"{other.base}{path}")
            other.api.get()
            other.api.get("/log")

    def pry(self, who, entry):
        for other in self.others:
            for action in probes(who, entry):
                other.api.post("/actions?preview=1", action)
            other.tap(probes(who, entry)[0], seen="another")
            other.form("commit", who)
            other.api.attempt("undo", entry=2)

    def play(self, who, first_choices):
        rival = "imp" if who == "ada" else "ada"
        for first, final in zip(first_choices, FINAL, strict=True):
            self.api["Bo"].do("commit", who="bo", **final | ({"against": who} if "against" in final else {}))
            first = {name: rival if value == "rival" else value for name, value in first.items()}
            entry = self.own.do("commit", who=who, **first)["entry"]
            self.restart()
            self.look(entry)
            self.pry(who, entry)
            self.others[0].api.get("/print.pdf?summary=1" if who == "ada" else "/print.pdf")
            replacing = self.own.do("commit", who=who, **final)["entry"]
            self.look(replacing)
            self.api["GM"].attempt("undo", entry=entry)
            self.api["GM"].do("undo", entry=self.api["GM"].do("undo", entry=replacing)["entry"])
            self.look(self.api["GM"].do("commit", who=rival, **final)["entry"])
        assert self.own.table()["hand"]["stage"] == "outcome"
        return self.got


@pytest.mark.parametrize(("chooser", "who"), [("Ann", "ada"), ("GM", "imp")])
def test_no_other_seat_can_tell_one_sealed_choice_from_another(tmp_path, monkeypatch, chooser, who):
    gm = ApiSeat.at_new_table(create_app(tmp_path / "start").test_client(), FILE)
    seats = {"GM": gm, "Ann": gm.seat("Ann", "ada"), "Bo": gm.seat("Bo", "bo")}
    gm.do("edit", who=who, set={"trine.base.STR": 4, "trine.wildcards": 2})
    gm.do("hand", who=["ada", "bo", "imp"])
    now, twins = time.time(), []
    monkeypatch.setattr(time, "time", lambda: now)
    for name, first_choices in (("same", FINAL), ("other", REPLACED)):
        monkeypatch.setattr(secrets, "token_hex", partial(next_id, count()))
        twins.append(
            Twin(shutil.copytree(tmp_path / "start", tmp_path / name), seats, chooser).play(who, first_choices)
        )
    assert len(twins[0]) > 300
    for first, second in zip(*twins, strict=True):
        assert first == second, first.partition("\n")[0]
