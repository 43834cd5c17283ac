"""Whatever one client sends, the real server goes on answering the others."""

import json
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import pytest

from tests.server.clients import Stream, award, cookie, eventually, experience, new_table
from tests.server.raw import api, bearer, connect, head, in_tiny_chunks, post, reply_on
from tests.serving import Server
from tests.tables import ApiSeat

# A rest that computes, with no call that would let another request run, until a file appears.
_PROGRAM = """
from gevent import monkey; monkey.patch_all()
import pathlib, sys
from webapp.cli import commands, connection, server
from webapp.play import perform
server.CONNECTIONS_BYTES, server.SPOOLED_BYTES = (2**20, 2**20), (6 * 2**20, 3 * 2**20)
connection.LINGER_SECONDS = 60
folder, resolve = pathlib.Path(sys.argv[sys.argv.index("--data") + 1]), perform.resolve

def slowly(table, action, context):
    if action.do == "rest":
        (folder / f"begun {table.name}").touch()
        while not (folder / "finish").exists():
            pass
    return resolve(table, action, context)

perform.resolve = slowly
commands.scarbook()
"""


class Cramped(Server):
    program = (sys.executable, "-c", _PROGRAM)


@pytest.fixture(scope="module")
def cramped(tmp_path_factory):
    running = Cramped(tmp_path_factory.mktemp("cramped"))
    yield running
    running.kill()


@pytest.fixture
def pool(cramped):
    """Rests that are sent through it compute until the test ends or lets them finish."""
    for path in (*cramped.data.glob("begun *"), *cramped.data.glob("finish")):
        path.unlink()
    with ThreadPoolExecutor(4) as threads:
        yield threads
        (cramped.data / "finish").touch()


def begun(server):
    return sorted(path.name.removeprefix("begun ") for path in server.data.glob("begun *"))


def named_table(server, name, notes=""):
    table = {"name": name, "characters": [{"name": f"Hero {n}", "notes": notes} for n in range(60)]}
    return ApiSeat.at_new_table(server, table)


def is_closed(connection):
    with suppress(ConnectionError):
        return connection.recv(1) == b""
    return True


def test_other_tables_read_and_write_while_an_action_computes_without_end(cramped, pool):
    busy, other = named_table(cramped, "Busy"), new_table(cramped)
    resting = pool.submit(busy.do, "rest")
    eventually(lambda: begun(cramped))
    assert (award(other).status_code, experience(other), busy.table()["revision"]) == (200, [1, 1], 0)
    with closing(sqlite3.connect(cramped.data / "scarbook.sqlite3", timeout=0)) as database:
        database.execute("BEGIN IMMEDIATE")
    assert not resting.done()
    (cramped.data / "finish").touch()
    assert resting.result()["entry"] == 1


def test_so_they_do_on_a_system_with_no_interval_timer(tmp_path):
    class LikeWindows(Server):
        program = (sys.executable, "-c", f"import signal; del signal.setitimer{_PROGRAM}")

    server = LikeWindows(tmp_path)
    try:
        busy = new_table(server)
        with connect(server, post(api(busy, "/actions"), {"do": "rest"}, bearer(busy))):
            eventually(lambda: begun(server))
            assert award(new_table(server)).status_code == 200
    finally:
        server.kill()


def test_only_two_large_tables_are_worked_on_at_once_and_a_small_one_does_not_wait_for_them(cramped, pool):
    large, small = [named_table(cramped, name, "x" * 20_000) for name in "ABC"], new_table(cramped)
    resting = [pool.submit(gm.do, "rest") for gm in large]
    eventually(lambda: len(begun(cramped)) >= 2)
    assert [award(small).status_code for _ in range(10)] == [200] * 10
    assert len(begun(cramped)) == 2
    (cramped.data / "finish").touch()
    assert [each.result()["entry"] for each in resting] == [1, 1, 1]


def test_an_action_that_is_overtaken_while_it_is_worked_out_is_worked_out_again(cramped, pool):
    gm = named_table(cramped, "Busy")
    resting = pool.submit(gm.do, "rest")
    eventually(lambda: begun(cramped))
    with closing(sqlite3.connect(cramped.data / "scarbook.sqlite3")) as database, database:
        database.execute("UPDATE tables SET revision = 7 WHERE id = ?", [gm.table_id])
    (cramped.data / "finish").touch()
    assert resting.result()["entry"] == 8


def test_requests_written_at_once_are_answered_in_order(server):
    gm = new_table(server)
    request = post(api(gm, "/actions"), {"do": "award", "who": ["ada"], "xp": 1}, bearer(gm))
    with connect(server, request * 20 + head("GET", "/healthz", {"Connection": "close"})) as connection:
        lines = connection.makefile("rb").readlines()
    assert [json.loads(line)["entry"] for line in lines if line.startswith(b'{"entry"')] == list(range(1, 21))


def test_a_body_in_one_byte_chunks_is_read_whole(server):
    start = head("POST", "/api/tables", {"Transfer-Encoding": "chunked"})
    with connect(server, start + in_tiny_chunks(b'{"name": "Crumbs"}'.rjust(70_000))) as connection:
        assert reply_on(connection).status == 201


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Cookie": "x" * 32_000}, 200),
        ({"Cookie": "x" * 33_000}, 431),
        ({f"X-{n}": "x" for n in range(98)}, 200),
        ({f"X-{n}": "x" for n in range(99)}, 431),
    ],
)
def test_a_request_has_at_most_99_headers_of_32_kb(server, headers, status):
    with connect(server, head("GET", "/healthz", headers)) as connection:
        assert reply_on(connection).status == status


@pytest.mark.parametrize(
    ("sending", "count"),
    [
        (b"", 150),
        (head("GET", "/", {"Cookie": "x" * 30_000})[:-2], 20),
        (head("POST", "/api/tables", {"Transfer-Encoding": "chunked"}) + b"FFFFF\r\n" + b" " * 1_000_000, 5),
    ],
    ids=["idle", "unfinished headers", "unfinished uploads"],
)
def test_a_visitor_who_holds_too_much_loses_their_oldest_connection_and_a_table_keeps_its_own(cramped, sending, count):
    gm = new_table(cramped)
    gm.get()
    with ExitStack() as stack:
        stream = stack.enter_context(closing(Stream(gm)))
        assert stream.next() == 0
        oldest = stack.enter_context(connect(cramped, sending))
        gm.get()
        for _ in range(count):
            stack.enter_context(connect(cramped, sending))
            if sending:
                gm.get()  # By its reply, the server has read what came before.
        assert is_closed(oldest)
        assert (award(gm).status_code, stream.next()) == (200, 1)


def test_a_table_loses_its_idle_connections_before_its_stream(cramped):
    gm = new_table(cramped)
    gm.get()
    with closing(Stream(gm)) as stream, ExitStack() as stack:
        idle = []
        for revision in range(8):
            assert (stream.next(), award(gm).status_code) == (revision, 200)
            for _ in range(10):
                idle.append(stack.enter_context(connect(cramped, head("GET", f"/t/{gm.table_id}/no", cookie(gm)))))
                reply_on(idle[-1])
        assert (stream.next(), award(gm).status_code, stream.next(), is_closed(idle[0])) == (8, 200, 9, True)


def test_a_resting_connection_weighs_little_and_is_answered_when_it_speaks_again(tmp_path):
    class Hasty(Server):
        program = (sys.executable, "-c", _PROGRAM.replace("LINGER_SECONDS = 60", "LINGER_SECONDS = 0.0001"))

    with Hasty(tmp_path) as server, ExitStack() as stack:
        gm = new_table(server)
        # With a greenlet each, only 64 would fit.
        resting = [stack.enter_context(connect(server)) for _ in range(80)]
        for _ in range(2):
            for connection in resting:
                connection.sendall(post(api(gm, "/actions"), {"do": "roll"}, bearer(gm)))
                assert reply_on(connection).status == 200
        assert gm.get().json["revision"] == 160


def test_an_upload_past_its_senders_share_is_refused_and_the_earlier_one_and_a_tables_go_on(cramped):
    gm, file = new_table(cramped), b'{"name": "Late"}'.rjust(2_000_000)
    upload = post("/api/tables", file)
    gm.get()
    with connect(cramped, upload[:-1]) as first:
        gm.get()
        refused = cramped.request("POST", "/api/tables", file)
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "10")
        assert cramped.request("POST", api(gm, "/actions"), file, bearer(gm)).status_code == 413
        first.sendall(upload[-1:])
        assert reply_on(first).status == 201


def test_a_reply_that_is_never_read_does_not_hold_up_its_own_table(server):
    gm = named_table(server, "Wordy", "é" * 12_000)
    with connect(server, head("GET", api(gm), bearer(gm))) as unread:
        assert unread.recv(12) == b"HTTP/1.1 200"
        assert len(gm.table()["characters"]) == 60
