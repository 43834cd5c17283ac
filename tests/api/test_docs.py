"""The API's and the file format's pages say what the code does."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from webapp.cli.commands import scarbook
from webapp.engine.fields import fields_of
from webapp.games import BOOK
from webapp.play.actions import actions_in
from webapp.store.json_schema import file_schema

DOCS = Path(__file__).parents[2] / "docs"
API, FORMAT, HOSTING = ((DOCS / f"{name}.md").read_text("utf-8") for name in ("api", "file-format", "hosting"))


def block(page, language):
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def documented_actions():
    rows = re.findall(r"^\| `(\w+)` \|([^|]*)\|[^|]*\| ([^|]*) \|$", API[API.index("## Actions") :], re.M)
    return {do: (set(re.findall(r"`(\w+)`", fields)), players) for do, fields, players in rows if do != "do"}


def test_the_documented_actions_and_their_fields_are_the_codes():
    in_code = {do: set(fields_of(kind)) for do, kind in actions_in(BOOK).items()}
    in_code["defeat"].discard("choices")  # Every hit takes it, but a defeat leaves nothing to choose.
    assert {do: fields for do, (fields, _) in documented_actions().items()} == in_code


def test_the_actions_documented_as_closed_to_players_are_the_codes():
    closed = {do for do, (_, players) in documented_actions().items() if players == "nobody"}
    assert closed == {do for do, kind in actions_in(BOOK).items() if kind.gm_only}


def test_the_documented_routes_are_the_codes(app):
    rules = (rule for rule in app.url_map.iter_rules() if rule.rule.startswith(("/api/", "/healthz")))
    routes = {f"{method} {re.sub('<.*?>', 'ID', rule.rule)}" for rule in rules for method in rule.methods}
    documented = set(re.findall(r"^\| `(\w+ /\S+)`", API, re.M))
    assert documented == {route for route in routes if not route.startswith(("HEAD", "OPTIONS"))}


def test_the_documented_commands_flags_and_variables_are_the_codes():
    flags = {(each.opts[0], each.envvar) for each in scarbook.params if each.envvar}
    assert set(re.findall(r"^\| `(--[\w-]+).*?` \| `(\w+)", HOSTING, re.M)) == flags
    assert set(re.findall(r"`scarbook ([a-z][\w-]*)", HOSTING)) == set(scarbook.commands)


def test_each_screen_that_is_offered_opens(app, gm):
    browser = app.test_client()
    browser.get(f"/seat/{gm.key}")
    offered = re.findall(r"`(/\S*)`", re.search("- The addresses of these screens:(.*?)\n-", API, re.S)[1])
    paths = [each.replace("ID", gm.table_id).replace("CHARACTER", "ada") for each in offered]
    assert [browser.get(path).status_code for path in paths] == [200] * 8


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("sh")), reason="needs curl and sh")
def test_the_curl_example_runs(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    script = block(API, "sh").replace("127.0.0.1:5000", f"127.0.0.1:{server.port}")
    run = subprocess.run(["sh", "-ec", script], capture_output=True, check=True, timeout=60)
    preview, done, log = map(json.loads, run.stdout.splitlines())
    assert "Strength 3 → 1, Agility 3 → 2" in done["steps"][-1]
    assert preview["steps"] == done["steps"] == log["entries"][0]["steps"]


def test_the_hand_edit_examples_apply(gm):
    assert [gm.post("/actions", json.loads(line)).status_code for line in block(API, "json").splitlines()] == [200] * 4


def test_the_example_file_opens(app):
    assert app.test_client().post("/api/tables", data=block(FORMAT, "json")).status_code == 201


def test_every_field_of_the_file_is_documented():
    schema = file_schema(BOOK)
    fields = {name for each in (schema, *schema["$defs"].values()) for name in each.get("properties", ())}
    assert fields - set(re.findall(r"`([$\w]+)`", FORMAT)) == {"faring"}  # Only a player's reply has it.
