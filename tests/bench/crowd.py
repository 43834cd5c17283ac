"""Many open screens at once: the time from sending an action to each screen hearing of it."""

import asyncio
import json
import random
import re
import subprocess
from statistics import quantiles
from time import perf_counter

from tests.bench.cast import mark, table_of
from tests.serving import Server
from tests.tables import ApiSeat

ACTIONS_A_SECOND, SECONDS, SEATS = 100, 30, 6


class Line:
    """Just enough HTTP/1.1 for one kept-alive connection, cheap enough to leave the server its core."""

    def __init__(self, port):
        self.port, self.streams = port, None

    async def start(self, method, path, headers, body=b""):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        fields = "".join(f"{name}: {value}\r\n" for name, value in (headers | {"Content-Length": len(body)}).items())
        writer.write(f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{fields}\r\n".encode() + body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        assert head.startswith("HTTP/1.1 200"), head
        return head

    async def send(self, *request):
        head = await self.start(*request)
        await self.streams[0].readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))
        return head


class Table:
    def __init__(self, server):
        self.port, self.gm = server.port, ApiSeat.at_new_table(server, table_of(SEATS))
        players = [(self.gm.seat(f"Player {n}", f"hero{n}"), f"/sheet/hero{n}") for n in range(1, SEATS)]
        self.screens = [(self.gm, ""), *players]
        self.sent_at, self.line, self.in_order = [], Line(server.port), asyncio.Lock()

    async def act(self):
        turn = len(self.sent_at)
        self.sent_at.append(perf_counter())
        body = json.dumps(mark(turn // SEATS, f"hero{turn % SEATS}")).encode()
        async with self.in_order:
            path = f"/api/tables/{self.gm.table_id}/actions"
            await self.line.send("POST", path, {"Authorization": f"Bearer {self.gm.key}"}, body)

    async def watch(self, seat, path, fetches, delays, ready):
        base, stream, line, shown = f"/t/{seat.table_id}", Line(self.port), Line(self.port), 0
        headers = {"Cookie": f"seat_{seat.table_id}={seat.key}"}
        htmx = headers | {
            "HX-Request": "true",
            "HX-Current-URL": f"http://127.0.0.1{base}{path}",
            "Accept-Encoding": "gzip",
        }
        try:
            await stream.start("GET", f"{base}/events", headers)
            ready.set_result(None)
            while text := await stream.streams[0].readline():
                if not text.startswith(b"id: ") or (revision := int(text[4:])) <= shown:
                    continue
                first = revision
                if fetches:
                    head = await line.send("GET", f"{base}/news", htmx | {"Scarbook-Revision": shown})
                    revision = int(re.search(r"Scarbook-Revision: (\d+)", head)[1])
                delays += [perf_counter() - sent for sent in self.sent_at[first - 1 : revision]]
                shown = revision
        finally:
            for each in filter(None, (stream.streams, line.streams)):
                each[1].close()


async def _play(tables, fetches, rate):
    delays, watchers, acts, chance = [], [], [], random.Random(1)
    for table in tables:
        for seat, path in table.screens:
            ready = asyncio.get_running_loop().create_future()
            watchers.append(asyncio.create_task(table.watch(seat, path, fetches, delays, ready)))
            await ready
    start = perf_counter()
    for turn in range(rate * SECONDS):
        await asyncio.sleep(start + turn / rate - perf_counter())
        acts.append(asyncio.create_task(chance.choice(tables).act()))
    await asyncio.gather(*acts)
    due, deadline = len(acts) * SEATS, perf_counter() + 30
    while len(delays) < due and perf_counter() < deadline:
        await asyncio.sleep(0.1)
    for watcher in watchers:
        watcher.cancel()
    return 1000 * quantiles(delays, n=20)[-1], due - len(delays)


def _run(folder, tables, fetches=False, rate=ACTIONS_A_SECOND):
    with Server(folder) as server:
        p95, missed = asyncio.run(_play([Table(server) for _ in range(tables)], fetches, rate))
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])
        return p95, f"{missed} missed, {int(kilobytes) / 1024:.0f} MB"


def crowd(folder):
    alone, rest = _run(folder / "one", 1)
    yield "6 screens at 1 table, p95 to the event", f"{alone:.1f} ms, {rest}", ""
    many, rest = _run(folder / "many", 200)
    yield "1,200 screens at 200 tables, p95 to the event", f"{many:.1f} ms, {many / alone:.2f}×, {rest}", "3×, 200 MB"
    for rate in (ACTIONS_A_SECOND, ACTIONS_A_SECOND // 2):
        fetched, rest = _run(folder / f"fetching{rate}", 200, fetches=True, rate=rate)
        yield f"the same, p95 to fetched fragments, {rate} actions a second", f"{fetched:.1f} ms, {rest}", ""
