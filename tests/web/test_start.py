"""Making a table, and sitting down at one."""

import json
from dataclasses import replace

import pytest

from tests.tables import example
from tests.web.visitor import Form, Visitor, button, parsed, words


def arrive(visitor, reply):
    """Follow a reply that leads to another screen."""
    return parsed(visitor.load(json.loads(reply.headers["HX-Location"])["path"]))


@pytest.fixture
def locked(app, monkeypatch):
    options = replace(app.extensions["scarbook.options"], table_password="open sésame")
    monkeypatch.setitem(app.extensions, "scarbook.options", options)


def test_a_new_table_has_the_parts_that_were_chosen(app):
    visitor = Visitor(app)
    arrive(visitor, visitor.start_form("new").submit({"name": "Tuesdays", "parts": ["merits"]}).reply)
    table = visitor.get(f"{visitor.address}/export.json").json
    assert (table["name"], table["settings"]["parts"]) == ("Tuesdays", ["merits"])


def test_a_new_table_needs_a_name_and_a_part(app):
    back = Visitor(app).start_form("new").submit({"parts": []})
    assert (back.status, back.errors) == (422, {"name": "This cannot be empty.", "parts": "Choose at least one game."})


@pytest.mark.parametrize(
    ("id", "field", "typed"),
    [
        ("new", "password", {"name": "Tuesdays"}),
        ("example", "example-password", {}),
        ("import", "import-password", {"import-file": json.dumps(example()).encode()}),
    ],
)
def test_a_wrong_table_password_comes_back_beside_its_field(app, locked, id, field, typed):
    back = Visitor(app).start_form(id).submit(typed | {field: "open barley"})
    assert (back.status, back.errors) == (403, {field: "That is not this server's password for making tables."})
    assert back.node.attributes["id"] == id
    assert "HX-Location" in back.submit(typed | {field: "open sésame"}).reply.headers


def test_a_files_preview_keeps_the_password_that_was_typed(app, locked):
    typed = {"import-file": b'{"name": "T"}', "import-password": "open"}
    assert Visitor(app).start_form("import").preview(typed).values["import-password"] == "open"


def test_a_seats_key_leaves_the_address_bar_for_a_cookie_that_scripts_cannot_read(app, screen):
    seat = screen.api.seat("Ann", "bram")
    assert Visitor(app, seat).address == f"http://localhost{screen.base}/sheet/bram"
    assert Visitor(app, screen.api).address == f"http://localhost{screen.base}"
    assert seat.key not in Visitor(app, seat).load(screen.base).text


@pytest.mark.parametrize(("origin", "secure"), [("http://localhost", False), ("https://localhost", True)])
def test_every_cookie_is_http_only_and_same_site_and_secure_over_https(app, screen, origin, secure):
    visitor = Visitor(app)
    visitor.client = app.test_client()
    visitor.load(f"{origin}/seat/{screen.api.key}")
    visitor.post(f"{origin}{screen.base}/forms/defeat?who=ada", {"margin": "good 1"})
    seat = f"seat_{screen.api.table_id}"
    for name in ("scarbook", seat, f"{seat}_gm", "last_part"):
        cookie = visitor.client.get_cookie(name)
        assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", secure), name


def test_a_player_joins_with_a_free_character_or_a_ready_made_one(app, screen):
    ann, bo = Visitor(app), Visitor(app)
    first, second = (Form(visitor, visitor.load(screen.invitation())) for visitor in (ann, bo))
    assert words(arrive(ann, first.submit({"name": "Ann", "plays": "ada"}).reply).css_first("h1")) == "Ada Quill"
    late = second.submit({"name": "Bo", "plays": "ada"})
    assert late.errors == {"plays": "Someone has just taken that character. Pick another."}
    assert words(arrive(bo, late.submit({"plays": "ready:1"}).reply).css_first("h1")) == "Oswin Vale"


def test_a_gm_who_tries_a_players_link_finds_their_own_seat_on_the_start_screen(screen):
    screen.load(screen.api.seat("Ann", "ada").url)
    assert screen.get(f"{screen.base}/table").status_code == 403
    arrive(screen, screen.post_from(button(screen.load("/"), "Open The Drowned Abbey as GM")))
    assert screen.get(f"{screen.base}/table").status_code == 200


def test_the_start_screen_tells_tables_of_one_name_apart_by_when_they_were_played(screen):
    assert "as GM, not played yet" in words(parsed(screen.load("/")).body)
    screen.api.do("roll")
    assert "as GM, last played" in words(parsed(screen.load("/")).body)


def test_deleting_a_table_offers_its_export_and_then_unseats_everyone(screen, player):
    offer = screen.get(f"{screen.base}/delete")
    assert screen.get(parsed(offer).css_first("a").attributes["href"]).json["name"] == "The Drowned Abbey"
    start = screen.post_from(button(offer, "Delete for good"))
    assert (start.headers["HX-Push-Url"], "Drowned" in start.text) == ("/", False)
    assert screen.client.get_cookie(f"seat_{screen.api.table_id}") is None
    assert (player.get(player.base).status_code, screen.api.get().status_code) == (401, 401)
