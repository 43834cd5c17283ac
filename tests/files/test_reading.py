"""Files as people save them, and files that are wrong."""

import codecs
import json

import pytest

from tests.tables import ApiSeat, example
from webapp.store import tables

TEXT = json.dumps(example() | {"name": "Abbaye noyée 寺"}, indent=2, ensure_ascii=False)


def send(app, data):
    return app.test_client().post("/api/tables", data=data)


def opened(app, data):
    reply = send(app, data)
    assert reply.status_code == 201, reply.text
    return ApiSeat(app.test_client(), reply.json["id"], reply.json["key"], reply.json["url"]).table()


def with_sheet(**sheet):
    return json.dumps({"name": "T", "characters": [{"id": "a", "name": "Ada"} | sheet]})


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(TEXT.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(TEXT.encode("utf-16"), id="UTF-16"),
        pytest.param(codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"), id="UTF-16, big end first"),
        pytest.param(TEXT.encode("utf-16-le"), id="UTF-16 with no mark"),
        pytest.param(TEXT.encode("utf-32"), id="UTF-32"),
        pytest.param(TEXT.replace("\n", "\r\n").encode() + b"\r\n\x1a", id="CRLF"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(app, data):
    assert opened(app, data) == opened(app, TEXT.encode())


def test_keys_and_words_may_be_in_any_case_and_numbers_and_flags_in_quotes(app):
    armor = {"ID": "mail", "Name": "Mail", "Worn": " No ", "Against": {"FIRE": "2", "Body": 1.0}}
    loose = with_sheet(
        Kind="NPC",
        TRINE={"Base": {"str": " +5 ", "Presence": "–"}, "Armor": [armor]},
        Merits={"Resists": "Cold", "Tracks": [{"id": "salts", "name": "Salts", "antidote": "TRUE"}]},
        Pulp={"State": "Taken Out", "Abilities": {"Courage": "GREAT"}, "Power Max": "4"},
        Notes="One\r\nTwo",
    )
    armor = {"id": "mail", "name": "Mail", "worn": False, "against": {"fire": 2, "body": 1}}
    strict = with_sheet(
        kind="npc",
        trine={"base": {"STR": 5, "PRE": None}, "armor": [armor]},
        merits={"resists": ["cold"], "tracks": [{"id": "salts", "name": "Salts", "antidote": True}]},
        pulp={"state": "taken_out", "abilities": {"courage": "great"}, "power_max": 4},
        notes="One\nTwo",
    )
    assert opened(app, loose) == opened(app, strict)


def test_a_types_name_matches_however_its_accents_are_composed(app):
    file = json.loads(with_sheet(trine={"armor": [{"name": "Cape", "against": {"Ge\u0301l": 1}}]}))
    table = opened(app, json.dumps(file | {"settings": {"damage_types": ["g\u00e9l"]}}))
    assert table["characters"][0]["trine"]["armor"][0]["against"] == {"g\u00e9l": 1}


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        ('{"name": "T",\n "characters": [{"na', 400, "it is cut short, at line 2"),
        ('{"name": "T",\n}', 400, "a comma after the last item"),
        ('{"name": "T" // ours\n}', 400, "comments are not allowed, at line 1, column 14"),
        ("{“name”: “T”}", 400, "quotes must be plain double ones"),
        ('```json\n{"name": "T"}\n```', 400, "Markdown code fence"),
        ('{\n"name": "noyée"}'.encode("cp1252"), 400, "Line 2 is not UTF-8 text"),
        ('# ours\n{"name": "T"}', 400, "comments are not allowed"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", 400, "This is no Scarbook file: it is a PDF."),
        ("# The Abbey\n\n## 2026-01-01\n\n- 19:00 **GM**: A night.", 400, "no Scarbook file: it is text to read"),
        (b"\x89PNG\r\n\x1a\n\x00", 400, "This is no Scarbook file. Choose"),
        ("name,STR\nAda,3".encode("utf-16"), 400, "This is no Scarbook file. Choose"),
        ('{\\rtf1 {"name": "T"}}', 400, "no Scarbook file: it is rich text"),
        (b"SQLite format 3\x00", 400, "`scarbook restore`"),
        ("[]", 422, "This is no Scarbook file."),
        ('{"name": "Ada", "type": "character", "system": {}}', 422, "no Scarbook file: it is some other JSON"),
        ('{"format": "tracker", "heroes": []}', 422, "This is no Scarbook file"),
        ('{"name": "Ada", "trine": {}}', 422, "This is a sheet on its own"),
        ('{"name": "T", "characters": [], "clock": {}, "mood": 1}', 422, "“mood” is not a known field"),
        ("{}", 422, "name: this is needed, and is missing."),
        ('{"name": "T", "name": "U"}', 422, "“name” is there twice"),
        ('{"name": "T", "Name": "U"}', 422, "“name” is there twice"),
        ('{"format": 2, "title": "T"}', 422, "of format “2”, and this Scarbook reads format 1"),
        ('{"name": "T", "Charcters": []}', 422, "“Charcters” is not a known field (did you mean “characters”?)."),
        ('{"name": "T\\u0000"}', 422, "name: text cannot hold the character U+0000."),
        ('{"name": "T", "aspects": [{"name": "Fog", "on": ["zed"]}]}', 422, "Fog is on “zed”"),
        ('{"name": "T", "characters": [{"id": "a", "name": "A"}, {"id": "a", "name": "B"}]}', 422, "“a” is used twice"),
        (with_sheet(id="a.b"), 422, "characters[0] (Ada).id: “a.b” will not do"),
        (with_sheet(trine={"base": {"STR": 101}}), 422, "characters[0] (Ada).trine.base.STR: “101” is too high"),
        (with_sheet(trine={"base": {"STR": 2.5}}), 422, "trine.base.STR: “2.5” is not a whole number"),
        (with_sheet(trine={"damage": {"STR": None}}), 422, "trine.damage.STR: “null” is not a whole number"),
        (with_sheet(trine={"damage": {"STR": 4}}), 422, "Ada: Strength can take at most 3 damage"),
        (with_sheet(trine={"armor": [{"name": "Mail", "against": {"fyre": 1}}]}), 422, "Ada: Mail needs “fyre”"),
        (with_sheet(merits={"tracks": [{"name": "Wit", "marked": 3, "burned": 3}]}), 422, "Ada: Wit has 5 boxes"),
        (with_sheet(merits={"tracks": [{"id": "w", "name": "Wit"}] * 2}), 422, "Ada: the id “w” is used twice"),
        (with_sheet(pulp={"conditions": {"broken": {}}}), 422, "Ada needs a Knack"),
        (with_sheet(pulp={"state": "asleep"}), 422, "pulp.state: “asleep” should be active, taken_out"),
        (with_sheet(trine={}, waiting=[{"do": "damage"}]), 422, "characters[0] (Ada).waiting[0].deals: this is needed"),
    ],
)
def test_a_bad_file_is_refused_whole_with_the_place_and_the_cause(app, host, data, status, words):
    with host.database.reading() as connection:
        before = tables.names(connection)
    reply = send(app, data)
    assert reply.status_code == status
    assert words in reply.json["detail"]
    with host.database.reading() as connection:
        assert tables.names(connection) == before


def test_a_file_may_name_its_schema_for_an_editor(app):
    file = {"$schema": "schema.json", "name": "T"}
    assert app.test_client().post("/api/tables", json=file).status_code == 201
