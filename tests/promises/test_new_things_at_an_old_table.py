"""What later migrations made room for works at a table of the first release, on both databases."""

import json
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from tests import pictures
from tests.tables import ApiSeat
from tests.web.visitor import Visitor

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
KNOWN = json.loads((FIXTURES / "database.json").read_bytes())


@pytest.fixture
def app(opened):
    return opened(FIXTURES / "scarbook.sqlite3")


@pytest.fixture
def gm(app):
    return ApiSeat(app.test_client(), KNOWN["id"], KNOWN["keys"]["gm"], f"/seat/{KNOWN['keys']['gm']}")


@pytest.fixture
def ada(app):
    return ApiSeat(app.test_client(), KNOWN["id"], KNOWN["keys"]["ada"], "")


def ids(seat):
    return {who["id"] for who in seat.table()["characters"]}


def test_a_foe_goes_to_the_bench_is_changed_there_in_secret_and_enters(gm, ada):
    gm.do("bench", who="abbot", encounter="Crypt")
    gm.do("tag", who="abbot", name="Plotting")
    gm.do("untag", who="abbot", name="Plotting")
    gm.do("edit", who="abbot", set={"concept": "Back again"})
    assert "abbot" not in ids(ada) and gm.sheet("abbot")["concept"] == "Back again"
    entry = gm.do("enter", encounter="crypt")["entry"]
    assert "abbot" in ids(ada) and "Plotting" not in ada.get("/log").text
    gm.do("undo", entry=entry)
    assert "abbot" not in ids(ada)


def test_a_portrait_is_kept_replaced_and_brought_back(gm, ada):
    pictures.put(ada, "ada", pictures.plain("red"))
    red = pictures.fetched(gm, "ada").data
    entry = pictures.put(ada, "ada", pictures.plain("blue")).json["entry"]
    assert pictures.fetched(gm, "ada").data != red
    ada.do("undo", entry=entry)
    assert pictures.fetched(gm, "ada").data == red and Image.open(BytesIO(red)).size == (384, 384)


def test_a_seat_watches_and_is_shown_the_invitation(app, gm, ada):
    link = gm.post("/seats", {"name": "Wall", "watch": True}).json
    watcher = ApiSeat(gm.client, gm.table_id, link["key"], link["url"])
    assert ids(watcher) == ids(ada) and watcher.attempt("roll").status_code == 403
    laptop, wall = Visitor(app, gm), app.test_client()
    assert KNOWN["invitation"] not in wall.get(link["url"], follow_redirects=True).text
    laptop.post(f"{laptop.base}/screen/invitation", {"shown": "yes"})
    assert KNOWN["invitation"] in wall.get(link["url"], follow_redirects=True).text


def test_a_card_is_sealed_from_the_gm_until_the_reveal(gm, ada):
    def aspects(seat):
        return [actor["aspect"] for actor in seat.table()["hand"]["actors"]]

    gm.do("hand", who=["ada", "abbot"])
    ada.do("commit", who="ada", aspect="mind")
    assert (aspects(ada), aspects(gm)) == (["mind", None], [None, None])
    gm.do("commit", who="abbot", aspect="spirit")
    assert aspects(ada) == aspects(gm) == ["mind", "spirit"]
