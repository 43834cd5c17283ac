"""A program written against a release gets the same answers from this version. Never record the calls again."""

import inspect
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.promises.facts import applied, broken
from tests.promises.playback import Game
from webapp import create_app
from webapp.cli.commands import scarbook

RECORDED = json.loads((Path(__file__).parents[1] / "fixtures" / "release-1.0" / "calls.json").read_bytes())

# Where the release's own result was wrong, by game and call. A game is replayed up to there.
CORRECTED = {}


@pytest.mark.parametrize("number", range(len(RECORDED["games"])))
def test_a_recorded_game_gets_the_same_answers(app, number):
    played, known = Game(app, RECORDED["file"]), RECORDED["start"]
    for index, recorded in enumerate(RECORDED["games"][number]):
        reply, table = played.call(*recorded["call"])
        known = applied(known, recorded["table"])
        wrong = broken(recorded["reply"], reply) | broken(known, table, recorded["table"]["gone"])
        if (number, index) in CORRECTED:
            assert wrong, "This call is listed as corrected, and is answered as it was."
            return
        assert wrong == {}, f"call {index}: {recorded['call']}"


def test_the_released_addresses_still_open(app, gm):
    browser, table = app.test_client(), f"/t/{gm.table_id}"
    assert browser.get(f"/seat/{gm.key}", follow_redirects=True).status_code == 200
    screens = ["/", "/rules", table, *(f"{table}/{rest}" for rest in ("sheet/ada", "log", "table", "rules"))]
    for path in (*screens, "/healthz", "/api/schema.json"):
        assert browser.get(path).status_code == 200, path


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
