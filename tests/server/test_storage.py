"""What holds on both databases, seen from inside one process."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import func, select, text

from tests.pictures import fetched, plain, put
from tests.server.clients import award, eventually, experience, new_table
from tests.tables import ApiSeat, example, game
from webapp import create_app
from webapp.games import BOOK
from webapp.play import seating, tables
from webapp.play.hub import Notice
from webapp.store import models
from webapp.store import tables as stored_tables
from webapp.store.errors import Unusable


def host_of(app):
    return app.extensions["scarbook.host"]


@pytest.fixture
def open_app(new_database, tmp_path):
    """Each call is a restart on the same database."""
    database, opened = new_database(), []

    def open_app():
        opened.append(create_app(tmp_path, database))
        return opened[-1]

    yield open_app
    for app in opened:
        host_of(app).close()


@pytest.fixture
def app(open_app):
    return open_app()


def test_the_migrations_build_what_the_models_say(app):
    with host_of(app).database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), models.metadata) == []


def test_a_restart_keeps_the_table_the_log_the_secret_key_and_the_idempotency_keys(app, open_app):
    gm = ApiSeat.at_new_table(app.test_client(), example())
    first = award(gm, "once").json
    restarted = open_app()
    again = replace(gm, client=restarted.test_client())
    assert award(again, "once").json == first
    assert (again.table(), again.get("/log").json) == (gm.table(), gm.get("/log").json)
    assert again.table()["revision"] == 1
    assert restarted.secret_key == app.secret_key


def test_undo_works_from_what_was_stored(app):
    gm = ApiSeat.at_new_table(app.test_client(), example())
    before = game(gm.table())
    first = gm.do("harm", who="ada", level="high", auto=True)["entry"]
    second = gm.do("delete", who="bram")["entry"]
    gm.do("undo", entry=second)
    gm.do("undo", entry=first)
    assert game(gm.table()) == before
    assert [entry["undone"] for entry in gm.get("/log?who=ada").json["entries"]] == [False, True]


@pytest.mark.parametrize("name", ["Zoë 龍 🐉", "'); DROP TABLE seats; --", "100% %s :name \\", "a\x00b", "\ud800"])
def test_any_text_is_stored_or_refused_in_words(app, name):
    gm = new_table(app.test_client())
    replies = [
        gm.client.post("/api/tables", json={"name": name}),
        gm.post("/seats", {"name": name}),
        gm.attempt("aspect", name=name),
    ]
    assert [reply.status_code for reply in replies] in ([201, 201, 200], [422, 422, 422])
    if name.isprintable():
        assert gm.table()["aspects"][0]["name"] == name


def test_numbers_too_big_for_a_column_are_no_fault(app):
    gm = new_table(app.test_client())
    assert gm.get("/log?before=999999999999").status_code == 200
    assert gm.attempt("undo", entry=2**31 - 1).status_code == 422
    assert gm.attempt("undo", entry=2**63).status_code == 422


def test_a_reader_sees_one_moment_while_others_write(app):
    gm = new_table(app.test_client())
    with host_of(app).database.reading() as connection:
        before = stored_tables.load(connection, BOOK, gm.table_id)
        award(gm)
        assert stored_tables.load(connection, BOOK, gm.table_id) == before
    assert experience(gm) == [1, 1]


def test_a_change_that_fails_saves_nothing_and_announces_nothing(app):
    gm, host = new_table(app.test_client()), host_of(app)
    listener = host.hub.listen(seating.seat_for(host, gm.key))
    with pytest.raises(ZeroDivisionError), host.changing() as (connection, notices):
        stored_tables.close(connection, gm.table_id)
        notices.append(Notice(gm.table_id, "unseated"))
        raise ZeroDivisionError
    assert experience(gm) == [0, 0]
    assert listener.notices.empty()


def test_deleting_a_table_leaves_none_of_its_rows(app):
    gm, host = new_table(app.test_client()), host_of(app)
    gm.seat("Player", "ada")
    award(gm)
    tables.delete(host, seating.seat_for(host, gm.key))
    owned = (models.tables, models.characters, models.entries, models.seats, models.keys)
    with host.database.reading() as connection:
        assert [connection.scalar(select(func.count()).select_from(each)) for each in owned] == [0, 0, 0, 0, 0]


def test_a_later_version_is_refused(app, open_app):
    with host_of(app).database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Unusable, match="is from a later version of Scarbook"):
        open_app()


def test_another_programs_sqlite_database_is_refused_untouched(tmp_path):
    path = tmp_path / "scarbook.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name TEXT)")
    before = path.read_bytes()
    with pytest.raises(Unusable, match="is not a Scarbook database"):
        create_app(tmp_path)
    assert path.read_bytes() == before


def test_the_data_folder_may_have_any_name(tmp_path):
    folder = tmp_path / "Zoë's 100% #1 campaign"
    assert award(new_table(create_app(folder).test_client())).status_code == 200
    eventually(lambda: len(list(folder.glob("backups/*-daily.sqlite3"))) == 1)
    assert list(tmp_path.iterdir()) == [folder]


def test_a_portrait_is_still_there_after_a_restart(open_app):
    gm = ApiSeat.at_new_table(open_app().test_client(), example())
    for who in ("ada", "bram"):
        assert put(gm, who, plain("red")).status_code == 200
    picture = fetched(gm, "ada").data
    assert picture.startswith(b"\xff\xd8")
    assert fetched(replace(gm, client=open_app().test_client()), "bram").data == picture
