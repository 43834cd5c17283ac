"""A program written against a release gets the same answers from this version. Never record the calls again."""

import inspect
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.promises.facts import applied, broken, facts
from tests.tables import ApiSeat
from webapp import create_app
from webapp.cli.commands import scarbook

RECORDED = json.loads((Path(__file__).parents[1] / "fixtures" / "release-1.0" / "calls.json").read_bytes())

# The ids that the server makes up. They differ from run to run.
MADE_UP = re.compile(r"\b[0-9a-f]{10}\b")


class Game:
    """A new table with a GM and two players. Made-up ids go by `made-0`, `made-1` and so on, as they are first seen."""

    def __init__(self, app):
        gm = ApiSeat.at_new_table(app.test_client(), RECORDED["file"])
        self.seats = {"gm": gm, "ada": gm.seat("Ann", "ada"), "bram": gm.seat("Ben", "bram")}
        self._aliases = {}

    def _hide(self, value):
        def alias(id):
            return self._aliases.setdefault(id[0], f"made-{len(self._aliases)}")

        return json.loads(MADE_UP.sub(alias, json.dumps(value)))

    def _reveal(self, value):
        return json.loads(re.sub(r"made-(\d+)", lambda alias: list(self._aliases)[int(alias[1])], json.dumps(value)))

    def call(self, seat, path, body):
        """The facts of the reply, and of the table afterwards."""
        seat, path, body = self.seats[seat], self._reveal(path), self._reveal(body)
        reply = seat.get(path) if body is None else seat.post(path, body)
        table = self._hide(self.seats["gm"].table())
        said = {"status": reply.status_code, "type": reply.mimetype, "body": reply.json}
        return facts(self._hide(said)), facts(table)


@pytest.mark.parametrize("number", range(len(RECORDED["games"])))
def test_a_recorded_game_gets_the_same_answers(app, number):
    played, known = Game(app), RECORDED["start"]
    for index, recorded in enumerate(RECORDED["games"][number]):
        reply, table = played.call(*recorded["call"])
        known = applied(known, recorded["table"])
        wrong = broken(recorded["reply"], reply) | broken(known, table, recorded["table"]["gone"])
        assert wrong == {}, f"call {index}: {recorded['call']}"


def test_the_released_addresses_still_open(app, gm):
    browser, table = app.test_client(), f"/t/{gm.table_id}"
    assert browser.get(f"/seat/{gm.key}", follow_redirects=True).status_code == 200
    screens = ["/", "/rules", table, *(f"{table}/{rest}" for rest in ("sheet/ada", "log", "table", "rules"))]
    for path in (*screens, "/healthz", "/api/schema.json"):
        assert browser.get(path).status_code == 200, path


@pytest.mark.parametrize("word", ["taken out", "conceded", "dying", "dead", "retired"])
def test_the_word_for_a_foe_who_is_out_of_play_keeps_its_released_spelling(app, word):
    rival = {"id": "rival", "name": "Rival", "kind": "npc", "shown": "name", "pulp": {"state": word}}
    gm = ApiSeat.at_new_table(app.test_client(), {"name": "Docks", "characters": [rival]})
    assert gm.seat("Ann").sheet("rival")["faring"] == word


def test_the_released_stream_opens_with_the_revision(gm):
    gm.do("night")
    with gm.get("/events") as stream:
        assert next(stream.response) == b'id: 1\ndata: {"revision": 1}\n\n'


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("", "port lan data database base-url proxies table-password tables-per-hour version"),
        ("serve", "port lan data database base-url proxies table-password tables-per-hour"),
        ("gm-link", "data database port base-url"),
        ("backup", "data database"),
        ("restore", "data database"),
    ],
)
def test_the_released_commands_keep_their_flags(command, flags):
    shown = CliRunner().invoke(scarbook, [*command.split(), "--help"])
    assert shown.exit_code == 0
    assert [flag for flag in flags.split() if f"--{flag} " not in shown.output] == []


def test_create_app_keeps_its_arguments(tmp_path):
    assert list(inspect.signature(create_app).parameters)[:2] == ["data", "database"]
    assert create_app(data=str(tmp_path), database=None).test_client().get("/healthz").json == {"ready": True}
