import socket
import sys
from pathlib import Path

import pytest

from tests.server.clients import Stream, award, cookie, eventually, new_table
from tests.server.raw import api, bearer, connect, head
from tests.serving import Server
from webapp.play import seating
from webapp.play.hub import Hub, Notice
from webapp.store.seats import Seat
from webapp.web.live import stream as streams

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


def test_the_gms_screen_hears_of_seats_and_of_who_comes_and_goes(server):
    gm = new_table(server)
    screen = Stream(gm, screen=True)
    player = gm.seat("Player", "ada")
    phone = Stream(player, screen=True)
    assert [screen.next(), screen.next(), screen.next()] == [0, "seats", "presence"]
    phone.close()
    assert screen.next() == "presence"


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
    player, dashboard = gm.seat("Player"), Stream(gm, screen=True)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(head("GET", api(gm, "/events"), bearer(player)))
        assert [dashboard.next(), dashboard.next()] == [0, "presence"]
        for _ in range(150):
            award(gm)
        heard = [dashboard.next() for _ in range(151)]
    heard.remove("presence")
    assert heard == list(range(1, 151))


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


@pytest.fixture
def screen_of(app):
    """A screen's stream inside this process, where a test can reach the seats."""

    def screen_of(seat):
        reply = app.test_client(use_cookies=False).get(f"/t/{seat.table_id}/events", headers=cookie(seat))
        events = iter(reply.response)
        assert next(events) == b'id: 0\ndata: {"revision": 0}\n\n'
        return reply, events

    return screen_of


@pytest.mark.parametrize("unseat", [seating.remove_seat, seating.new_link])
def test_the_stream_of_a_removed_seat_or_a_replaced_link_ends_at_once(app, gm, screen_of, unseat):
    host, player, other = app.extensions["scarbook.host"], gm.seat("Player", "ada"), gm.seat("Other")
    (_, events), (staying, _) = screen_of(player), screen_of(other)
    unseat(host, seating.seat_for(host, gm.key), seating.seat_for(host, player.key).id)
    assert list(events) == [b"event: seats\ndata: {}\n\n", b"event: unseated\ndata: {}\n\n"]
    assert host.hub.connected(gm.table_id) == {seating.seat_for(host, other.key).id}
    staying.close()
    assert host.hub.connected(gm.table_id) == set()


def test_a_quiet_stream_sends_named_heartbeats(gm, screen_of, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.01)
    reply, events = screen_of(gm)
    assert [next(events), next(events)] == [b"event: heartbeat\ndata: {}\n\n"] * 2
    reply.close()
