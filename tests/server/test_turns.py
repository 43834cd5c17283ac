"""Whose turn it is. The scheduler and its event loop are real, and the clock moves only when a test moves it."""

from contextlib import nullcontext
from unittest.mock import Mock

import gevent
import greenlet
import pytest
from gevent.event import Event

from tests.server.clients import PATIENCE
from webapp.cli import heap, scheduler


class Desk:
    def __init__(self, monkeypatch):
        self.now, self.done, self.cleanings = 0.0, [], []
        self.clock = Mock(side_effect=lambda: self.now)
        monkeypatch.setattr(scheduler, "perf_counter", self.clock)
        monkeypatch.setattr(heap, "give_back", lambda thoroughly: self.cleanings.append(thoroughly))
        self.scheduler = scheduler.Scheduler(lambda table_id, _key: table_id)

    def compute(self, job, milliseconds):
        """As under the timer that interrupts requests."""
        for _ in range(milliseconds):
            self.now += 0.001
            if self.scheduler.has_had_its_turn(job):
                self.scheduler.give_way(job)

    def send(self, name, milliseconds=1, first=lambda job: None, locking=False):
        """The name's first letter is its table."""

        def answer():
            with self.scheduler.job(name[0], reads=False) as job, self.scheduler.working(job):
                first(job)
                with job.holding_up_others() if locking else nullcontext():
                    self.compute(job, milliseconds)
            self.done.append(name)

        return gevent.spawn(answer)

    def finish(self, *requests):
        gevent.joinall(requests, timeout=PATIENCE, raise_error=True)
        return self.done


@pytest.fixture
def desk(monkeypatch):
    yield Desk(monkeypatch)
    greenlet.settrace(None)


@pytest.mark.parametrize(
    ("milliseconds", "locking", "first_done"), [(25, False, "A"), (40, False, "B"), (90, True, "A"), (120, True, "B")]
)
def test_a_request_is_interrupted_after_30_ms_or_after_100_if_it_holds_the_write_lock(
    desk, milliseconds, locking, first_done
):
    assert desk.finish(desk.send("A", milliseconds, locking=locking), desk.send("B"))[0] == first_done


def test_the_table_that_has_had_the_least_time_goes_next(desk):
    requests = [desk.send(name, 20 if name[0] == "A" else 6) for name in ("A1", "A2", "A3", "B1", "B2", "B3")]
    assert desk.finish(*requests) == ["A1", "A2", "B1", "B2", "B3", "A3"]


def test_a_lane_waits_for_its_request_until_that_has_stalled_and_does_not_spin_meanwhile(desk):
    lock, stalled = Event(), []
    for name in ("A1", "A2"):
        stalled.append(desk.send("A0", first=lambda job: lock.wait()))
        behind = desk.send(name)
        behind.join(timeout=scheduler.STALLED_SECONDS)
        assert name not in desk.done
        desk.now += 1
        assert name in desk.finish(behind)
    lock.set()
    desk.finish(*stalled)
    assert desk.clock.call_count < 500


@pytest.mark.parametrize("short", [False, True])
def test_only_a_large_request_that_ran_long_or_short_of_memory_ends_in_a_collection(desk, monkeypatch, short):
    monkeypatch.setattr(heap, "is_short", lambda: short)
    for milliseconds, first in ((200, lambda job: None), (20, scheduler.Job.heavy), (200, scheduler.Job.heavy)):
        desk.finish(desk.send("A", milliseconds, first))
    assert desk.cleanings == [False, short, True]
