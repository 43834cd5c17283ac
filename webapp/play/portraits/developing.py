"""Having the darkroom make portraits: in a process that ends with its job, and one job at a time."""

import base64
import json
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO

from webapp import worker
from webapp.engine.refusal import Refusal
from webapp.engine.table import Table
from webapp.play.queueing import Queue
from webapp.store.portraits import Pictures, digest_of
from webapp.store.seats import Seat
from webapp.store.sizes import MAX_PORTRAIT_BYTES

SECONDS = 30
_SMALLER = "Choose a smaller copy, or a screenshot of it."
_PROGRAM = Path(__file__).with_name("darkroom.py")

# One for the process, since what it guards is the machine's memory.
_queue = Queue("pictures", at_once=1, for_a_seat=4)


def _lengths_in(spool: IO[bytes], pictures: Iterable[IO[bytes]]) -> Iterator[str]:
    for picture in pictures:
        start = spool.tell()
        copyfileobj(picture, spool)
        yield str(spool.tell() - start)


def _answers(pictures: Sequence[IO[bytes]], seat: Seat | None) -> list[dict[str, str]]:
    with TemporaryFile() as spool:
        command = [sys.executable, "-P", str(_PROGRAM), str(MAX_PORTRAIT_BYTES), *_lengths_in(spool, pictures)]
        spool.seek(0)
        with _queue.turn(seat.table_id if seat else "", seat.id if seat else ""):
            try:
                done = subprocess.run(command, stdin=spool, stdout=subprocess.PIPE, timeout=SECONDS)
            except subprocess.TimeoutExpired:
                raise Refusal(f"That picture was not read after {SECONDS} seconds. {_SMALLER}") from None
    if done.returncode == worker.TOO_LARGE:
        raise Refusal(f"That picture needs more than the 500 MB of memory that one may use. {_SMALLER}")
    if done.returncode not in (0, 1):  # A decoder has crashed. Python's own faults end with 1.
        raise Refusal(f"That picture could not be read. {_SMALLER}")
    done.check_returncode()
    return [json.loads(line) for line in done.stdout.splitlines()]


def developed(photo: IO[bytes], seat: Seat) -> bytes:
    (answer,) = _answers([photo], seat)
    if "refusal" in answer:
        raise Refusal(answer["refusal"])
    return base64.b64decode(answer["portrait"])


def rechecked(table: Table, brought: Pictures, seat: Seat | None = None) -> tuple[Table, list[bytes]]:
    """What a file brings is treated as any photo is. Its sheets then name the portraits that came of that, or none."""
    owners = {who.portrait: who.name for who in table.characters if who.portrait in brought}
    made: Pictures = {}
    answers = _answers([BytesIO(brought[digest]) for digest in owners], seat) if owners else []
    for (digest, name), answer in zip(owners.items(), answers, strict=True):
        if "refusal" in answer:
            raise Refusal(f"{name}'s portrait cannot be imported. {answer['refusal']}")
        made[digest] = base64.b64decode(answer["portrait"])
    names = {digest: digest_of(picture) for digest, picture in made.items()}
    sheets = (replace(who, portrait=names.get(who.portrait, "")) if who.portrait else who for who in table.characters)
    return replace(table, characters=tuple(sheets)), list(made.values())
