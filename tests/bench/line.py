"""A client that is cheap enough to stand for a thousand browsers, and still leave the server its core."""

import asyncio
import gzip
import json
import re
from time import perf_counter
from urllib.parse import urlencode

from tests.bench.cast import table_like_no_other
from tests.tables import ApiSeat

SEATS = 6
RETRY_SECONDS = 2


class Line:
    """Just enough HTTP/1.1 for one kept-alive connection."""

    def __init__(self, port):
        self.port, self.reader, self.writer, self.turned_away = port, None, None, 0

    async def start(self, method, path, headers, body=b""):
        if not self.writer or self.reader.at_eof():
            self.close()
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
        fields = "".join(f"{name}: {value}\r\n" for name, value in (headers | {"Content-Length": len(body)}).items())
        self.writer.write(f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{fields}\r\n".encode() + body)
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        if head.startswith("HTTP/1.1 503"):
            self.turned_away += 1
            self.close()
            await asyncio.sleep(RETRY_SECONDS)
            return await self.start(method, path, headers, body)
        assert head.startswith("HTTP/1.1 200"), head
        return head

    async def send(self, *request):
        head = await self.start(*request)
        return head, await self.reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))

    def close(self):
        if self.writer:
            self.writer.close()
        self.writer = None


class Table:
    """Six heroes, the GM's dashboard and five players' sheets. Its actions come through the API."""

    def __init__(self, server):
        self.port, self.gm = server.port, ApiSeat.at_new_table(server, table_like_no_other(SEATS))
        players = [(self.gm.seat(f"Player {n}", f"hero{n}"), f"/sheet/hero{n}") for n in range(1, SEATS)]
        self.screens = [Watcher(self, *each) for each in [(self.gm, ""), *players]]
        self.sent_at, self.line, self.in_order = [], Line(server.port), asyncio.Lock()

    async def act(self, action):
        self.sent_at.append(perf_counter())
        async with self.in_order:
            path, headers = f"/api/tables/{self.gm.table_id}/actions", {"Authorization": f"Bearer {self.gm.key}"}
            await self.line.send("POST", path, headers, json.dumps(action).encode())

    async def until_shown(self):
        for screen in self.screens:
            while screen.task and screen.state[0] < len(self.sent_at):
                screen.changed.clear()
                await screen.changed.wait()

    def close(self):
        for each in (self.line, *self.screens):
            each.close()


class Watcher:
    """It does all that a browser does: loads its page, takes each update, and asks for any that it cannot use."""

    def __init__(self, table, seat, path):
        self.table, self.base = table, f"/t/{seat.table_id}"
        self.path, self.line, self.stream = self.base + path, Line(table.port), Line(table.port)
        self.headers = {"Cookie": f"seat_{seat.table_id}={seat.key}", "Accept-Encoding": "gzip"}
        self.task, self.changed = None, asyncio.Event()
        self.delays, self.bytes, self.asked = [], 0, 0

    async def open(self):
        page = gzip.decompress((await self.line.send("GET", self.path, self.headers))[1]).decode()
        revision, token = re.search(r'data-revision="(\d+)" data-shown="(\w+)"', page).groups()
        self.state = [int(revision), token]
        await self._connect()
        self.task = asyncio.create_task(self._keep_listening())

    async def _connect(self):
        where = urlencode({"at": self.path, "revision": self.state[0], "shown": self.state[1]})
        await self.stream.start("GET", f"{self.base}/events?{where}", self.headers)

    async def _keep_listening(self):
        while True:
            await self._listen()
            await asyncio.sleep(RETRY_SECONDS)
            await self._connect()

    async def _ask(self):
        self.asked += 1
        shown = {"Scarbook-Revision": self.state[0], "Scarbook-Shown": self.state[1], "HX-Current-URL": self.path}
        head, _ = await self.line.send("GET", f"{self.base}/news", self.headers | shown | {"HX-Request": "true"})
        return [int(re.search(r"Scarbook-Revision: (\d+)", head)[1]), re.search(r"Scarbook-Shown: (\w+)", head)[1]]

    async def _listen(self):
        while line := await self.stream.reader.readline():
            update = json.loads(line[6:]) if line.startswith(b"data: ") else None
            if not update or update["to"] == self.state or update["to"][0] < self.state[0]:
                continue
            before, self.bytes = self.state[0], self.bytes + len(line)
            is_usable = update["from"] == self.state and update["html"] is not None
            self.state = update["to"] if is_usable else await self._ask()
            self.delays += [perf_counter() - sent for sent in self.table.sent_at[before : self.state[0]]]
            self.changed.set()

    def close(self):
        if self.task:
            self.task.cancel()
        self.line.close()
        self.stream.close()
