"""Undo and the log read what the job needs, however long the log is."""

from contextlib import contextmanager
from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import event, func, select, update

from tests.tables import ApiSeat, example, game
from tests.web.visitor import Visitor
from webapp import create_app
from webapp.play import log
from webapp.play.undo import search
from webapp.store import entries, models

LENGTH = 1500


def database(app):
    return app.extensions["scarbook.host"].database


def repeat_latest(app, gm, times):
    """The latest entry again and again, which is sound if doing so leaves the table as it is."""
    revision = gm.table()["revision"]
    with database(app).writing() as connection:
        latest = entries.numbered(connection, gm.table_id, revision)
        for number in range(revision + 1, revision + times + 1):
            entries.write(connection, entries.prepared(connection, gm.table_id, replace(latest, number=number), None))
        connection.execute(update(models.tables).filter_by(id=gm.table_id).values(revision=revision + times))


@pytest.fixture(scope="module")
def own_app(tmp_path_factory):
    return create_app(tmp_path_factory.mktemp("long"))


@pytest.fixture(scope="module")
def long(own_app):
    """Two entries about heroes and a damage type, gear of that type, and then very many about a hidden foe."""
    gm = ApiSeat.at_new_table(own_app.test_client(), example())
    gm.do("award", who="bram", xp=1)
    gm.do("add", to="settings.damage_types", item={"name": "rust"})
    gm.do("edit", who="eel", set={"trine.weapons": [{"name": "Nail", "deals": {"rust": 1}}]})
    gm.do("edit", who="eel", set={"notes": "Hungry"})
    repeat_latest(own_app, gm, LENGTH)
    return gm


@contextmanager
def rows_read(app):
    """Counts the rows that SQLite hands over."""
    rows = []

    def count(_connection, cursor, *_):
        cursor.row_factory = lambda _cursor, row: rows.append(1) or row

    event.listen(database(app).engine, "before_cursor_execute", count)
    yield rows
    event.remove(database(app).engine, "before_cursor_execute", count)


def test_undoing_the_first_entry_does_not_read_the_others(own_app, long):
    with rows_read(own_app) as rows:
        assert long.post("/actions?preview=1", {"do": "undo", "entry": 1}).status_code == 200
    assert 0 < len(rows) < 50


def test_finding_the_gear_of_a_damage_type_does_not_read_the_rest_of_its_owners_past(own_app, long):
    with rows_read(own_app) as rows:
        assert long.attempt("undo", entry=2).json["later"] == [3]
    assert len(rows) < 400


@pytest.mark.parametrize(("query", "found"), [("", [2, 1]), ("?who=bram", [1])])
def test_a_players_page_does_not_read_what_is_hidden_from_them(own_app, long, query, found):
    pat = long.seat("Pat")
    with rows_read(own_app) as rows:
        assert [line["entry"] for line in pat.get(f"/log{query}").json["entries"]] == found
    assert len(rows) < 150


def test_one_undo_takes_no_more_than_its_limit_and_says_what_to_do(long):
    reply = long.attempt("undo", entry=4, with_later=True)
    assert (reply.status_code, "Undo the newer entries first" in reply.json["detail"]) == (409, True)
    last = long.table()["revision"] - search.MOST_TOGETHER
    assert len(long.attempt("undo", entry=last).json["later"]) == 1000


def test_the_saved_log_is_whole_and_comes_in_pieces(own_app, long):
    screen = Visitor(own_app, long)
    pieces = list(screen.get(f"{screen.base}/log.md").response)
    numbers = [int(line.split()[2][:-1]) for line in b"".join(pieces).splitlines() if line.startswith(b"- ")]
    assert numbers == list(range(1, LENGTH + 5))
    assert max(map(len, pieces)) < 20_000


def test_a_page_of_very_long_entries_ends_early(gm, monkeypatch):
    monkeypatch.setattr(log, "MOST_STEPS", 6)
    for _ in range(3):
        gm.do("award", who=["ada", "bram", "cosima"], xp=1)
    assert [line["entry"] for line in gm.get("/log").json["entries"]] == [3, 2]


def test_a_large_sheet_that_is_deleted_and_brought_back_again_and_again_is_stored_once(app, gm):
    random = Random(1)
    tracks = [{"id": f"m{n}", "name": "Tome", "text": random.randbytes(5000).hex()} for n in range(10)]
    gm.do("add_character", character={"id": "big", "name": "Big", "merits": {"tracks": tracks}})
    for merit in tracks:
        gm.do("mark", who="big", merit=merit["id"], by=1)
        before = game(gm.table())
        gm.do("undo", entry=gm.do("delete", who="big")["entry"])
        assert game(gm.table()) == before
    with database(app).reading() as connection:
        stored = (
            connection.scalar(select(func.sum(func.length(column))).filter_by(table_id=gm.table_id))
            for column in (models.entries.c.changes, models.bulk.c.text)
        )
        assert sum(stored) < 130_000
