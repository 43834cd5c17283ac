"""A log as the first release stored it, on both databases."""

import json

import pytest
from alembic import command
from sqlalchemy import JSON, column, create_engine, insert, make_url, table

from tests.tables import ApiSeat
from tests.web.visitor import Visitor, parsed, words
from webapp import create_app
from webapp.store import schema, seats

ADA = {"id": "ada", "name": "Vampire Lord", "pulp": {"xp": 2}}
FOE = {"id": "foe", "name": "Stranger", "kind": "npc", "shown": "everything"}
GONE = {"id": "rat", "name": "Rat", "kind": "npc", "shown": "name"}
XP = ["characters", "ada", "pulp", "xp"]
LOG = [
    (["Vampire Lord feeds.", "", ["foe"], [], False, "Vampire Lord"], [], None),
    (["Vampire Lord eyes Ada.", "", ["ada", "foe"], [], False, "Vampire Lord"], [], None),
    (["Stranger waits.", "", ["foe"], [], False, "Stranger"], [], None),
    (["Ada gains 1.", "", ["ada"], [], False], [{"path": XP, "before": 0, "after": 1}], None),
    (["Undone: Ada gains 1.", "G7", ["ada"], [], False], [{"path": XP, "before": 1, "after": 0}], [4]),
    (["Ada gains 2.", "", ["ada"], [], False], [{"path": XP, "before": 0, "after": 2}], None),
    (["Rat is removed.", "", [], ["rat"], False], [{"path": ["characters", "rat"], "before": GONE, "index": 0}], None),
]


def add(connection, name, **values):
    columns = [
        column(key, JSON(none_as_null=True) if key in ("steps", "changes", "undoes") else None) for key in values
    ]
    connection.execute(insert(table(name, *columns)).values(values))


def store_as_released(connection):
    config = schema._config()
    config.attributes["connection"] = connection
    command.upgrade(config, "0001")
    add(connection, "tables", id="t", revision=len(LOG), document='{"name": "Old"}', roster="ada foe", invitation="i")
    for who in (ADA, FOE):
        add(connection, "characters", table_id="t", id=who["id"], document=json.dumps(who), shown="everything")
    add(connection, "characters", table_id="t", id="rat", shown="name")
    for number, (step, changes, undoes) in enumerate(LOG, 1):
        author = {"at": 0.0, "seat_id": "s", "seat_name": "GM", "action": "edit", "mentions": "", "acted_for": ""}
        add(connection, "entries", table_id="t", number=number, steps=[step], changes=changes, undoes=undoes, **author)
    return seats.new_key(connection, seats.add(connection, "t", "GM", is_gm=True).id)


@pytest.fixture
def app(tmp_path, new_database):
    url = new_database()
    engine = create_engine(
        make_url(url).set(drivername="postgresql+psycopg") if url else f"sqlite:///{tmp_path / 'scarbook.sqlite3'}"
    )
    with engine.begin() as connection:
        key = store_as_released(connection)
    engine.dispose()
    app = create_app(tmp_path, url)
    app.config["GM_KEY"] = key
    yield app
    app.extensions["scarbook.host"].close()


@pytest.fixture
def gm(app):
    return ApiSeat(app.test_client(), "t", app.config["GM_KEY"], "")


def marks(seat, query=""):
    return {line["entry"]: line["undone"] for line in seat.get(f"/log{query}").json["entries"]}


def test_it_keeps_a_foes_secret_past_from_a_hero_who_has_taken_that_name(gm):
    pat = gm.seat("Pat", "ada")
    assert list(marks(pat)) == [7, 6, 5, 4, 3]
    assert list(marks(pat, "?who=foe")) == [3]


def test_its_entries_are_marked_filtered_undone_and_redone(app, gm):
    assert marks(gm, "?who=ada") == {6: False, 5: False, 4: True, 2: False}
    screen = Visitor(app, gm.seat("Pat"))
    assert "Rat (deleted)" in words(parsed(screen.get(f"{screen.base}/log")).body)
    assert gm.attempt("undo", entry=5).json["later"] == [6]
    gm.do("undo", entry=5, with_later=True)
    gm.do("edit", who="ada", set={"notes": "Long. " * 500})
    for entry in (7, 9):
        gm.do("undo", entry=entry)
    assert [who["id"] for who in gm.table()["characters"]] == ["rat", "ada", "foe"]
    assert (gm.sheet("ada")["pulp"]["xp"], gm.sheet("ada")["notes"]) == (1, "")
