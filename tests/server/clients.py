"""What these tests do to a server: run the command, listen to a stream, and play a table that is easy to count."""

import json
import os
import re
import subprocess
import time
from http.client import HTTPConnection
from unittest.mock import patch

from click.testing import CliRunner

from tests.server.raw import api, bearer
from tests.serving import SCARBOOK, environment
from tests.tables import ApiSeat
from webapp.cli import commands, serving

PATIENCE = 30
TWO_HEROES = {
    "name": "Tally",
    "characters": [
        {"id": "ada", "name": "Ada", "pulp": {}, "trine": {}},
        {"id": "bram", "name": "Bram", "pulp": {}},
    ],
}


def scarbook(*arguments, encoding="utf-8", **variables):
    command = [SCARBOOK, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding=encoding, timeout=60, env=environment(**variables))


def tool(*arguments):
    """A command that is not to serve, run in this process to save the second that a start takes."""
    unset = {name: None for name in os.environ if name.startswith("SCARBOOK_")}
    with patch.object(serving, "_run", side_effect=AssertionError("It began to serve.")):
        ended = CliRunner().invoke(commands.scarbook, [*map(str, arguments)], env=unset, catch_exceptions=False)
    return subprocess.CompletedProcess(arguments, ended.exit_code, ended.stdout, ended.stderr)


def refusal(ended):
    """The one line of a command that has failed."""
    assert ended.returncode == 1, ended
    (line,) = ended.stderr.splitlines()
    return line


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.02)


def new_table(client):
    return ApiSeat.at_new_table(client, TWO_HEROES)


def award(gm, key=None):
    """One action that changes two sheets, so that half of it would show."""
    return gm.post("/actions", {"do": "award", "who": ["ada", "bram"], "xp": 1}, key and {"Idempotency-Key": key})


def experience(gm):
    return [who["pulp"]["xp"] for who in gm.table()["characters"]]


def cookie(seat):
    return {"Cookie": f"seat_{seat.table_id}={seat.key}"}


def invitation(gm):
    return re.search(r"/join/[\w-]+", gm.client.get(f"/t/{gm.table_id}/invitation", cookie(gm)).text)[0]


class Stream:
    """The API's stream, or a dashboard's."""

    def __init__(self, seat, screen=False):
        self._connection = HTTPConnection("127.0.0.1", seat.client.port, timeout=PATIENCE)
        table, headers = (f"/t/{seat.table_id}", cookie(seat)) if screen else (api(seat), bearer(seat))
        self._connection.request("GET", f"{table}/events" + f"?at={table}" * screen, headers=headers)
        self.reply = self._connection.getresponse()

    def next(self):
        """A revision, the name of a named event, or None at the end. Heartbeats are passed over."""
        deadline, fields = time.monotonic() + PATIENCE, {}
        while line := self.reply.readline().decode():
            assert time.monotonic() < deadline, "Nothing came but heartbeats."
            if line != "\n":
                name, _, value = line.rstrip("\n").partition(": ")
                fields[name] = value
            elif fields.get("event") == "heartbeat":
                fields = {}
            else:
                self.html = json.loads(fields["data"]).get("html") or ""
                return fields.get("event") or int(fields["id"])
        return None

    def until(self, text):
        """The revision of the first update to hold this text, or the name of an event that comes sooner."""
        while isinstance(heard := self.next(), int) and text not in self.html:
            pass
        assert heard is not None
        return heard

    def close(self):
        self.reply.close()
        self._connection.close()
