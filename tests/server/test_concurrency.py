"""Real threads against real servers: one on SQLite, and two that share PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.server.clients import Stream, award, experience, new_table
from tests.serving import Server
from tests.tables import ApiSeat


@pytest.fixture(scope="module")
def servers(new_database, tmp_path_factory):
    data, database = tmp_path_factory.mktemp("data"), new_database()
    running = [Server(data, "--database", database) for _ in range(2)] if database else [Server(data)]
    yield running
    for server in running:
        server.stop()


def at_once(servers, seats, act):
    """Each seat acts in a thread of its own, and they are dealt out among the servers."""
    together = threading.Barrier(len(seats))

    def run(n):
        together.wait()
        return act(replace(seats[n], client=servers[n % len(servers)]))

    with ThreadPoolExecutor(len(seats)) as pool:
        return list(pool.map(run, range(len(seats))))


def test_six_seats_act_twenty_times_on_one_character_and_all_120_land(servers):
    tracks = [{"id": f"m{n}", "name": f"Merit {n}", "boxes": 12} for n in range(20)]
    ada = {"id": "ada", "name": "Ada", "merits": {"tracks": tracks}}
    gm = ApiSeat.at_new_table(servers[0], {"name": "Crowd", "characters": [ada]})
    seats = [gm.seat(f"Player {n}", "ada") for n in range(6)]
    stream = Stream(gm)

    def play(seat):
        return [seat.do("mark", who="ada", merit=f"m{n}", by=1)["entry"] for n in range(20)]

    assert sorted(entry for own in at_once(servers, seats, play) for entry in own) == list(range(1, 121))
    assert [track["marked"] for track in gm.sheet("ada")["merits"]["tracks"]] == [6] * 20
    assert [stream.next() for _ in range(121)] == list(range(121))


def test_the_player_and_the_gm_answer_the_same_hit_and_it_lands_once(servers):
    for _ in range(10):
        gm = new_table(servers[0])
        player = gm.seat("Player", "ada")
        gm.do("damage", who="ada", deals={"body": 2})
        answer = {"do": "answer", "who": "ada", "waiting": gm.sheet("ada")["waiting"][0]["id"], "spread": {"STR": 2}}
        replies = at_once(servers, [gm, player], lambda seat, answer=answer: seat.post("/actions", answer))
        assert sorted(reply.status_code for reply in replies) == [200, 409]
        assert gm.sheet("ada")["trine"]["current"]["STR"] == 1


def test_one_request_sent_eight_times_at_once_lands_once_and_all_get_its_reply(servers):
    gm = new_table(servers[0])
    replies = at_once(servers, [gm] * 8, lambda seat: award(seat, "double-click").json)
    assert replies == [replies[0]] * 8
    assert experience(gm) == [1, 1]


def test_a_reader_never_sees_half_an_action(servers):
    gm = new_table(servers[0])

    def play(seat):
        seen = []
        for _ in range(15):
            award(seat)
            table = seat.table()
            seen.append({table["revision"], *(who["pulp"]["xp"] for who in table["characters"])})
        return seen

    assert {len(numbers) for seen in at_once(servers, [gm] * 4, play) for numbers in seen} == {1}
    assert experience(gm) == [60, 60]


def test_two_undos_of_one_entry_undo_it_once(servers):
    gm = new_table(servers[0])
    award(gm)
    replies = at_once(servers, [gm] * 4, lambda seat: seat.attempt("undo", entry=1))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert experience(gm) == [0, 0]
