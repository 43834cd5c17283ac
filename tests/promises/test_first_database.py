"""A database as the first version wrote it. Every later version must open it: never make this fixture again."""

import json
from pathlib import Path

import pytest

from tests.tables import ApiSeat
from webapp.play import joining

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
KNOWN = json.loads((FIXTURES / "database.json").read_bytes())


@pytest.fixture
def app(opened):
    return opened(FIXTURES / "scarbook.sqlite3")


def seat(app, name):
    return ApiSeat(app.test_client(), KNOWN["id"], KNOWN["keys"][name], "")


def as_far_as(known, found):
    """What was found, without the fields that later versions have added."""
    if isinstance(known, dict) and isinstance(found, dict):
        return {key: as_far_as(known[key], value) for key, value in found.items() if key in known}
    if isinstance(known, list) and isinstance(found, list) and len(known) == len(found):
        return [as_far_as(*pair) for pair in zip(known, found, strict=True)]
    return found


def test_the_whole_table_and_its_log_are_as_they_were(app):
    gm = seat(app, "gm")
    assert as_far_as(KNOWN["table"], gm.table()) == KNOWN["table"]
    assert as_far_as(KNOWN["log"], gm.get("/log").json) == KNOWN["log"]


def test_a_players_key_still_opens_their_own_seat_and_no_more(app):
    player = seat(app, "ada")
    assert "eel" not in {who["id"] for who in player.table()["characters"]}
    assert "Crypt eel" not in player.get("/log").text
    assert player.attempt("mark", who="bram", merit="herbs", by=1).status_code == 403
    assert player.do("mark", who="ada", merit="lungs", by=1)["entry"] == 11


def test_the_invitation_still_shows_the_seats(app):
    invitation = joining.open_invitation(app.extensions["scarbook.host"], KNOWN["invitation"])
    assert sorted(invitation.players.values()) == ["Ada's player", "Bram's player"]


def test_an_old_idempotency_key_is_still_known(app):
    again = seat(app, "ada").post("/actions", {"do": "mark", "who": "ada", "merit": "otter", "by": 2}, KNOWN["retry"])
    assert again.json["entry"] == 2


def test_a_hit_that_waited_can_be_answered(app):
    gm = seat(app, "gm")
    (waiting,) = gm.sheet("bram")["waiting"]
    seat(app, "bram").do("answer", who="bram", waiting=waiting["id"], spread={"FIT": 2})
    assert gm.sheet("bram")["trine"]["current"]["FIT"] == 1


def test_old_entries_can_be_undone_back_to_the_start(app):
    gm = seat(app, "gm")
    assert gm.attempt("undo", entry=5).status_code == 409
    for entry in (10, 9, 8, 7, 4, 3, 2, 1):
        gm.do("undo", entry=entry)
    assert as_far_as(KNOWN["start"], gm.table()) == KNOWN["start"]
