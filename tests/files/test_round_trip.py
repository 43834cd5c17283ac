"""Export then import is the same game, and the schema describes the file."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.tables import ApiSeat, example, game
from webapp.games import BOOK
from webapp.store import files
from webapp.store.documents import document

# Written by Scarbook at format 1. Every later version must open it, so it is never made again.
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1" / "table.json"


def format_1():
    return json.loads(FORMAT_1.read_bytes())


def leaves(value, path=()):
    if value and isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


@pytest.fixture
def gm(app):
    return ApiSeat.at_new_table(app.test_client(), format_1())


@pytest.fixture
def schema(app):
    published = app.test_client().get("/api/schema.json").json
    Draft202012Validator.check_schema(published)
    return Draft202012Validator(published)


def test_a_format_1_export_opens_with_every_value_that_it_holds(gm):
    opened = dict(leaves(gm.table()))
    assert [path for path, value in leaves(format_1()) if opened.get(path, ...) != value] == [("about",)]


def test_everything_that_waited_in_a_format_1_export_can_be_answered(gm):
    waiting = [(who["id"], each) for who in gm.table()["characters"] for each in who["waiting"]]
    assert {each["do"] for _, each in waiting} == {"damage", "harm", "poison", "defeat", "sacrifice"}
    for who, each in waiting:
        gm.do("answer", who=who, waiting=each["id"], auto=True)
    assert not any(who["waiting"] for who in gm.table()["characters"])


def test_the_gms_reply_and_an_export_each_import_as_the_same_game(gm):
    gm.do("harm", who="ada", level="high", types=["dread"])
    reply = gm.table()
    export = json.loads(files.write_table(BOOK, document(files.read_table(BOOK, reply))))
    for file in (reply, export):
        assert game(ApiSeat.at_new_table(gm.client, file).table()) == game(reply)
    assert "scarbook backup" in export["about"]


def test_a_characters_file_brings_the_types_that_their_gear_needs(app):
    gm = ApiSeat.at_new_table(app.test_client(), format_1())
    gm.client.get(f"/seat/{gm.key}")
    alone = ApiSeat.at_new_table(gm.client, gm.client.get(f"/t/{gm.table_id}/export.json?who=ada").json)
    assert alone.table()["characters"] == [gm.sheet("ada")]


def test_derived_values_are_ignored_on_import(gm):
    reply = gm.table()
    reply["characters"][0]["trine"]["current"] = {"STR": 99}
    assert ApiSeat.at_new_table(gm.client, reply).sheet("ada")["trine"]["current"]["STR"] == 4


def test_missing_ids_are_made_up_and_differ(app):
    file = {"name": "T", "characters": [{"name": "Twin"}, {"name": "Twin", "id": None}, {"name": "Twin", "id": ""}]}
    assert len({who["id"] for who in ApiSeat.at_new_table(app.test_client(), file).table()["characters"]} - {""}) == 3


def test_an_export_gives_up_its_indentation_rather_than_pass_5_mb():
    sheets = [{"name": "A", "notes": "x" * 10_270}] * 500
    table = document(files.read_table(BOOK, {"name": "T", "characters": sheets}))
    written = files.write_table(BOOK, table)
    assert len(written) <= 5 * 1024 * 1024 < len(json.dumps(table, indent=2))
    assert document(files.read_table(BOOK, files.parse_json(written))) == table


def test_the_fullest_export_of_the_first_release_still_opens_and_moves_on(app):
    def compact(value):
        return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()

    file = json.loads(FORMAT_1.read_bytes())
    file["characters"] += [file["characters"][0] | {"id": f"c{n}", "notes": ""} for n in range(450)]
    spare = (5 * 2**20 - 2000 - len(compact(file))) // 450
    for who in file["characters"][-450:]:
        who["notes"] = "x" * spare
    sent = compact(file)
    assert app.test_client().post("/api/tables", data=sent).status_code == 201
    table = document(files.read_table(BOOK, file))
    again = files.read_table(BOOK, json.loads(files.write_table(BOOK, table)))
    assert document(again) == table


def test_the_schema_accepts_the_example_an_export_and_the_gms_reply(schema, gm):
    for file in (example(), format_1(), gm.table(), {"name": "Bare"}):
        assert [error.message for error in schema.iter_errors(file)] == []


def subschemas(node):
    yield node
    for word, inner in node.items():
        if word in ("properties", "$defs"):
            inner = list(inner.values())
        for each in inner if isinstance(inner, list) else [inner]:
            if isinstance(each, dict) and word != "default":
                yield from subschemas(each)


def test_the_schema_has_only_the_standards_keywords_as_strict_validators_demand(schema):
    notes = {"$schema", "$defs", "title", "description", "default"}
    assert {word for each in subschemas(schema.schema) for word in each} <= {*schema.VALIDATORS, *notes}


def test_the_schemas_patterns_take_any_script_even_where_their_classes_are_ascii(schema):
    kind, sheet = (schema.schema["$defs"][name]["properties"] for name in ("DamageType", "Character"))
    for field, good in (
        (kind["name"], "brûlure d'été"),
        (kind["name"], "अग्नि"),
        (kind["short"], "Brû"),
        (sheet["id"], "zoë-2"),
    ):
        assert re.search(field["pattern"], good, re.ASCII)
        assert not re.search(field["pattern"], "a.1", re.ASCII)


@pytest.mark.parametrize(
    "sheet",
    [
        {"name": ""},
        {"id": "a b"},
        {"nmae": "A"},
        {"kind": "monster"},
        {"trine": {"base": {"STR": 101}}},
        {"trine": {"base": {"LUCK": 3}}},
        {"merits": {"tracks": [{"name": "Wit", "boxes": 13}]}},
        {"merits": {"tracks": [{"boxes": 3}]}},
        {"pulp": {"abilities": {"courage": "epic"}}},
        {"trine": {}, "waiting": [{"deals": {"body": 1}}]},
    ],
)
def test_the_schema_and_the_reader_both_refuse_a_bad_sheet(app, schema, sheet):
    file = {"name": "T", "characters": [{"name": "A"} | sheet]}
    assert not schema.is_valid(file)
    assert app.test_client().post("/api/tables", json=file).status_code == 422


def test_a_table_grown_until_it_takes_no_more_can_be_exported_and_imported(app):
    sheet = {"id": "a", "name": "Ærø", "notes": '龍"\n' * 6000, "gm_notes": "é" * 20_000}
    gm = ApiSeat.at_new_table(app.test_client(), {"name": "T", "characters": [sheet]})
    for count in (50, 5, 1):
        while (reply := gm.attempt("copy", who="a", count=count)).status_code == 200:
            pass
    assert "4 MB" in reply.json["detail"]
    grown = game(gm.table())
    reply = gm.client.post("/api/tables", data=files.write_table(BOOK, grown))
    assert game(ApiSeat(gm.client, reply.json["id"], reply.json["key"], "").table()) == grown
