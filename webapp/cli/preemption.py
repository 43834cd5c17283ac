"""Interrupting a request that has had its slice, since gevent by itself never does.

A thread keeps time, and has Python run a signal's handler inside the request, between two of its instructions. The
handler then waits for the request's next turn. No real signal is sent, so this needs nothing of the system.
"""

import _thread
import gc
import signal
from types import FrameType

from gevent import monkey

from webapp.cli.scheduler import SLICE_SECONDS, Scheduler

# Windows has few signals to choose from.
_SIGNAL = getattr(signal, "SIGURG", signal.SIGABRT)
_QUIET_TICKS = 200
# These change what all requests share, and either count on not being interrupted or hold a lock meanwhile.
_LEFT_ALONE = (
    *("gevent", "importlib", "_frozen_importlib", "logging", "threading", "limits", "sqlalchemy.pool"),
    *("webapp.play.hub", "webapp.cli.ledger", "webapp.cli.scheduler", __name__),
)
# Every request runs inside these.
_SERVING = ("gevent.pywsgi", "gevent.baseserver", "gevent.server")

_start_thread = monkey.get_original("_thread", "start_new_thread")
_real_lock = monkey.get_original("_thread", "allocate_lock")
_real_sleep = monkey.get_original("time", "sleep")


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
        self._quiet_for = 0
        self._asleep = _real_lock()
        gc.callbacks.append(self._note_collection)
        signal.signal(_SIGNAL, self._interrupt)
        _start_thread(self._keep_time, ())

    def wake(self) -> None:
        """The thread sleeps while there are no requests, to spare a laptop's battery."""
        self._quiet_for = 0
        if self._asleep.locked():
            self._asleep.release()

    def _keep_time(self) -> None:
        while self._asleep.acquire():
            while self._quiet_for < _QUIET_TICKS:
                _real_sleep(SLICE_SECONDS)
                self._quiet_for = self._quiet_for + 1 if self._scheduler.is_idle else 0
                if self._scheduler.running and self._scheduler.is_overdue:
                    _thread.interrupt_main(_SIGNAL)

    def _note_collection(self, phase: str, _about: object) -> None:
        """The collector keeps its lists on the stack, which a switch to another greenlet would move."""
        self._collecting = phase == "start"

    def _interrupt(self, _signal: int, frame: FrameType | None) -> None:
        job = self._scheduler.running
        if job and not self._collecting and _may_interrupt(frame):
            self._scheduler.take_turn(job)
