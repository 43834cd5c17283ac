import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from http.client import HTTPConnection
from threading import Event, Semaphore

import pytest

from tests.printing.cast import overfull_hero
from tests.printing.reading import Pdf
from tests.tables import ApiSeat, example
from webapp.play.errors import TooMany
from webapp.printing import printouts
from webapp.printing.press import Press
from webapp.rules.refusal import Refusal

BLANK = printouts.blank([])


def test_two_are_made_at_once_one_waits_and_the_fourth_is_turned_away(monkeypatch):
    started, finish = Semaphore(0), Event()

    def held_run(command, **_):
        started.release()
        finish.wait()
        return subprocess.CompletedProcess(command, 0, b"made")

    monkeypatch.setattr(subprocess, "run", held_run)
    press = Press(at_once=2, may_wait=1)
    with ThreadPoolExecutor(4) as pool:
        try:
            jobs = [pool.submit(press.pdf, BLANK, "a4") for _ in range(4)]
            turned_away = next(as_completed(jobs, timeout=60))
            assert isinstance(turned_away.exception(), TooMany)
            assert [started.acquire(timeout=60), started.acquire(timeout=60), started.acquire(False)] == [1, 1, 0]
        finally:
            finish.set()
    assert [job.result() for job in jobs if job is not turned_away] == [b"made"] * 3


def test_a_pdf_that_takes_too_long_is_given_up_and_frees_its_place():
    press = Press(at_once=1, may_wait=0, seconds=0)
    for _ in range(2):
        with pytest.raises(Refusal, match="not ready after 0 seconds"):
            press.pdf(BLANK, "a4")


def typesetter_of(server, printing):
    command = ["pgrep", "-P", str(server.process.pid), "-f", "typesetter"]
    while not (found := subprocess.run(command, capture_output=True).stdout):
        assert not printing.done()
    return int(found)


def next_event_id(stream):
    return next(int(line[3:]) for line in stream if line.startswith(b"id:"))


@pytest.mark.skipif(not shutil.which("pgrep"), reason="Finding the typesetter, to pause it, needs pgrep.")
def test_actions_and_events_go_on_while_a_pdf_is_being_made(server):
    file = example()
    file["characters"] += [overfull_hero() | {"id": f"most{n}"} for n in range(2)]
    gm = ApiSeat.at_new_table(server, file)
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as listener, ThreadPoolExecutor(1) as pool:
        listener.request("GET", f"/api/tables/{gm.table_id}/events", headers={"Authorization": f"Bearer {gm.key}"})
        events = listener.getresponse()
        before = next_event_id(events)
        printing = pool.submit(gm.get, "/print.pdf")
        typesetter = typesetter_of(server, printing)
        os.kill(typesetter, signal.SIGSTOP)
        try:
            gm.do("mark", who="ada", merit="cloak", by=1)
            assert next_event_id(events) == before + 1
            assert not printing.done()
        finally:
            os.kill(typesetter, signal.SIGCONT)
        assert not Pdf(printing.result()).lacks("Ada Quill")
