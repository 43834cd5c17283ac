"""A seat that sends what a browser or a script would, over one kept-alive connection."""

import json
import re
import secrets
from http.client import HTTPConnection
from urllib.parse import urlencode


class Wire:
    def __init__(self, server):
        self.connection = HTTPConnection("127.0.0.1", server.port)

    def send(self, method, path, body=None, headers=None):
        self.connection.request(method, path, body, headers or {})
        reply = self.connection.getresponse()
        reply.data = reply.read()
        assert reply.status == 200, (path, reply.status, reply.data[:300])
        return reply

    def send_json(self, path, body, **headers):
        return self.send("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"} | headers)


class Screen(Wire):
    def __init__(self, seat, path=""):
        super().__init__(seat.client)
        self.seat, self.base = seat, f"/t/{seat.table_id}"
        self.path, cookie = self.base + path, f"seat_{seat.table_id}={seat.key}"
        first = self.send("GET", self.path, headers={"Cookie": cookie})
        session = re.search(r"Set-Cookie: (scarbook=[^;]+)", str(first.headers))[1]
        self.headers = {"Cookie": f"{cookie}; {session}", "Accept-Encoding": "gzip"}
        self.htmx = self.headers | {
            "HX-Request": "true",
            "HX-Current-URL": f"http://127.0.0.1{self.path}",
            "X-CSRFToken": re.search(r'"X-CSRFToken":"(.*?)"', first.data.decode())[1],
        }
        revision, self.shown = re.search(r'data-revision="(\d+)" data-shown="(\w+)"', first.data.decode()).groups()
        self.revision = int(revision)

    def load(self):
        return self.send("GET", self.path, headers=self.headers)

    def tap(self, action):
        body = urlencode({"action": json.dumps(action), "once": secrets.token_hex(8)}).encode()
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Scarbook-Revision": self.revision}
        headers["Scarbook-Shown"] = self.shown
        reply = self.send("POST", f"{self.base}/do", body, self.htmx | headers)
        self.revision, self.shown = int(reply.headers["Scarbook-Revision"]), reply.headers["Scarbook-Shown"]

    def act(self, action):
        headers = {"Authorization": f"Bearer {self.seat.key}", "Idempotency-Key": secrets.token_hex(8)}
        reply = self.send_json(f"/api/tables/{self.seat.table_id}/actions", action, **headers)
        self.revision = json.loads(reply.data)["revision"]
