"""Nothing that was acknowledged is lost, and service comes back without a restart."""

import random
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException

import psycopg
import pytest
from sqlalchemy import event

from tests.server.clients import PATIENCE, award, cookie, experience, new_table
from tests.server.cluster import sql
from tests.tables import example
from webapp import create_app


def play_until_killed(gm, name, replies, acknowledged):
    """Returns the key of the action that was left in doubt."""
    for key in (f"{name}-{n}" for n in range(10_000)):
        try:
            reply = award(gm, key)
        except (OSError, HTTPException):
            return key
        assert reply.status_code == 200, reply.text
        replies[key] = reply.json
        acknowledged.release()
    raise AssertionError("The server was never killed.")


def test_killed_again_and_again_in_mid_play_it_loses_nothing_and_applies_nothing_twice(start, new_database):
    server, chance = start(database=new_database()), random.Random(1)
    gm, replies = new_table(server), {}
    for life in range(3):
        acknowledged = threading.Semaphore(0)
        with ThreadPoolExecutor(3) as pool:
            players = [pool.submit(play_until_killed, gm, f"{life}-{n}", replies, acknowledged) for n in range(3)]
            played = [acknowledged.acquire(timeout=PATIENCE) for _ in range(chance.randint(1, 12))]
            server.kill()
        in_doubt = [player.result() for player in players]
        assert all(played)
        server.start()
        revision = gm.table()["revision"]
        assert len(replies) <= revision <= len(replies) + 3
        assert experience(gm) == [revision, revision]
        replies |= {key: award(gm, key).json for key in in_doubt}
    assert {key: award(gm, key).json for key in replies} == replies
    assert sorted(reply["entry"] for reply in replies.values()) == list(range(1, len(replies) + 1))
    assert experience(gm) == [len(replies), len(replies)]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit the files of a running process")
def test_a_disk_that_takes_no_more_gives_507_and_play_resumes_when_there_is_room(start):
    import resource

    server = start(log=subprocess.DEVNULL)  # The limit would fall on a log file too.
    gm = new_table(server)
    award(gm)
    _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    size = (server.data / "scarbook.sqlite3-wal").stat().st_size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + 5000, most))

    refused = award(gm, "again")
    assert (refused.status_code, refused.headers["Content-Type"]) == (507, "application/problem+json")
    assert "disk is full" in refused.json["detail"]
    assert experience(gm) == [1, 1]

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
    assert award(gm, "again").json["entry"] == 2
    server.kill()
    server.start()
    assert experience(gm) == [2, 2]


def test_sqlites_own_report_of_a_full_disk_gives_507(tmp_path):
    app = create_app(tmp_path)
    engine = app.extensions["scarbook.host"].database.engine

    def no_more_pages(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(engine, "checkout", no_more_pages)
    assert app.test_client().post("/api/tables", json=example()).status_code == 507


def lock_everything(server, database):
    if database:
        connection = psycopg.connect(database)
        connection.execute("SELECT * FROM tables FOR UPDATE")
    else:
        connection = sqlite3.connect(server.data / "scarbook.sqlite3", isolation_level=None)
        connection.execute("BEGIN IMMEDIATE")
    return closing(connection)


def test_a_locked_database_gives_503_while_reading_goes_on_and_a_short_lock_is_waited_out(start, new_database):
    database = new_database()
    server = start(database=database)
    gm = new_table(server)
    with ThreadPoolExecutor(4) as pool:
        with lock_everything(server, database):
            waiting = [pool.submit(award, gm) for _ in range(3)]
            assert [experience(gm) for _ in range(5)] == [[0, 0]] * 5
            assert not any(each.done() for each in waiting)
            refused = [each.result() for each in waiting]
            patient = pool.submit(award, gm)
            assert experience(gm) == [0, 0]
        assert patient.result().status_code == 200
    assert {(reply.status_code, reply.headers["Retry-After"]) for reply in refused} == {(503, "2")}
    assert "The database is locked" in refused[0].json["detail"]
    assert experience(gm) == [1, 1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be moved")
def test_nothing_is_acknowledged_while_the_database_file_is_gone(tmp_path):
    gm = new_table(create_app(tmp_path / "data").test_client())
    award(gm)
    (tmp_path / "data").rename(tmp_path / "elsewhere")
    refused = award(gm)
    assert (refused.status_code, "is missing" in refused.json["detail"]) == (503, True)
    (tmp_path / "elsewhere").rename(tmp_path / "data")
    assert award(gm).json["entry"] == 2


def test_while_postgresql_is_down_requests_get_503_and_then_all_is_as_it_was(start, cluster):
    server = start(database=cluster.new_database())
    gm = new_table(server)
    award(gm)
    cluster.stop()
    try:
        replies = [
            award(gm, "again"),
            gm.get(),
            server.get("/healthz"),
            server.get(f"/t/{gm.table_id}/log", cookie(gm)),
        ]
    finally:
        cluster.start()
    assert [reply.status_code for reply in replies] == [503, 503, 503, 503]
    assert "The connection to the database was lost." in replies[3].text
    assert replies[0].json["detail"] == "The connection to the database was lost. Try again in a moment."
    assert award(gm, "again").json["entry"] == 2
    assert server.get("/healthz").status_code == 200


def test_a_connection_lost_in_the_middle_of_an_action_applies_none_of_it(start, cluster):
    database = cluster.new_database()
    gm = new_table(start(database=database))
    cut = "BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); PERFORM pg_sleep(5); RETURN NEW; END"
    sql(database, f"CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS '{cut}'")
    sql(database, "CREATE TRIGGER cut BEFORE INSERT ON entries FOR EACH ROW EXECUTE FUNCTION cut()")
    assert award(gm, "again").status_code == 503
    assert experience(gm) == [0, 0]
    sql(database, "DROP TRIGGER cut ON entries")
    assert award(gm, "again").json["entry"] == 1
