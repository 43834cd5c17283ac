"""The parts of the server that decide whose a request is, and who makes room."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import jinja2
import pytest

from webapp import pace
from webapp.cli import preemption, spool
from webapp.cli.arrivals import Parties
from webapp.cli.ledger import Ledger


@pytest.mark.parametrize(
    ("path", "headers", "party"),
    [
        ("/api/tables/t1/log", "Authorization: Bearer good\r\n", ("table", "t1")),
        ("/t/t1", "Cookie: seat_t1_gm=other; seat_t1=good; a=b\r\n", ("table", "t1")),
        ("/t/t1", "Cookie: seat_t1=wrong\r\n", ("unchecked", "peer")),
        ("/api/tables/t2", "Authorization: Bearer good\r\n", ("unchecked", "peer")),
        ("/", "X-Forwarded-For: claimed\r\n", ("visitor", "peer")),
    ],
)
def test_only_a_key_that_has_opened_a_seat_makes_a_request_that_tables(path, headers, party):
    parties = Parties(proxies=0)
    parties.note_seat("t1", "good")
    assert parties.of(f"GET {path} HTTP/1.1\r\n", headers, "peer") == party


def test_behind_a_proxy_a_visitor_is_who_the_proxy_says():
    assert Parties(proxies=1).of("GET / HTTP/1.1", "X-Forwarded-For: claimed, seen\r\n", "peer") == ("visitor", "seen")


@dataclass(eq=False)
class Holder:
    evicted: bool = False

    def evict(self):
        self.evicted = True


@pytest.mark.parametrize(("limit", "share"), [(100, 100), (1000, 50)])
def test_the_party_that_holds_most_loses_what_has_lain_longest(limit, share):
    ledger, holders = Ledger(limit, share), [Holder() for _ in range(4)]
    for holder, party in zip(holders, ("modest", "greedy", "greedy", "newcomer"), strict=True):
        ledger.hold(holder, party, 30)
    assert [holder.evicted for holder in holders] == [False, True, False, False]


@pytest.mark.parametrize("room", [0, 100_000, 1_000_000])
def test_a_spool_keeps_everything_however_little_room_the_disk_has(monkeypatch, tmp_path, room):
    class Small(spool.io.FileIO):
        def write(self, data):
            return super().write(data[: room - self.tell()])

    monkeypatch.setattr(spool, "TemporaryFile", lambda buffering: Small(tmp_path / "spooled", "w+"))
    kept, pieces = spool.Spool(), [bytes([n]) * 30_000 for n in range(6)]
    for piece in pieces:
        kept.add(piece)
    assert (kept.rewound().read(), kept.on_disk) == (b"".join(pieces), room > 180_000)
    kept.close()


def test_a_request_is_not_interrupted_while_it_compiles_a_template():
    answers = []

    def ask(value=""):
        answers.append(preemption._may_interrupt(sys._getframe()))
        return value

    jinja2.Environment(loader=jinja2.FunctionLoader(lambda _name: ask("{{ ask() }}"))).get_template("a").render(ask=ask)
    assert answers == [False, True]


def test_slow_work_that_many_need_at_once_is_done_once():
    made = pace.once(lambda _key: time.sleep(0.05) or object())
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(made, "aaab"))) == 2
