import json
import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO
from threading import Event, Semaphore

import pytest
from pypdf import PdfReader

from tests.printing.cast import overfull_hero
from tests.printing.reading import Pdf
from tests.tables import ApiSeat, example
from webapp.engine.refusal import Refusal
from webapp.games import BOOK
from webapp.play.errors import TooMany
from webapp.printing import batches, printouts
from webapp.printing.pdf import PdfMaker


def blank():
    return printouts.blank([], BOOK.table(name=""))


def test_a_table_prints_one_at_a_time_and_a_seat_that_asks_for_too_many_keeps_nobody_else_waiting(monkeypatch):
    started, finish = Semaphore(0), Event()

    def held_run(command, **_):
        started.release()
        finish.wait()
        return subprocess.CompletedProcess(command, 0, b"made")

    monkeypatch.setattr(subprocess, "run", held_run)
    press = PdfMaker(at_once=2, for_a_seat=3)
    with ThreadPoolExecutor(6) as pool:
        try:
            jobs = [pool.submit(press.pdf, blank, "a4", "one", "greedy") for _ in range(4)]
            turned_away = next(as_completed(jobs, timeout=60))
            assert isinstance(turned_away.exception(), TooMany)
            assert [started.acquire(timeout=60), started.acquire(False)] == [True, False]
            jobs.append(pool.submit(press.pdf, blank, "a4", "one", "neighbour"))
            jobs.append(pool.submit(press.pdf, blank, "a4", "another", "stranger"))
            assert [started.acquire(timeout=60), started.acquire(False)] == [True, False]
        finally:
            finish.set()
    assert [job.result()[1] for job in jobs if job is not turned_away] == [b"made"] * 5


def test_a_party_too_large_for_one_typesetter_is_printed_whole_and_in_order(gm, monkeypatch):
    whole = PdfReader(BytesIO(gm.get("/print.pdf").data))
    monkeypatch.setattr(batches, "BATCH_MB", 20)
    joined = PdfReader(BytesIO(gm.get("/print.pdf").data))
    assert [page.extract_text() for page in joined.pages] == [page.extract_text() for page in whole.pages]
    assert joined.metadata.title == whole.metadata.title


def test_a_batch_holds_as_many_sheets_as_fit():
    cast = [{"name": str(number), "notes": "x" * 200_000, "portrait": ""} for number in range(7)]
    lines = [json.loads(line) for line in batches.batches("sheets", {"cast": cast}, {})]
    assert [[who["name"] for who in line["cast"]] for line in lines] == [["0", "1", "2"], ["3", "4", "5"], ["6"]]


def test_a_sheet_of_hundreds_of_pages_is_refused_before_typst_starts(gm, monkeypatch):
    merits = [{"name": f"Tome {number}", "text": "a\n" * 9_999} for number in range(30)]
    (id,) = gm.do("add_character", character={"name": "Scribe", "merits": {"tracks": merits}})["ids"]
    monkeypatch.delattr(subprocess, "run")
    refused = gm.get(f"/print.pdf?who={id}")
    assert (refused.status_code, "Scribe's sheet is too long to print" in refused.json["detail"]) == (422, True)


def test_a_pdf_that_takes_too_long_is_given_up_and_frees_its_place():
    press = PdfMaker(at_once=1, for_a_seat=1, seconds=0)
    for _ in range(2):
        with pytest.raises(Refusal, match="not ready after 0 seconds"):
            press.pdf(blank, "a4")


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
