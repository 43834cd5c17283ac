"""Running typst: in a process that ends with its PDF, because typst keeps memory, and a couple at a time.

The standard library's locks and pipes yield to other requests once gevent has patched them.
"""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from threading import BoundedSemaphore
from typing import Any

from webapp import resources
from webapp.play.errors import TooMany
from webapp.rules.refusal import Refusal

Data = dict[str, Any]

_TYPESETTER = Path(__file__).with_name("typesetter.py")


@dataclass(frozen=True)
class Printout:
    title: str
    template: str
    data: Data


class Press:
    def __init__(self, at_once: int = 2, may_wait: int = 8, seconds: float = 60) -> None:
        self._running = BoundedSemaphore(at_once)
        self._admitted = BoundedSemaphore(at_once + may_wait)
        self._seconds = seconds

    def pdf(self, printout: Printout, paper: str) -> bytes:
        if not self._admitted.acquire(blocking=False):
            raise TooMany("Too many PDFs are being made just now. Try again in a moment.")
        try:
            with self._running:
                return self._typeset(printout, paper)
        finally:
            self._admitted.release()

    def _typeset(self, printout: Printout, paper: str) -> bytes:
        template = resources.TEMPLATES / "print" / f"{printout.template}.typ"
        # The JSON is ASCII, so the pipe's encoding does not matter. Typst's errors go to the server's log.
        document = json.dumps(printout.data | {"title": printout.title, "paper": paper}).encode()
        command = [sys.executable, "-P", str(_TYPESETTER), str(template)]
        try:
            done = subprocess.run(command, input=document, stdout=subprocess.PIPE, timeout=self._seconds, check=True)
        except subprocess.TimeoutExpired:
            raise Refusal(
                f"That PDF was not ready after {self._seconds:g} seconds. Try printing one character at a time."
            ) from None
        return done.stdout
