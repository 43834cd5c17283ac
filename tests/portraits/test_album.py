"""Portraits at a table: who may set and see them, and how they travel."""

import base64
import json
from io import BytesIO

import pytest
from PIL import Image
from sqlalchemy import func, select

from tests.pictures import fetched, plain, put, saved
from tests.tables import ApiSeat
from tests.web.visitor import Visitor
from webapp.play.portraits import album
from webapp.play.seating import seat_for
from webapp.store import models, portraits
from webapp.web.http.uploads import MAX_PHOTO_BYTES

RED, BLUE = plain("red"), plain("blue")


def stored(host, gm):
    with host.database.reading() as connection:
        return connection.scalar(select(func.count()).where(models.portraits.c.table_id == gm.table_id))


def exported(app, seat, query=""):
    screen = Visitor(app, seat)
    return screen.get(f"{screen.base}/export.json{query}")


def test_a_player_sets_removes_and_undoes_their_own_portrait_and_nobody_elses(gm):
    ann = gm.seat("Ann", "ada")
    assert put(ann, "bram", RED).status_code == 403
    first, again = (put(ann, "ada", RED, **{"Idempotency-Key": "one"}).json for _ in range(2))
    assert first == again == {"entry": 1, "revision": 1, "steps": ["Ada Quill has a new portrait."]}
    picture = fetched(gm, "ada").data
    removal = ann.do("edit", who="ada", set={"portrait": ""})["entry"]
    assert fetched(ann, "ada").status_code == 404
    ann.do("undo", entry=removal)
    assert fetched(ann, "ada").data == picture


def test_a_portrait_opens_only_to_those_who_see_the_name(app, gm):
    put(gm, "eel", RED)
    digest, ann = gm.sheet("eel")["portrait"], Visitor(app, gm.seat("Ann", "ada"))
    address = f"{ann.base}/portraits/{digest}.jpg"
    assert ann.api.attempt("edit", who="ada", set={"portrait": digest}).status_code == 403
    assert ann.api.attempt("add_character", character={"name": "Spy", "portrait": digest}).status_code == 403
    assert ann.api.attempt("portrait", who="ada", digest=digest).status_code == 422
    assert ann.get(address).status_code == 404
    assert "portraits" not in exported(app, ann.api).json

    gm.do("edit", who="eel", set={"shown": "name"})
    assert ann.api.sheet("eel")["portrait"] == digest
    assert ann.get(address).headers["Cache-Control"] == "private, max-age=31536000, immutable"
    assert app.test_client().get(address).status_code == 401
    assert list(exported(app, ann.api).json["portraits"]) == [digest]

    other = ApiSeat.at_new_table(gm.client, {"name": "Other", "characters": [{"id": "spy", "name": "Spy"}]})
    other.do("edit", who="spy", set={"portrait": digest})
    assert fetched(other, "spy").status_code == 404
    spy = Visitor(app, other)
    assert spy.get(f"{spy.base}/portraits/{digest}.jpg").text == '<svg xmlns="http://www.w3.org/2000/svg"/>'


def test_copies_share_a_portrait_which_travels_unchanged_and_goes_with_the_table(app, host, gm):
    put(gm, "ada", RED)
    put(gm, "bram", BLUE)
    (copy,) = gm.do("copy", who="ada")["ids"]
    picture, file = fetched(gm, copy).data, exported(app, gm).json
    moved = ApiSeat.at_new_table(gm.client, file)
    assert (stored(host, moved), fetched(moved, "ada").data) == (2, picture)
    assert exported(app, moved).json == file

    alone = exported(app, gm, "?who=ada")
    assert len(alone.json["portraits"]) == 1
    screen = Visitor(app, ApiSeat.at_new_table(gm.client, {"name": "Other"}))
    form = screen.form("import_character").preview({"file": alone.data})
    assert stored(host, screen.api) == 0
    assert form.submit({"file": alone.data}).closed
    assert fetched(screen.api, "ada").data == picture
    screen.post(f"{screen.base}/delete")
    assert stored(host, screen.api) == 0


def file_with(picture):
    sheets = [{"id": "a", "name": "Ada", "portrait": "a" * 32}, {"id": "b", "name": "Bo", "portrait": "b" * 32}]
    return {"name": "Mine", "characters": sheets, "portraits": {"a" * 32: picture}}


def test_an_imported_picture_is_treated_as_a_photo_and_a_missing_one_is_dropped(app):
    gm = ApiSeat.at_new_table(app.test_client(), file_with(base64.b64encode(RED).decode()))
    assert Image.open(BytesIO(picture := fetched(gm, "a").data)).size == (384, 384)
    assert [gm.sheet(id)["portrait"] for id in "ab"] == [portraits.digest_of(picture), ""]


@pytest.mark.parametrize("picture", [base64.b64encode(b"<svg onload='x'/>").decode(), "é", 5, None])
def test_a_file_whose_portrait_is_no_picture_is_refused_by_name(app, picture):
    reply = app.test_client().post("/api/tables", json=file_with(picture))
    assert reply.status_code == 422
    assert reply.json["detail"].startswith("Ada's portrait cannot be imported")


@pytest.mark.parametrize(
    ("photo", "status", "words"),
    [
        (b"", 422, "no picture"),
        (b"%PDF-1.7", 422, "no picture"),
        (saved(Image.effect_noise((200, 200), 50), "JPEG")[:5000], 422, "cut short"),
        (MAX_PHOTO_BYTES + 2**20, 413, "the limit is 40 MB"),
    ],
    ids=["empty", "PDF", "truncated", "huge"],
)
def test_what_is_no_fit_picture_is_refused_and_changes_nothing(host, gm, photo, status, words):
    reply = put(gm, "ada", bytes(photo))
    assert (reply.status_code, gm.table()["revision"], stored(host, gm)) == (status, 0, 0)
    assert words in reply.json["detail"]


def test_a_table_full_of_the_largest_portraits_takes_no_more_and_its_export_fits_a_file(app, host):
    gm = ApiSeat.at_new_table(app.test_client(), {"name": "Gallery"})
    seat = seat_for(host, gm.key)
    for number in range(110):
        album.keep(host, seat, picture := bytes([number]) * 30_000)
        reply = gm.attempt("add_character", character={"name": "A", "portrait": portraits.digest_of(picture)}, parts=[])
        if reply.status_code != 200:
            break
    assert (number, "This table is full" in reply.json["detail"]) == (101, True)
    file = exported(app, gm).data
    assert (len(json.loads(file)["portraits"]), len(file) < 4 * 2**20) == (101, True)


def test_a_table_forgets_the_portraits_that_it_showed_longest_ago(host, gm, monkeypatch):
    monkeypatch.setattr(portraits, "MAX_KEPT", 4)
    seat = seat_for(host, gm.key)

    def show(who, picture):
        album.keep(host, seat, picture)
        return gm.do("edit", who=who, set={"portrait": portraits.digest_of(picture)})["entry"]

    show("ada", b"first")
    for number in range(6):
        show("bram", bytes([number]))
    replacing = show("ada", b"second")
    gm.do("undo", entry=replacing)
    assert (stored(host, gm), fetched(gm, "ada").data, fetched(gm, "bram").data) == (4, b"first", b"\5")
