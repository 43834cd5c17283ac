"""What the recording of a release and its tests do alike."""

import sqlite3
from contextlib import closing, contextmanager

from tests.promises.facts import Aliases, facts
from tests.tables import ApiSeat, game


class Game:
    """A new table with a GM and two players, played through the documented routes alone."""

    def __init__(self, app, file):
        gm = ApiSeat.at_new_table(app.test_client(), file)
        self.seats = {"gm": gm, "ada": gm.seat("Ann", "ada"), "bram": gm.seat("Ben", "bram")}
        self.aliases = Aliases()

    def table(self):
        """The GM's reply, without what is made up."""
        return self.aliases.hide(self.seats["gm"].table())

    def call(self, seat, path, body):
        """The facts of the reply, and of the table afterwards."""
        seat, path, body = self.seats[seat], self.aliases.reveal(path), self.aliases.reveal(body)
        reply = seat.get(path) if body is None else seat.post(path, body)
        table = self.table()
        said = {"status": reply.status_code, "type": reply.mimetype, "body": reply.json}
        return facts(self.aliases.hide(said)), facts(table)


def state_of(gm):
    return facts(game(gm.table()))


@contextmanager
def rolled_back(database):
    """Whatever is done to this SQLite file within the block is taken back, log and all."""
    with closing(sqlite3.connect(database)) as live, closing(sqlite3.connect(":memory:")) as copy:
        live.backup(copy)
        yield
        copy.backup(live)
