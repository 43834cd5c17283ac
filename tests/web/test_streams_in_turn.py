"""What may happen between a stream's hearing of a change and its sending it."""

from contextlib import nullcontext

import pytest

from tests.tables import ApiSeat
from tests.web.open_screen import OpenScreen
from tests.web.visitor import Visitor
from webapp.play import seating, stand_in
from webapp.play.hub import Notice
from webapp.play.moments import moment_since
from webapp.web.live import pushing, stream

MARK = {"do": "mark", "who": "ada", "merit": "otter", "by": 1}


@pytest.fixture
def ann(app, gm):
    return Visitor(app, gm.seat("Ann", "ada"))


@pytest.fixture
def meanwhile(ann):
    """What is put in it happens while Ann's stream next waits for its turn."""
    due = []

    def in_turn():
        while due:
            due.pop(0)()
        return nullcontext()

    ann.client.environ_base[pushing.IN_TURN] = in_turn
    return due


def test_a_seat_that_is_removed_meanwhile_is_not_sent_what_follows(host, gm, ann, meanwhile):
    screen, seats = OpenScreen(ann, ""), [seating.seat_for(host, each.key) for each in (gm, ann.api)]
    gm.do(**MARK)
    meanwhile += [lambda: seating.remove_seat(host, seats[0], seats[1].id), lambda: gm.do(**MARK)]
    assert screen.take() == "unseated"


def test_changes_that_come_meanwhile_make_one_update(gm, ann, meanwhile, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.01)
    screen = OpenScreen(ann, "")
    gm.do(**MARK)
    meanwhile.append(lambda: gm.do(**MARK))
    screen.take()
    assert (screen.state[0], screen.take()) == (2, "heartbeat")


def test_a_late_notice_does_not_hold_a_new_stream_back(host, gm, ann, meanwhile):
    screen = OpenScreen(ann, "")
    gm.do(**MARK)
    late = Notice(gm.table_id, "change", 1, moment=moment_since(host, gm.table_id, 0))
    gm.do(**MARK)
    meanwhile.append(lambda: host.hub.announce(late))
    events = ann.client.get(f"{ann.base}/events?at={screen.path}&revision=0").response
    assert next(iter(events)).startswith(b"id: 2\n")


def test_a_borrowed_seat_that_has_been_given_up_is_sent_no_more(app, host, gm):
    seat = seating.seat_for(host, gm.key)
    _, key = stand_in.take(host, seat, "ada")
    screen = OpenScreen(Visitor(app, ApiSeat(gm.client, gm.table_id, key, f"/seat/{key}")), "/sheet/ada")
    stand_in.leave(host, seat)
    gm.do(**MARK)
    assert screen.take() == "unseated"


def test_a_stream_that_is_not_being_read_holds_no_table(host, gm, ann):
    screen, scripts = OpenScreen(ann, ""), gm.get("/events")
    gm.do(**MARK)
    assert [each.moments for each in host.hub.listeners() if each.seat.table_id == gm.table_id] == [{}, {}]
    screen.close()
    scripts.close()


def test_a_stream_that_waits_is_handed_the_change(gm, ann, monkeypatch):
    screen, listen = OpenScreen(ann, ""), pushing.notices_of
    monkeypatch.setattr(pushing, "notices_of", lambda listener: gm.do(**MARK) and listen(listener))
    monkeypatch.setattr(pushing, "moment_since", None)
    assert "card-ada" in screen.take()


def test_the_limit_on_an_update_is_in_bytes(gm, ann, monkeypatch):
    screen = OpenScreen(ann, "")
    monkeypatch.setattr(pushing, "LARGEST_PUSH", 16_000)
    gm.do("edit", set={"notes": "🐉" * 4000})
    screen.take()
    assert screen.update["html"] is None
