"""Three campaigns as the first release stored them, with what it made of undoing each entry. Never make them again."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.promises.facts import applied, broken, facts
from tests.tables import ApiSeat, game
from webapp import create_app

FIXTURES = Path(__file__).parents[1] / "fixtures" / "release-1.0"
CAMPAIGNS = json.loads((FIXTURES / "campaigns.json").read_bytes())


@pytest.fixture(params=range(len(CAMPAIGNS)))
def known(request):
    return CAMPAIGNS[request.param]


@pytest.fixture
def database(tmp_path):
    return shutil.copyfile(FIXTURES / "scarbook.sqlite3", tmp_path / "scarbook.sqlite3")


@pytest.fixture
def gm(opened, known):
    return ApiSeat(opened(FIXTURES / "scarbook.sqlite3").test_client(), known["id"], known["keys"]["gm"], "")


@contextmanager
def rolled_back(database):
    """Whatever is done to this SQLite file within the block is taken back, log and all."""
    with closing(sqlite3.connect(database)) as live, closing(sqlite3.connect(":memory:")) as copy:
        live.backup(copy)
        yield
        copy.backup(live)


def assert_changed(gm, known, change, why=""):
    assert broken(applied(known["end"], change), facts(game(gm.table())), change["gone"]) == {}, why


def test_the_table_and_its_log_are_whole(gm, known):
    log = gm.get("/log").json
    assert broken(known["end"], facts(game(gm.table()))) == {}
    assert broken(known["log"], facts(log)) == {}
    assert [entry["steps"] for entry in log["entries"]] == known["steps"]


def test_each_entry_undoes_out_of_order_and_takes_no_more_with_it_than_it_did(known, database):
    gm = ApiSeat(create_app(database.parent).test_client(), known["id"], known["keys"]["gm"], "")
    for was in (each for each in known["undos"] if each["status"] == 200):
        with rolled_back(database):
            later = gm.post("/actions?preview=1", {"do": "undo", "entry": was["entry"]}).json.get("later", [])
            assert len(later) <= len(was["later"]), was["entry"]
            gm.do("undo", entry=was["entry"], with_later=bool(later))
            if later == was["later"]:
                assert_changed(gm, known, was["table"], was["entry"])


def test_undoing_every_entry_from_the_newest_leads_back_to_the_start(gm, known):
    for entry in range(len(known["undos"]), 0, -1):
        gm.do("undo", entry=entry)
    assert_changed(gm, known, known["start"])
