"""Running typst: in a process that ends with its PDF, because typst keeps memory, and a couple at a time."""

import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from webapp import pace, resources, worker
from webapp.engine.refusal import Refusal
from webapp.play.queueing import Queue
from webapp.printing import typesetter
from webapp.printing.batches import batches
from webapp.printing.paper import Data
from webapp.store.portraits import Pictures

_ONE_AT_A_TIME = "Try printing one character at a time."


@dataclass(frozen=True)
class Printout:
    title: str
    template: str
    data: Data
    games: dict[str, Path]
    """Each game's template, by its key."""
    pictures: Pictures = field(default_factory=dict)

    @property
    def portraits(self) -> set[str]:
        """The digests of the pictures that it wants."""
        return {who["portrait"] for who in self.data["cast"]}

    @property
    def files(self) -> dict[str, Path]:
        """By the names under which typst imports them."""
        folder = resources.TEMPLATES / "print"
        shared = {name: folder / name for name in ("ink.typ", "games.typ", "story.typ")}
        games = {f"games/{key}.typ": path for key, path in self.games.items()}
        return {"main.typ": folder / f"{self.template}.typ"} | shared | games


class PdfMaker:
    def __init__(self, at_once: int = 2, for_a_seat: int = 10, seconds: float = 60) -> None:
        self._queue, self._seconds = Queue("PDFs", at_once, for_a_seat), seconds

    def pdf(
        self, compose: Callable[[], Printout], paper: str, table_id: str = "", seat_id: str = ""
    ) -> tuple[str, bytes]:
        """The title and the file. It is composed only when its turn comes, so that waiting takes no memory."""
        with self._queue.turn(table_id, seat_id):
            printout = compose()
            title, files = printout.title, printout.files
            data = printout.data | {"title": title, "paper": paper}
            documents = b"".join(batches(printout.template, data, printout.pictures))
            del printout, data
            pace.current.get().step_aside()
            return title, self._typeset(files, documents)

    def _typeset(self, files: dict[str, Path], documents: bytes) -> bytes:
        # Typst's errors go to the server's log.
        command = [sys.executable, "-P", typesetter.__file__, json.dumps(files, default=str)]
        try:
            done = subprocess.run(command, input=documents, stdout=subprocess.PIPE, timeout=self._seconds)
        except subprocess.TimeoutExpired:
            raise Refusal(f"That PDF was not ready after {self._seconds:g} seconds. {_ONE_AT_A_TIME}") from None
        if done.returncode == worker.TOO_LARGE:
            raise Refusal(f"That PDF needs more than the 500 MB of memory that one may use. {_ONE_AT_A_TIME}")
        done.check_returncode()
        return done.stdout
