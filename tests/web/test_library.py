"""+ Foe's library, and encounters as files."""

import json
from urllib.parse import urlsplit

import pytest

from tests.web.test_twin_tables import PICTURES, PORTRAITS, SEEN_FACE
from tests.web.visitor import Visitor, words
from webapp.web.http.guards import WRONG_KEYS

CLAW = {"id": "claw", "name": "Claw", "deals": {"rust": 2}}
GHOUL = {
    "id": "ghoul", "name": "Rust ghoul", "kind": "npc", "shown": "everything", "portrait": SEEN_FACE,
    "gm_notes": "Fears oil", "encounter": "Crypt", "merits": {}, "trine": {"damage": {"STR": 2}, "weapons": [CLAW]},
    "scars": [{"kind": "fall", "name": "Fell"}], "waiting": [{"do": "damage", "deals": {"body": 1}}],
    "tags": [{"name": "Prone"}],
}  # fmt: skip
HOME = PORTRAITS | {
    "name": "Old campaign",
    "settings": {"damage_types": ["rust"]},
    "encounters": [{"name": "Crypt", "notes": "They rise at the bell"}, {"name": "Heist", "notes": "A secret"}],
    "characters": [GHOUL, {"name": "Rusty"}, {"name": "Rust mite", "kind": "npc", "pulp": {}}],
}


@pytest.fixture
def home(seated_at):
    return seated_at(HOME)


@pytest.fixture
def here(seated_at):
    return seated_at({"name": "New campaign", "settings": {"parts": ["trine"]}})


def also_at(visitor, seat):
    visitor.client.get(urlsplit(seat.url).path)


def offered(form):
    return {words(label): label.css_first("input").attributes["value"] for label in form.node.css(".library label")[1:]}


def picked(form, text):
    form = form.preview({"name": text})
    return form.preview({"like": next(iter(offered(form).values()))})


def test_a_foe_comes_from_another_table_unhurt_and_with_all_that_it_needs(here, home):
    also_at(here, home.api)
    assert list(offered(here.form("new_foe").preview({"name": "RUST"}))) == ["Rust ghoul: Old campaign"]
    assert picked(here.form("new_foe"), "rust").preview({"count": "2", "shown": "name"}).submit().closed
    table = here.api.table()
    assert (table["revision"], table["settings"]["damage_types"][-1]["name"]) == (1, "rust")
    assert [who["name"] for who in table["characters"]] == ["Rust ghoul", "Rust ghoul 2"]
    for who in table["characters"]:
        assert (who["trine"]["damage"]["STR"], who["shown"], who["benched"], who["encounter"]) == (0, "name", False, "")
        assert who["scars"] == who["waiting"] == who["tags"] == [] and "merits" not in who
        assert who["trine"]["weapons"][0]["deals"] == {"rust": 2}
    assert here.get(f"{here.base}/portraits/{SEEN_FACE}.jpg").data == PICTURES[SEEN_FACE]
    assert list(offered(here.form("new_foe").preview({"name": "rust"}))) == ["Rust ghoul: This table"]


@pytest.mark.parametrize("role", ["player", "stand-in"])
def test_a_table_where_the_browser_is_not_the_gm_is_closed_to_it(here, home, role):
    id = home.api.table_id
    if role == "player":
        also_at(here, home.api.seat("Pat"))
    else:
        home.post(f"{home.base}/as-player")
        here.client.set_cookie(f"seat_{id}", home.client.get_cookie(f"seat_{id}").value)
    assert offered(here.form("new_foe").preview({"name": "rust"})) == {}
    refused = here.form("new_foe").submit({"name": "rust", "like": f"{id}.ghoul"})
    assert refused.errors == {"like": "That choice is no longer on offer. Pick another."}
    assert here.api.table()["characters"] == []


def test_wrong_keys_are_counted(app, here):
    for n in range(3):
        here.client.set_cookie(f"seat_guess{n}", f"guess{n}")
    here.form("new_foe")
    assert app.extensions["scarbook.rates"].get_window_stats(WRONG_KEYS, "key", "127.0.0.1").remaining == 57


@pytest.mark.parametrize("game", ["trine", "merits", "pulp"])
def test_each_game_has_six_stock_foes_who_can_be_added(seated_at, game):
    gm = seated_at({"name": "One game", "settings": {"parts": [game]}})
    for value in offered(gm.form("new_foe")).values():
        assert gm.form("new_foe").submit({"like": value}).closed, value
    foes = gm.api.table()["characters"]
    assert [(game in who, who["inert"]) for who in foes] == [(True, False)] * 5 + [(True, True)]
    assert len(offered(gm.form("new_foe"))) == 6


def test_a_typed_name_stays_a_new_foes_and_takes_the_place_of_a_pick(here):
    assert here.form("new_foe").preview({"name": "Bandit"}).submit().closed
    assert picked(here.form("new_foe"), "hound").preview({"name": "Heron"}).submit().closed
    made = [(who["name"], who["trine"]["weapons"]) for who in here.api.table()["characters"]]
    assert made == [("Bandit", []), ("Heron", [])]


def test_putting_a_pick_back_keeps_the_tables_parts(screen):
    assert picked(screen.form("new_foe"), "bandit").preview({"like": "new"}).submit().closed
    assert {"trine", "merits", "pulp"} <= screen.api.table()["characters"][-1].keys()


def test_opened_for_an_encounter_it_benches_them_there(here):
    assert here.form("new_foe", item="Ford").submit({"name": "Heron"}).closed
    assert picked(here.form("new_foe", item="ford"), "hound").preview({"count": "2"}).submit().closed
    assert [(who["benched"], who["encounter"]) for who in here.api.table()["characters"]] == [(True, "Ford")] * 3


def exported(visitor, name="crypt"):
    return visitor.get(f"{visitor.base}/export.json?encounter={name}")


def test_an_encounter_moves_as_one_file_and_one_entry(here, home):
    file = exported(home).data
    assert b"Heist" not in file and b"Rusty" not in file and b"Rust mite" not in file
    for _ in range(2):
        assert here.form("import_encounter").preview({"file": file}).submit({"file": file}).closed
    table = here.api.table()
    assert (table["revision"], table["settings"]["damage_types"][-1]["name"]) == (2, "rust")
    assert [(each["name"], each["notes"]) for each in table["encounters"]] == [
        ("Crypt", "They rise at the bell"),
        ("Crypt 2", "They rise at the bell"),
    ]
    assert [(who["name"], who["encounter"], who["benched"], who["scars"]) for who in table["characters"]] == [
        ("Rust ghoul", "Crypt", True, []),
        ("Rust ghoul", "Crypt 2", True, []),
    ]
    assert here.get(f"{here.base}/portraits/{table['characters'][0]['portrait']}.jpg").mimetype == "image/jpeg"
    here.api.do("undo", entry=1, with_later=True)
    assert "Crypt" not in [each["name"] for each in here.api.table()["encounters"]]


def test_an_encounters_foes_may_keep_their_harm(here, home):
    file = exported(home).data
    assert here.form("import_encounter").preview({"file": file}).submit({"file": file, "fresh": False}).closed
    assert here.api.table()["characters"][0]["trine"]["damage"]["STR"] == 2


def test_a_player_learns_nothing_of_an_encounter(app, here, home):
    pat = Visitor(app, home.api.seat("Pat"))
    assert [(exported(pat, name).status_code) for name in ("crypt", "nowhere")] == [403, 403]
    assert exported(home, "nowhere").status_code == 422
    seat = here.api.seat("Pat")
    here.form("import_encounter").submit({"file": exported(home).data})
    seen = json.dumps([seat.table(), seat.get("/log").json])
    assert "Crypt" not in seen and "ghoul" not in seen


def test_a_file_with_no_foes_is_refused(here):
    file = json.dumps({"name": "Party", "characters": [{"name": "Fen"}]}).encode()
    refused = here.form("import_encounter").submit({"file": file})
    assert refused.errors == {"file": "That file holds no encounter and no foe."}
