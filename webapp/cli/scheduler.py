"""Sharing one processor between tables.

Requests queue in lanes: a table has one for reading and one for changing, and so has each address without a seat. A
lane works on one request at a time. The lane that has had the least time goes next, for a slice, and the event loop
looks for new requests between slices. Only two requests at a time may be heavy, and only one of a table's, which bounds
their memory.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from time import perf_counter
from typing import Any

import gevent
import greenlet
from gevent.hub import Waiter

from webapp import pace
from webapp.cli import heap

SLICE_SECONDS = 0.005
# An ordinary request runs to its end. Hundreds left half done would each hold a database connection, and all be slower.
ORDINARY_SECONDS = 0.03
HEAVY_SECONDS = 0.1
MAX_HEAVY = 2
# A request that has waited this long for something else, such as a lock, lets its lane go on without it.
STALLED_SECONDS = 0.25


@dataclass(eq=False)
class Lane:
    party: Hashable
    reads: bool
    used: float
    jobs: int = 0
    queue: deque["Job"] = field(default_factory=deque)
    working_on: "Job | None" = None


class Job(pace.Pace):
    """One request, from its head to its reply."""

    def __init__(self, scheduler: "Scheduler", lane: Lane) -> None:
        self.scheduler, self.lane = scheduler, lane
        self.worked = 0.0
        self.last_ran = perf_counter()
        self.is_working = self.is_heavy = self.is_large = self.is_urgent = False
        self.waiter: Any = None

    @property
    def is_stalled(self) -> bool:
        return self.waiter is None and perf_counter() - self.last_ran >= STALLED_SECONDS

    def seated(self, table_id: str, key: str) -> None:
        self.scheduler.move(self, self.scheduler.on_seated(table_id, key))

    def heavy(self) -> None:
        self.is_large = True
        if not self.is_heavy:
            self.is_heavy = True
            self.scheduler.give_way(self)

    def step_aside(self) -> None:
        self.worked, self.is_heavy = 0.0, False
        self.scheduler.release(self)
        self.scheduler.give_way(self)

    @contextmanager
    def holding_up_others(self) -> Iterator[None]:
        self.is_urgent = True
        try:
            yield
        finally:
            self.is_urgent = False

    def in_thread(self, work: Callable[[], None]) -> None:
        def attempt() -> Exception | None:
            # Passed back by hand, or gevent would print it as well.
            try:
                work()
            except Exception as error:
                return error
            return None

        if error := gevent.get_hub().threadpool.apply(attempt):
            raise error


class Scheduler:
    def __init__(self, on_seated: Callable[[str, str], Hashable]) -> None:
        """`on_seated` takes a table's id and a key, and gives the party whose request it is."""
        self.on_seated = on_seated
        self.running: Job | None = None
        self._jobs: dict[object, Job] = {}
        self._lanes: dict[Hashable, Lane] = {}
        self._waiting: dict[Lane, None] = {}
        self._heavy: set[Job] = set()
        self._fair_share = 0.0
        self._since = perf_counter()
        self._spent = 0.0
        """By all requests, since the event loop last had a turn."""
        loop: Any = gevent.get_hub().loop
        # Not a timer of no length: libuv, which gevent uses on Windows, may run those without looking for requests.
        self._soon = loop.async_(ref=False)
        # It repeats because libev starts a timer again with the time that it had left, which would be none.
        self._later = loop.timer(STALLED_SECONDS / 2, STALLED_SECONDS / 2)
        self._soon.start(self._next)
        greenlet.settrace(self._switched)

    @property
    def is_overdue(self) -> bool:
        return self._spent + perf_counter() - self._since > SLICE_SECONDS

    def has_had_its_turn(self, job: Job) -> bool:
        """A light request keeps going while it holds the write lock, or each writer would wait a round behind it."""
        allowed = HEAVY_SECONDS if job.is_urgent and not job.is_heavy else ORDINARY_SECONDS
        return self.is_overdue and not (job.is_working and job.worked + perf_counter() - self._since < allowed)

    def _switched(self, _event: str, between: tuple[object, object]) -> None:
        self._charge()
        self.running = self._jobs.get(between[1])

    def _charge(self) -> None:
        now = perf_counter()
        if job := self.running:
            seconds, job.last_ran = now - self._since, now
            job.lane.used += seconds
            job.worked += seconds * job.is_working
            self._spent += seconds
            self._fair_share += seconds / (len(self._waiting) + (job.lane not in self._waiting))
        self._since = now

    def _join(self, party: Hashable, reads: bool) -> Lane:
        lane = self._lanes.setdefault((party, reads), Lane(party, reads, self._fair_share))
        lane.jobs += 1
        return lane

    def _leave(self, lane: Lane) -> None:
        lane.jobs -= 1
        if not lane.jobs:
            del self._lanes[lane.party, lane.reads]

    @contextmanager
    def job(self, party: Hashable, reads: bool) -> Iterator[Job]:
        self._charge()
        job = self.running = self._jobs[greenlet.getcurrent()] = Job(self, self._join(party, reads))
        outside = pace.current.set(job)
        try:
            yield job
        finally:
            self._charge()
            self.running = None
            pace.current.reset(outside)
            del self._jobs[greenlet.getcurrent()]
            self._leave(job.lane)

    @contextmanager
    def working(self, job: Job) -> Iterator[None]:
        """Around the application's part, which never waits for the client."""
        self._charge()
        job.is_working = True
        try:
            self._begin(job)
            yield
        finally:
            if job.is_heavy:
                # One that was only slow, as all are on a busy machine, leaves too little to stop everyone for.
                heap.give_back(thoroughly=job.is_large and (job.worked > HEAVY_SECONDS or heap.is_short()))
            job.is_working = job.is_heavy = False
            self.release(job)

    def _begin(self, job: Job) -> None:
        if job.lane.working_on or job.is_heavy or self.is_overdue:
            self._wait(job)
        job.lane.working_on = job

    def move(self, job: Job, party: Hashable) -> None:
        """A request that turns out to be a table's goes to that table's lane, and leaves the strangers' free."""
        if party != job.lane.party:
            self.release(job)
            self._leave(job.lane)
            job.lane = self._join(party, job.lane.reads)
            self._begin(job)

    def take_turn(self, job: Job) -> None:
        if self.is_overdue:
            self.give_way(job)

    def give_way(self, job: Job) -> None:
        self._charge()
        job.is_heavy |= job.is_working and job.worked > HEAVY_SECONDS
        self._wait(job, begun=job.is_working)

    def _wait(self, job: Job, begun: bool = False) -> None:
        lane, job.waiter = job.lane, Waiter()
        if begun:
            lane.queue.appendleft(job)
        else:
            lane.queue.append(job)
        lane.used = max(lane.used, self._fair_share)  # Time that a lane did not want is not saved up.
        self._waiting[lane] = None
        self._soon.send()
        job.waiter.get()

    def release(self, job: Job) -> None:
        self._heavy.discard(job)
        if job.lane.working_on is job:
            job.lane.working_on = None
        if self._waiting:
            self._soon.send()

    def _may_run(self, lane: Lane) -> bool:
        job, ahead = lane.queue[0], lane.working_on
        if job.is_urgent:
            return True
        if ahead and ahead is not job and ahead.waiter is None and not ahead.is_stalled:
            return False
        return not job.is_heavy or job in self._heavy or self._has_room_for(job)

    def _has_room_for(self, job: Job) -> bool:
        return len(self._heavy) < MAX_HEAVY and all(other.lane.party != job.lane.party for other in self._heavy)

    def _next(self) -> None:
        """Runs in the event loop, once it has looked for new requests."""
        self._later.stop()
        self._spent = 0.0
        self._heavy = {job for job in self._heavy if not job.is_stalled}
        lane = next(filter(self._may_run, sorted(self._waiting, key=attrgetter("used"))), None)
        if lane is None:
            if self._waiting:
                self._later.start(self._next)
            return
        job = lane.queue.popleft()
        if not lane.queue:
            del self._waiting[lane]
        if job.is_heavy and self._has_room_for(job):
            self._heavy.add(job)
        waiter, job.waiter = job.waiter, None
        self._soon.send()
        waiter.switch(None)
