"""How long one table waits, and how much memory the server takes, while someone else asks all that they can."""

import multiprocessing
import os
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from statistics import median

from tests.bench.cast import mark, table_of
from tests.bench.client import Screen
from tests.bench.giants import with_long_log
from tests.bench.hogs import CASES, Hog
from tests.bench.usage import megabytes
from tests.serving import Server
from tests.tables import ApiSeat


def _play_on(player, pipe):
    """In a process of its own. Between two messages it reads and acts by turns, and then sends back the times."""
    screen, turns = Screen(player, "/sheet/hero0"), count()
    jobs = (lambda: player.get().json["revision"], lambda: screen.act(mark(next(turns))))
    while pipe.recv():
        times = ([], [])
        while not (pipe.poll(0.005) and times[0]):
            for job, taken in zip(jobs, times, strict=True):
                start = time.perf_counter()
                job()
                taken.append(1000 * (time.perf_counter() - start))
        pipe.recv()
        pipe.send(times)


def _typesetters(pid):
    """The memory of each child together with its own children."""
    children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split()
    return [megabytes(int(child)) + sum(_typesetters(int(child))) for child in children]


def _measure(pipe, server, work):
    pid, pdf = server.process.pid, 0
    with suppress(OSError):
        Path(f"/proc/{pid}/clear_refs").write_text("5")
    pipe.send(True)
    with ThreadPoolExecutor(1) as pool:
        working, peak = pool.submit(work), 0
        while not working.done():
            time.sleep(0.2)
            peak, pdf = max(peak, megabytes(pid)), max(pdf, 0, *_typesetters(pid))
    pipe.send(True)
    return pipe.recv(), peak, pdf, working.result()


def fairness(folder):
    """The variable BENCH_CASE picks the cases whose names hold that text."""
    old_seats, server = with_long_log(folder), Server(folder)
    pipe, theirs = multiprocessing.Pipe()
    player = ApiSeat.at_new_table(server, table_of(6)).seat("Player", "hero0")
    other_table = multiprocessing.get_context("fork").Process(target=_play_on, args=(player, theirs), daemon=True)
    other_table.start()
    theirs.close()
    try:
        hog = Hog(server, *(replace(seat, client=server) for seat in old_seats))
        times, peak, _, _ = _measure(pipe, server, lambda: time.sleep(3))
        usual = [median(each) for each in times]
        yield "another table's usual read, and action", f"{usual[0]:.1f} ms, {usual[1]:.1f} ms, {peak:.0f} MB", ""
        chosen = {name: case for name, case in CASES.items() if os.environ.get("BENCH_CASE", "") in name}
        for name, case in (chosen | {"nothing, for 10 seconds": lambda _hog: time.sleep(10) or []}).items():
            start = time.perf_counter()
            times, peak, pdf, statuses = _measure(pipe, server, lambda case=case: case(hog))
            waits = [f"{max(each):.0f} ms ({max(each) / base:.0f}×)" for each, base in zip(times, usual, strict=True)]
            memory = f"{peak:.0f} MB" + (f", a PDF {pdf:.0f} MB" if pdf else "")
            got = ", ".join(f"{status} ×{times}" for status, times in sorted(Counter(map(str, statuses)).items()))
            figures = f"{', '.join(waits)}, {memory}; {got or 'no replies'} in {time.perf_counter() - start:.0f} s"
            yield name, figures, "100×, 250 MB" + (", 500 MB" if pdf else "")
    finally:
        other_table.terminate()
        server.stop()
