"""The real server, as a subprocess, and a client for it."""

import json as jsonlib
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path

SCARBOOK = str(Path(sys.executable).with_name("scarbook"))


def environment(**variables):
    """Without SCARBOOK_ variables, which could name a real database, and with the cache that halves a start."""
    dropped = ("SCARBOOK_", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(dropped)} | variables


@dataclass
class Reply:
    status_code: int
    headers: HTTPMessage
    data: bytes

    @property
    def text(self):
        return self.data.decode()

    @property
    def json(self):
        return jsonlib.loads(self.data)


class Server:
    """Also a client with the `get` and `post` of Flask's, which any thread may use."""

    program = (SCARBOOK,)

    def __init__(self, data, *flags, log=None):
        """`log` is an open file for its standard error."""
        self.data, self.flags, self.log, self.port = data, flags, log, 0
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.stop()

    def start(self):
        """On the same port, if it has run before."""
        command = [*self.program, "serve", "--port", str(self.port), "--data", str(self.data), *self.flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self.log, text=True, env=environment())
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())[1])

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)

    def kill(self):
        self.process.kill()
        self.process.communicate(timeout=20)

    def request(self, method, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method, path, body, headers or {})
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read())
        finally:
            connection.close()

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def post(self, path, json, headers=None):
        return self.request("POST", path, jsonlib.dumps(json), {"Content-Type": "application/json"} | (headers or {}))
