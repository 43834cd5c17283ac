"""Interrupting a request that has had its slice, since gevent by itself never does.

A timer has Python run a signal's handler inside the request, between two of its instructions. The handler then waits
for the request's next turn.
"""

import _thread
import atexit
import gc
import signal
import sys
from types import FrameType

from gevent import monkey

from webapp.cli.scheduler import SLICE_SECONDS, Scheduler

# These change what all requests share, and either count on not being interrupted or hold a lock meanwhile.
_LEFT_ALONE = (
    *("gevent", "importlib", "_frozen_importlib", "logging", "threading", "limits", "sqlalchemy.pool"),
    *("webapp.play.hub", "webapp.cli.arrivals", "webapp.cli.ledger", "webapp.cli.scheduler", __name__),
    "jinja2.loaders",  # Or every request that came meanwhile would compile the same template for itself.
)
# Every request runs inside these.
_SERVING = ("gevent.pywsgi", "gevent.baseserver", "gevent.server")


def _may_interrupt(frame: FrameType | None) -> bool:
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module.startswith(_LEFT_ALONE) and module not in _SERVING:
            return False
        frame = frame.f_back
    return True


class Preemption:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._collecting = False
        gc.callbacks.append(self._note_collection)
        if sys.platform != "win32" and hasattr(signal, "setitimer"):
            # It counts processor time, so an idle server is never woken.
            signal.signal(signal.SIGVTALRM, self._interrupt)
            signal.siginterrupt(signal.SIGVTALRM, False)
            signal.setitimer(signal.ITIMER_VIRTUAL, SLICE_SECONDS, SLICE_SECONDS)
            atexit.register(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
        else:
            signal.signal(signal.SIGABRT, self._interrupt)
            monkey.get_original("_thread", "start_new_thread")(self._keep_time, ())

    def _keep_time(self) -> None:
        """Windows has no such timer. This thread only pretends that a signal has come."""
        sleep = monkey.get_original("time", "sleep")
        while True:
            sleep(SLICE_SECONDS)
            if self._scheduler.running and self._scheduler.is_overdue:
                _thread.interrupt_main(signal.SIGABRT)

    def _note_collection(self, phase: str, _about: object) -> None:
        """The collector keeps its lists on the stack, which a switch to another greenlet would move."""
        self._collecting = phase == "start"

    def _interrupt(self, _signal: int, frame: FrameType | None) -> None:
        job = self._scheduler.running
        if job and self._scheduler.has_had_its_turn(job) and not self._collecting and _may_interrupt(frame):
            self._scheduler.give_way(job)
