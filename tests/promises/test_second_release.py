"""A database and exports as release 1.1 wrote them. Every later version must open them: never make them again."""

import json
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from tests import pictures
from tests.promises.facts import broken, facts
from tests.tables import ApiSeat, game
from tests.web.visitor import Visitor, words

FIXTURES = Path(__file__).parents[1] / "fixtures" / "release-1.1"
KNOWN, EXPORT = (json.loads((FIXTURES / f"{name}.json").read_bytes()) for name in ("database", "table"))
NOW = {"chapter": 3, "session": 4, "scene": 9}
TEAL, NAVY, RED = (0, 4, 4), (0, 0, 4), (8, 0, 0)


@pytest.fixture
def stored(opened):
    return opened(FIXTURES / "scarbook.sqlite3")


def seat(app, name):
    return ApiSeat(app.test_client(), KNOWN["id"], KNOWN["keys"][name], f"/seat/{KNOWN['keys'][name]}")


def colour(seat, who):
    """In eighths, as a JPEG is not exact."""
    return tuple(round(each / 32) for each in Image.open(BytesIO(pictures.fetched(seat, who).data)).getpixel((9, 9)))


def picked(items, *keys):
    return [tuple(item[key] for key in keys) for item in items]


def assert_holds_the_evening(gm):
    table = gm.table()
    ada, bram, cosima, _abbot, _eel, door, *monks, sentry = table["characters"]
    assert table["clock"] == NOW | {"titles": {"chapter": "The Bell", "session": "Low tide", "scene": "In the nave"}}
    assert (table["notes"], table["gm_notes"]) == ("The tide turns at midnight.", "The bell is cracked.")
    assert table["turns"] == {"round": 1, "now": "bram", "acted": ["ada"]}
    assert [table["settings"][key] for key in ("foes_take_hits", "cut_takes", "aspect_bonus")] == [True, "pool", 3]
    assert picked(table["encounters"], "name", "notes") == [("Crypt", "They rise when the door opens.")]
    assert picked(monks, "name", "benched", "encounter") == [(f"Drowned monk{n}", True, "Crypt") for n in ("", " 2")]
    assert (cosima["benched"], door["inert"], ada["concept"]) == (True, True, "Salvager, and Ærø’s best diver")
    assert (colour(gm, "ada"), colour(gm, "eel")) == (TEAL, NAVY)
    assert picked(ada["tags"], "name", "until") == [("Invisible", "scene")]
    assert picked(ada["items"], "name", "count", "text") == [("Rope", 2, "Tarred.")]
    assert picked(ada["scars"], "name", "story", "healed") == [
        ("Split brow", "The crozier, in the dark.", None),
        ("Wrenched knee", "", NOW),
    ]
    assert (ada["trine"]["spent"]["STR"], ada["trine"]["wildcards_used"]) == (2, 1)
    assert (ada["merits"]["fortune"]["insight"], ada["merits"]["words_owed"]) == (1, 1)
    assert (ada["pulp"]["aspects"][0]["used"], ada["pulp"]["narrow_escape"]) == (True, 9)
    assert (sentry["pulp"]["foe"], sentry["pulp"]["stress"]) == ({"rank": "good", "stress_boxes": 2}, 1)
    assert picked(ada["waiting"], "do", "attacker") == [("roll_check", "abbot"), ("roll_ability", None)]
    assert [each["do"] for each in bram["waiting"]] == ["damage", "harm", "defeat", "roll_check", "roll_ability"]
    assert (bram["waiting"][2]["stress"], len(bram["waiting"][2]["rolled"]["faces"])) == (2, 4)


def assert_play_goes_on(gm, ada, bram):
    check, defence = (each["id"] for each in gm.sheet("ada")["waiting"])
    assert ada.do("roll_check", who="ada", waiting=check, dice=[6, 1])["roll"]["outcome"] == "hit"
    assert ada.do("roll_ability", who="ada", waiting=defence, dice=0)["roll"]["total"] == 1
    damage, harm, defeat, *_ = (each["id"] for each in gm.sheet("bram")["waiting"])
    bram.do("answer", who="bram", waiting=damage, spread={"FIT": 3})
    bram.do("answer", who="bram", waiting=harm, merit="herbs")
    entry = bram.do("answer", who="bram", waiting=defeat)["entry"]
    sheet = gm.sheet("bram")
    assert (sheet["trine"]["current"]["FIT"], sheet["merits"]["tracks"][1]["marked"], sheet["pulp"]["stress"]) == (
        0,
        4,
        2,
    )
    bram.do("undo", entry=entry)
    assert gm.sheet("bram")["pulp"]["stress"] == 0
    bram.do("turn", who="abbot")
    gm.do("enter", encounter="Crypt")
    assert ada.table()["turns"] == {"round": 1, "now": "abbot", "acted": ["ada", "bram"]}
    assert "Drowned monk 2" in [who["name"] for who in ada.table()["characters"]]


def test_the_database_gives_the_gm_and_a_player_the_table_and_the_log_that_they_had(stored):
    for name in ("gm", "ada"):
        reader, known = seat(stored, name), KNOWN[name]
        log = reader.get("/log").json["entries"]
        log += reader.get(f"/log?before={log[-1]['entry']}").json["entries"]
        assert broken(facts(known), facts({"table": reader.table(), "log": log})) == {}
        assert picked(log, "steps", "at") == picked(known["log"], "steps", "at")
    assert_holds_the_evening(seat(stored, "gm"))
    entries = {each["entry"]: each for each in seat(stored, "gm").get("/log").json["entries"]}
    assert entries[20]["roll"] == {"dice": [6, 5], "outcome": "hit"}
    assert [number for number, each in entries.items() if each["undone"]] == [38, 35]
    for secret in ("Drowned monk", "Crypt eel", "secretly", "cracked"):
        assert secret not in seat(stored, "ada").get().text + seat(stored, "ada").get("/log").text


def test_its_seats_keys_invitation_library_and_recap_still_work(stored):
    again = seat(stored, "ada").post("/actions", {"do": "roll"}, {"Idempotency-Key": "once"})
    assert again.json["entry"] == 41
    assert seat(stored, "wall").attempt("roll").status_code == 403
    assert "Ada Quill" in stored.test_client().get(seat(stored, "wall").url, follow_redirects=True).text
    assert "Ann" in stored.test_client().get(f"/join/{KNOWN['invitation']}").text
    gm = Visitor(stored, seat(stored, "gm"))
    assert "Split brow" in gm.get(f"{gm.base}/recap/4").text
    gm.client.get(f"/seat/{KNOWN['other']['key']}")
    assert "Marsh hag: Bestiary" in words(gm.form("new_foe").preview({"name": "Marsh"}).node)


def test_its_sealed_bid_stays_sealed_until_the_hand_is_played_out_and_play_goes_on(stored):
    gm, ada, bram = (seat(stored, name) for name in ("gm", "ada", "bram"))
    bids = [picked(each.table()["hand"]["actors"], "attribute", "bid")[0] for each in (ada, gm, bram)]
    assert bids == [("QUI", 3), (None, None), (None, None)]
    gm.do("commit", who="abbot", attribute="AGI", bid=0)
    assert gm.table()["hand"]["results"] == [{"winner": "ada", "loser": "abbot", "deals": {"mind": 2}}]
    gm.do("settle", auto=True)
    assert gm.sheet("abbot")["trine"]["damage"]["KNO"] == 2
    assert_play_goes_on(gm, ada, bram)


def test_its_entries_undo_out_of_order_and_back_to_the_start(stored):
    gm = seat(stored, "gm")
    assert gm.attempt("undo", entry=5).json["later"] == [6]
    undo = seat(stored, "ada").do("undo", entry=6)["entry"]
    assert colour(gm, "ada") == RED
    for entry in (undo, *range(56, 0, -1)):
        gm.do("undo", entry=entry)
    assert broken(facts(game(KNOWN["start"])), facts(game(gm.table()))) == {}


def test_the_export_opens_whole_and_play_goes_on(app):
    gm = ApiSeat.at_new_table(app.test_client(), EXPORT)
    found = facts(gm.table())
    kept = {key: value for key, value in EXPORT.items() if key not in ("about", "portraits", "hand")}
    assert broken(facts(kept), found) == {} and found["/hand"] is None
    assert_holds_the_evening(gm)
    assert_play_goes_on(gm, gm.seat("Ann", "ada"), gm.seat("Ben", "bram"))


def test_the_encounters_export_opens_at_another_table(app, gm):
    form = Visitor(app, gm).form("import_encounter")
    assert form.submit({"file": (FIXTURES / "encounter.json").read_bytes()}).status == 200
    table = gm.table()
    assert picked(table["encounters"], "name", "notes") == [("Crypt", "They rise when the door opens.")]
    assert picked(table["characters"][-2:], "name", "benched") == [("Drowned monk", True), ("Drowned monk 2", True)]


def assert_keeps_its_secret_types(gm):
    ann = gm.seat("Ann")
    assert gm.table()["secret_types"] == ["damage_types:voidfire", "harm_types:voidsong"]
    assert "void" not in ann.get().text
    gm.do("edit", who=gm.table()["characters"][-1]["id"], set={"shown": "everything"})
    assert "voidfire" in json.dumps(ann.table()["settings"])


def test_the_other_tables_secret_types_stay_secret_until_their_foe_is_shown(stored):
    other = KNOWN["other"]
    assert_keeps_its_secret_types(ApiSeat(stored.test_client(), other["id"], other["key"], f"/seat/{other['key']}"))


def test_so_they_do_in_its_export(app):
    file = json.loads((FIXTURES / "bestiary.json").read_bytes())
    assert_keeps_its_secret_types(ApiSeat.at_new_table(app.test_client(), file))
