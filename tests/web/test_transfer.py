"""Files in and out through the screens."""

import json
import re

import pytest

from tests.tables import game
from tests.web.cases import at
from tests.web.visitor import Visitor, notice, words

MB = 1024 * 1024


def imported(app, file):
    """The export of the table that the Start screen makes of a file."""
    visitor = Visitor(app)
    done = visitor.start_form("import").preview({"import-file": file}).submit({"import-file": file})
    return visitor.get(json.loads(done.reply.headers["HX-Location"])["path"].replace("/home", "/export.json"))


def file_of(size):
    """On one line, as a script would write it."""
    return b'{"name": "Big", "characters": [{"name": "Fen"}]}'.ljust(size)


def test_an_exported_table_imports_as_the_same_game_and_holds_no_key(app, screen):
    screen.api.do("add", to="settings.damage_types", item={"name": "lightning"})
    export = screen.get(f"{screen.base}/export.json")
    assert export.headers["Content-Disposition"] == 'attachment; filename="The Drowned Abbey.json"'
    assert "log and the seats" in export.json["about"]
    assert screen.api.key not in export.text
    assert imported(app, export.data).data == export.data


def test_an_import_shows_what_the_file_holds_before_it_offers_to_import(app, screen):
    visitor = Visitor(app)
    assert not visitor.start_form("import").node.css("button")
    shown = visitor.start_form("import").preview({"import-file": screen.get(f"{screen.base}/export.json").data})
    count = len(screen.api.table()["characters"])
    assert f"The Drowned Abbey: chapter 2, session 3, {count} characters. Ada Quill," in words(shown.node)
    assert "Your tables" not in visitor.load("/").text


def test_an_exported_character_joins_a_table_beside_their_namesake(screen):
    file, before = screen.get(f"{screen.base}/export.json?who=ada").data, game(screen.api.table())
    shown = screen.form("import_character").preview({"file": file})
    assert "Ada Quill is a player character with Attributes, Merits, Stress & Conditions, 3 armor" in words(shown.node)
    assert "Someone here already has that name" in words(shown.node)
    shown.submit({"file": file})
    *old, new = screen.api.table()["characters"]
    assert old == before["characters"]
    assert new["id"] != "ada"
    assert new | {"id": "ada"} == old[0]


def test_one_character_is_picked_from_a_tables_file_and_another_file_resets_the_pick(screen):
    table, one = screen.get(f"{screen.base}/export.json").data, file_of(0)
    picked = screen.form("import_character").preview({"file": table}).preview({"file": table, "which": "5"})
    assert picked.steps == ["Crypt door joins the table."]
    assert picked.preview({"file": one}).steps == ["Fen joins the table."]


def test_a_character_whose_gear_needs_a_type_that_the_table_lacks_brings_it_along(screen, seated_at):
    armed = {"id": "fen", "name": "Fen", "trine": {"weapons": [{"name": "Rod", "deals": {"lightning": 2}}]}}
    home = seated_at({"name": "Home", "settings": {"damage_types": ["lightning"]}, "characters": [armed]})
    back = screen.form("import_character").submit({"file": home.get(f"{home.base}/export.json?who=fen").data})
    assert back.closed
    assert at(screen.api.table(), "settings.damage_types.lightning.aspect") == "body"


@pytest.fixture(params=["import-file", "file"])
def upload(request, app, screen):
    """Sends a file through either of the two forms that take one."""
    form = screen.form("import_character") if request.param == "file" else Visitor(app).start_form("import")
    return lambda file: form.submit({request.param: file})


def test_a_file_of_exactly_5_mb_gets_through(upload):
    assert upload(file_of(5 * MB)).closed


def test_a_larger_file_is_refused_with_the_limit(upload):
    message = "That file is too large: the limit is 5 MB."
    assert list(upload(file_of(5 * MB + 1)).errors.values()) == [message]
    huge = upload(file_of(6 * MB)).reply
    assert (huge.status_code, notice(huge)) == (413, message)


def test_other_forms_keep_the_1_mb_limit(screen):
    assert screen.form("new_hero").submit({"name": "x" * 2 * MB}).status == 413


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "This is empty"),
        (b'{"name": "T", "characters": [', "it is cut short"),
        (b'{"name": "T", "charcters": []}', "did you mean “characters”"),
        (b'{"format": 2, "name": "T"}', "format “2”"),
        (b"%PDF-1.7\n\xe2\xe3", "no Scarbook file"),
    ],
)
def test_a_bad_file_is_refused_beside_its_field(upload, file, cause):
    back = upload(file)
    [(field, message)] = back.errors.items()
    assert (back.status, field.endswith("file"), cause in message) == (422, True, True), message


def test_the_markdown_log_tells_the_whole_story_in_order(screen):
    for _ in range(60):
        screen.api.do("roll")
    screen.api.do("undo", entry=screen.api.do("mark", who="ada", merit="otter", by=1)["entry"])
    reply = screen.get(f"{screen.base}/log.md")
    title, day, entries = reply.text.split("\n\n")
    assert (title, reply.mimetype) == ("# The Drowned Abbey", "text/markdown")
    assert re.fullmatch(r"## \d{4}-\d\d-\d\d \(UTC([+-]\d\d:\d\d)?\)", day)
    lines = entries.splitlines()
    assert len(lines) == 62
    assert re.fullmatch(r"- Entry 61, \d\d:\d\d \*\*GM\*\*: .*otter.* \*\(undone\)\*", lines[60])
