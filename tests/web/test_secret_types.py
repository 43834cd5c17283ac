"""A house type that comes with an unseen foe is as secret as the foe."""

import json

import pytest

from tests.playing import named, npc, pc
from tests.tables import ApiSeat
from tests.web.visitor import Visitor

THEIRS = {"damage_types": [{"name": "voidfire"}], "harm_types": [{"name": "voidsong"}]}
WRAITH = npc("wraith", trine={"weapons": [named("touch", deals={"voidfire": 2})]}, merits={"resists": ["voidsong"]})
ARRIVALS = [
    {"do": "import_encounter", "name": "Crypt", "characters": [WRAITH]},
    {"do": "add_foe", "character": WRAITH, "encounter": "Crypt"},
    {"do": "add_foe", "character": WRAITH},
]


@pytest.fixture
def gm(app):
    return ApiSeat.at_new_table(app.test_client(), {"name": "Pass", "characters": [pc("ada", trine={}, merits={})]})


@pytest.fixture
def known(app, gm):
    """Which of the two types a player can read of, anywhere."""
    ann = Visitor(app, gm.seat("Ann", "ada"))

    def known():
        paths = ("/log", "/rules?of=trine", "/rules?of=merits", "/export.json", "/screen")
        pages = [ann.client.get(ann.base + path) for path in paths]
        assert {page.status_code for page in pages} == {200}
        read = [
            json.dumps([ann.api.table(), ann.api.get("/log").json]),
            ann.form("hit", "ada", part="trine").reply.text,
        ]
        everything = " ".join(read + [page.text for page in pages]).lower()
        return [name for name in ("voidfire", "voidsong") if name in everything]

    return known


def wraith(gm):
    return gm.table()["characters"][-1]["id"]


@pytest.mark.parametrize("arrival", ARRIVALS)
def test_players_learn_of_a_type_only_when_its_foe_comes_into_sight(gm, known, arrival):
    gm.do(**arrival, settings=THEIRS)
    assert (gm.table()["secret_types"], known()) == (["damage_types:voidfire", "harm_types:voidsong"], [])
    gm.do("edit", who=wraith(gm), set={"shown": "name", "benched": False})
    assert (gm.table()["secret_types"], known()) == ([], ["voidfire", "voidsong"])


def test_a_hit_from_hiding_gives_away_only_its_own_type_and_undo_makes_it_secret_again(gm, known):
    gm.do(**ARRIVALS[2], settings=THEIRS)
    entry = gm.do("damage", who="ada", deals={"voidfire": 2})["entry"]
    assert known() == ["voidfire"]
    gm.do("undo", entry=entry)
    assert sorted(gm.table()["secret_types"]) == ["damage_types:voidfire", "harm_types:voidsong"]


def test_import_character_still_adds_its_types_for_everyone(gm, known):
    gm.do("import_character", character=WRAITH, settings=THEIRS)
    assert known() == ["voidfire", "voidsong"]


@pytest.mark.parametrize(
    "edit, secrets",
    [
        ({"do": "edit", "set": {"settings.damage_types.voidfire.short": "VF"}}, ["voidfire", "voidsong"]),
        ({"do": "edit", "set": {"settings.damage_types.voidfire.name": "voidfires"}}, ["voidfires", "voidsong"]),
        ({"do": "edit", "set": {"settings.harm_types.voidsong": {"name": "voidsongs"}}}, ["voidfire", "voidsongs"]),
        ({"do": "remove", "path": "settings.damage_types.voidfire"}, ["voidsong"]),
    ],
)
def test_a_type_stays_secret_when_the_gm_edits_it_and_undoes_that(gm, known, edit, secrets):
    def secret_names():
        return sorted(mark.partition(":")[2] for mark in gm.table()["secret_types"])

    gm.do(**ARRIVALS[2], settings=THEIRS)
    if edit["do"] == "remove":
        gm.do("edit", who=wraith(gm), set={"trine.weapons": []})
    reply = gm.do(**edit)
    assert "void" in json.dumps(reply["steps"]).lower()
    assert (secret_names(), known()) == (secrets, [])
    gm.do("undo", entry=reply["entry"])
    assert (secret_names(), known()) == (["voidfire", "voidsong"], [])


def test_players_still_hear_of_a_house_rule_that_was_changed_along_with_a_secret_type(gm, known):
    gm.do(**ARRIVALS[2], settings=THEIRS)
    gm.do("edit", set={"settings.damage_types.voidfire.short": "VF", "settings.foes_take_hits": True})
    assert known() == []
    assert "no → yes" in json.dumps(gm.seat("Bo").get("/log").json, ensure_ascii=False)
