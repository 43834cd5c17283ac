import socket
import sys
from pathlib import Path

import pytest

from tests.server.clients import Stream, award, eventually, new_table
from tests.server.raw import api, bearer, connect, head
from tests.serving import Server
from webapp.play.hub import Hub, Notice
from webapp.store.seats import Seat

PLAYER, GM = Seat("p", "t", "Player", False, ()), Seat("g", "t", "GM", True, ())


def test_the_api_sends_the_revision_on_connecting_and_then_once_for_each_change(server):
    gm, elsewhere = new_table(server), new_table(server)
    award(gm)
    stream = Stream(gm.seat("Player", "ada"))
    assert stream.reply.headers.get_content_type() == "text/event-stream"
    assert stream.next() == 1
    for _ in range(5):
        award(elsewhere)
    gm.seat("Another")
    gm.post("/actions?preview=1", {"do": "rest"})
    assert gm.attempt("award", who="nobody", xp=1).status_code == 422
    award(gm, "once")
    award(gm, "once")
    award(gm)
    assert [stream.next(), stream.next()] == [2, 3]


def test_a_stream_needs_a_key_to_its_own_table(server):
    gm = new_table(server)
    gm.key = new_table(server).key
    assert Stream(gm).reply.status == 401


def test_a_closed_stream_frees_its_place_without_waiting_for_a_heartbeat(server):
    gm = new_table(server)
    for _ in range(100):
        stream = Stream(gm)
        assert (stream.reply.status, stream.next()) == (200, 0)
        stream.close()


def test_a_seat_can_have_32_streams_and_the_33rd_is_told_the_limit(server):
    gm = new_table(server)
    held = [Stream(gm) for _ in range(32)]
    refused = gm.get("/events")
    assert (refused.status_code, refused.json["detail"]) == (429, "A seat can have at most 32 streams open.")
    assert Stream(gm.seat("Player")).next() == 0
    award(gm)
    assert {(stream.next(), stream.next()) for stream in held} == {(0, 1)}


@pytest.mark.skipif(sys.platform != "linux", reason="Counts open files in /proc")
def test_streams_hold_no_database_connection_and_leave_no_file_open(start):
    server = start()
    gm = new_table(server)
    seats = [gm.seat(f"Player {n}") for n in range(3)]

    def open_files():
        return len(list(Path(f"/proc/{server.process.pid}/fd").iterdir()))

    before = open_files()
    held = [Stream(seat) for seat in seats for _ in range(20)]
    assert before < open_files() <= before + 60
    for stream in held:
        stream.close()
    eventually(lambda: open_files() <= before)


def test_a_client_that_sends_half_a_request_holds_up_nobody(server):
    gm = new_table(server)
    with connect(server, head("POST", api(gm, "/actions"), bearer(gm) | {"Content-Length": 100}) + b'{"do": "rest"}'):
        assert award(gm).json["entry"] == 1
    assert award(gm).json["entry"] == 2


class Impatient(Server):
    """Gives up on a client after 1 second and not 20."""

    program = (
        sys.executable,
        "-c",
        "from gevent import monkey; monkey.patch_all()\n"
        "from webapp.cli import commands, server; server.UNACKNOWLEDGED_SECONDS = 1; commands.scarbook()",
    )


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="Elsewhere the system's own timeout applies")
def test_a_client_that_stops_reading_holds_up_nobody_and_is_dropped(tmp_path, request):
    server = Impatient(tmp_path)
    request.addfinalizer(server.stop)
    gm = new_table(server)
    player, dashboard = gm.seat("Player", "ada"), Stream(gm, screen=True)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(head("GET", api(gm, "/events"), bearer(player)))
        dashboard.until(">Player</bdi></span>")
        heard = ""
        for entry in range(1, 151):
            award(gm)
            while dashboard.next() < entry:
                heard += dashboard.html
            heard += dashboard.html
        assert ">Player</bdi>, away" in heard or dashboard.until(">Player</bdi>, away") == 150


def test_a_listener_that_falls_1000_behind_is_dropped_and_the_others_are_not():
    hub = Hub()
    slow, quick = hub.listen(PLAYER), hub.listen(GM)
    heard = []
    for revision in range(1, 1101):
        hub.announce(Notice("t", "change", revision))
        while not quick.notices.empty():
            heard.append(quick.notices.get())
    assert hub.listeners() == [quick]
    assert slow.notices.qsize() == 1002
    assert [notice.revision for notice in heard if notice.kind == "change"] == list(range(1, 1101))
