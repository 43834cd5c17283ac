"""Each limit can be reached, and going past it is refused with its number."""

import pytest

from tests.tables import ApiSeat

THING, BLOW = {"name": "Thing"}, {"do": "damage", "deals": {"body": 1}}


def table_with(sheet):
    return {"name": "T", "characters": [{"id": "a", "name": "Ada", "trine": {}, "merits": {}} | sheet]}


def refusal(reply, status=422):
    assert reply.status_code == status, reply.text
    return reply.json["detail"]


@pytest.mark.parametrize(
    ("limit", "file"),
    [
        (500, lambda n: {"name": "T", "characters": [THING] * n}),
        (100, lambda n: {"name": "T", "aspects": [THING] * n}),
        (100, lambda n: {"name": "T", "settings": {"harm_types": [f"type {i}" for i in range(n)]}}),
        (120, lambda n: {"name": "x" * n}),
        (64, lambda n: table_with({"id": "x" * n})),
        (20_000, lambda n: table_with({"notes": "x" * n})),
        (500, lambda n: table_with({"merits": {"poisons": [THING | {"effect": "x" * n}]}})),
        (100, lambda n: table_with({"merits": {"tracks": [THING] * n}})),
        (30, lambda n: table_with({"merits": {"poisons": [THING] * n}})),
        (30, lambda n: table_with({"merits": {"injuries": [THING] * n}})),
        (200, lambda n: table_with({"merits": {"lost_words": ["Ember"] * n}})),
        (50, lambda n: table_with({"merits": {"resists": [f"type {i}" for i in range(n)]}})),
        (60, lambda n: table_with({"trine": {"armor": [THING] * n}})),
        (60, lambda n: table_with({"trine": {"weapons": [THING] * n}})),
        (100, lambda n: table_with({"waiting": [BLOW] * n})),
    ],
)
def test_a_file_may_reach_a_limit_and_not_pass_it(app, limit, file):
    assert app.test_client().post("/api/tables", json=file(limit)).status_code == 201
    assert f"the limit is {limit}" in refusal(app.test_client().post("/api/tables", json=file(limit + 1)))


@pytest.mark.parametrize(
    ("limit", "full", "action"),
    [
        (100, {"merits": {"tracks": [THING] * 100}}, {"do": "add", "to": "merits.tracks", "item": THING}),
        (60, {"trine": {"armor": [THING] * 60}}, {"do": "paste", "text": "Mail (S2)"}),
        (30, {"merits": {"poisons": [THING] * 30}}, {"do": "poison", "poison": THING}),
        (100, {"waiting": [BLOW] * 100}, BLOW),
    ],
)
def test_play_cannot_take_a_sheet_past_a_limit(app, limit, full, action):
    gm = ApiSeat.at_new_table(app.test_client(), table_with(full))
    assert f"the limit is {limit}" in refusal(gm.post("/actions", action | {"who": "a"}))
    assert gm.table()["revision"] == 0


def test_the_501st_character_is_refused(app):
    gm = ApiSeat.at_new_table(app.test_client(), {"name": "T", "characters": [THING] * 500})
    assert "at most 500 characters" in refusal(gm.attempt("add_character", character=THING))


def test_the_101st_players_seat_is_refused(gm):
    for _ in range(100):
        gm.seat("Pat")
    assert "at most 100 players' seats" in refusal(gm.post("/seats", {"name": "Pat"}))


def test_a_file_may_be_5_mb_and_no_more(app):
    file = b'{"name": "T"}'.ljust(5 * 1024 * 1024)
    assert app.test_client().post("/api/tables", data=file).status_code == 201
    assert "5,120 KB" in refusal(app.test_client().post("/api/tables", data=file + b" "), 413)


@pytest.mark.parametrize("depth", [21, 100_000])
def test_json_may_be_nested_20_deep_and_no_more(app, depth):
    def nested(levels):
        return '{"name": "T", "about": ' + "[" * (levels - 1) + "]" * (levels - 1) + "}"

    assert app.test_client().post("/api/tables", data=nested(20)).status_code == 201
    assert "the limit is 20 levels" in refusal(app.test_client().post("/api/tables", data=nested(depth)))


def test_a_list_that_is_too_long_is_refused_before_any_of_it_is_read(app):
    file = {"name": "T", "characters": ["not a character"] * 501}
    assert refusal(app.test_client().post("/api/tables", json=file)).startswith("characters: the limit is 500")


def test_a_number_of_thousands_of_digits_is_refused(app):
    assert "too many digits" in refusal(app.test_client().post("/api/tables", data='{"name": ' + "9" * 5000 + "}"))


def test_a_short_file_that_stands_for_a_table_too_large_to_export_is_refused(app):
    crowded = THING | {"merits": {"tracks": [THING] * 100}}
    file = {"name": "T", "characters": [*[crowded] * 499, "never reached"]}
    assert "too large: the limit is 5 MB" in refusal(app.test_client().post("/api/tables", json=file))


def test_too_many_lists_are_refused_but_brackets_in_text_do_not_count(app):
    post = app.test_client().post
    assert "the limit is 250,000" in refusal(post("/api/tables", json={"name": "T", "about": [[[]] * 500] * 500}))
    assert "far too long" in refusal(post("/api/tables", json={"name": "T", "about": [0, []] * 6000}))
    assert post("/api/tables", json={"name": "T", "about": '\\"[{,' * 250_000}).status_code == 201


@pytest.mark.parametrize(
    ("value", "limit"),
    [
        ([0] * 250_000, "the limit is 500"),
        ([0] * 501, "merits.resists: the limit is 500"),
        ([[0] * 500] * 100, "at most 20,000 values"),
        ([[[[[[[0]]]]]]], "the limit is 6 levels"),
    ],
)
def test_an_edit_that_no_sheet_could_hold_is_refused_before_its_paths_are_followed(gm, value, limit):
    assert limit in refusal(gm.attempt("edit", who="ada", set={"no.such.path": 1, "merits.resists": value}))


def test_the_fullest_part_of_a_sheet_can_be_set_in_one_edit(gm):
    types = [f"type {number}" for number in range(50)]
    merit = {"name": "Wit", "resists": types, "vulnerable": types, "poison": THING}
    gm.do("edit", who="ada", set={"merits": {"tracks": [merit] * 100}})
