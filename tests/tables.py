"""The tests' cast, which is the example table's, and a seat that plays through the JSON API."""

import json
from dataclasses import dataclass

from webapp.resources import EXAMPLE_TABLE


def example():
    return json.loads(EXAMPLE_TABLE.read_bytes())


@dataclass
class ApiSeat:
    client: object
    """Flask's test client, or anything with the same `get` and `post`."""
    table_id: str
    key: str
    url: str

    @classmethod
    def at_new_table(cls, client, file):
        reply = client.post("/api/tables", json=file)
        assert reply.status_code == 201, reply.text
        return cls(client, reply.json["id"], reply.json["key"], reply.json["url"])

    def get(self, path=""):
        return self.client.get(f"/api/tables/{self.table_id}{path}", headers={"Authorization": f"Bearer {self.key}"})

    def post(self, path, body, headers=None):
        headers = {"Authorization": f"Bearer {self.key}"} | (headers or {})
        return self.client.post(f"/api/tables/{self.table_id}{path}", json=body, headers=headers)

    def attempt(self, do, **fields):
        return self.post("/actions", {"do": do, **fields})

    def do(self, do, **fields):
        reply = self.attempt(do, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json

    def table(self):
        return self.get().json

    def sheet(self, id):
        return next(who for who in self.table()["characters"] if who["id"] == id)

    def seat(self, name, *plays):
        reply = self.post("/seats", {"name": name, "plays": plays})
        assert reply.status_code == 201, reply.text
        return ApiSeat(self.client, self.table_id, reply.json["key"], reply.json["url"])


def game(reply):
    """A table's reply without its revision, for telling whether two are the same game."""
    return {key: value for key, value in reply.items() if key != "revision"}
