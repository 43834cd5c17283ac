"""A table's limit in bytes, and the memory that reading tables may take."""

import json
from dataclasses import replace

import pytest

from tests.tables import ApiSeat, example
from webapp.cache import Cache
from webapp.engine.sheet import Character
from webapp.games import BOOK
from webapp.play import tables
from webapp.play.moments import moment_since
from webapp.store import files, parsed, sizes

FULL = (
    "This table is full: a table can hold at most 4 MB. "
    "Delete characters, remove portraits or shorten long notes to make room."
)
TOMES = [{"name": f"Tome {number}", "text": "x" * 20_000} for number in range(50)]
MEGABYTE = {"name": "Scribe", "merits": {"tracks": TOMES}}


def stored_before_the_limit(app, megabytes):
    table = files.read_table(BOOK, example())
    (scribe,) = files.read_table(BOOK, {"name": "Scribes", "characters": [MEGABYTE]}).characters
    scribes = (replace(scribe, id=f"scribe{n}") for n in range(megabytes))
    grown = replace(table, characters=(*table.characters, *scribes))
    seat, key = tables.create(app.extensions["scarbook.host"], grown)
    return ApiSeat(app.test_client(), seat.table_id, key, "")


def test_a_table_grows_to_4_mb_and_can_then_still_be_moved(gm):
    (id,) = gm.do("add_character", character=MEGABYTE)["ids"]
    assert gm.attempt("copy", who=id, count=4).json["detail"] == FULL
    assert len(gm.do("copy", who=id, count=3)["ids"]) == 3
    assert gm.post("/actions?preview=1", {"do": "copy", "who": id}).json["detail"] == FULL
    gm.client.get(f"/seat/{gm.key}")
    exported = gm.client.get(f"/t/{gm.table_id}/export.json").data
    assert gm.client.post("/api/tables", data=exported).status_code == 201


def test_a_table_stored_past_the_limit_plays_and_shrinks_but_takes_nothing_large(app):
    gm = stored_before_the_limit(app, megabytes=7)
    gm.do("mark", who="ada", merit="cloak", by=1)
    gm.seat("Player", "ada")
    gm.do("damage", who=["ada"], deals={"cold": 1})
    gm.do("undo", entry=gm.do("delete", who=["scribe0"])["entry"])
    assert gm.attempt("edit", who="ada", set={"notes": "x" * 3000}).json["detail"] == FULL
    assert gm.attempt("add_character", character={"name": "Wolf"}).json["detail"] == FULL


def test_a_tables_size_is_counted_in_bytes_and_not_in_letters():
    assert [sizes.size_of(text) for text in ("plain", "é🎲")] == [5, 6]


def test_play_does_not_take_a_table_past_the_size_of_a_file():
    sizes.check_growth(sizes.CEILING_BYTES - 10, sizes.CEILING_BYTES, is_play=True)
    with pytest.raises(sizes.Refusal, match="This table is full"):
        sizes.check_growth(sizes.CEILING_BYTES, sizes.CEILING_BYTES + 1, is_play=True)
    assert sizes.CEILING_BYTES < files.MAX_FILE_BYTES


def test_the_cache_of_sheets_forgets_the_oldest_once_it_holds_its_bytes(monkeypatch):
    monkeypatch.setattr(parsed, "_records", Cache(limit=100_000))
    read = parsed.parsed
    texts = [json.dumps({"name": name, "notes": "x" * 20_000}) for name in "ABC"]
    first, second, third = (read(Character, text) for text in texts)
    assert (read(Character, texts[2]) is third, read(Character, texts[1]) is second) == (True, True)
    assert read(Character, texts[0]) is not first


@pytest.mark.parametrize(
    ("action", "count"),
    [({"do": "add_character", "character": {"name": "Wolf"}, "count": 3}, 3), ({"do": "copy", "who": "ada"}, 1)],
)
def test_the_reply_names_the_new_characters_and_so_does_a_repeat(gm, action, count):
    first, again = (gm.post("/actions", action, {"Idempotency-Key": "same"}).json for _ in range(2))
    assert first["ids"] == [who["id"] for who in gm.table()["characters"][-count:]]
    assert again == first


def test_a_screen_that_has_missed_megabytes_is_not_told_of_them(app, gm):
    host = app.extensions["scarbook.host"]
    gm.do("delete", who=gm.do("add_character", character=MEGABYTE)["ids"])
    gm.do("mark", who="ada", merit="cloak", by=1)
    seat = tables.made_with(host, gm.key)
    assert [moment_since(host, gm.table_id, each).news_for(seat).changes is None for each in (0, 2)] == [True, False]
