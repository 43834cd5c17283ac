"""Each route's reply, and the shape and status of each error."""

import pytest

from tests.tables import ApiSeat

MARK = {"do": "mark", "who": "ada", "merit": "lungs", "by": 1}


def assert_problem(reply, status, words):
    assert (reply.status_code, reply.mimetype) == (status, "application/problem+json")
    assert reply.json["status"] == status
    assert words in reply.json["detail"]


def test_a_name_is_enough_for_a_table_and_the_reply_is_the_gms_seat(app):
    reply = app.test_client().post("/api/tables", json={"name": "Bare"})
    assert (reply.status_code, set(reply.json)) == (201, {"id", "key", "url"})
    assert reply.json["url"] == f"http://localhost/seat/{reply.json['key']}"


def test_the_table_spells_out_defaults_and_derived_values_and_leaves_out_absent_parts(app):
    file = {"name": "T", "characters": [{"id": "a", "name": "A", "trine": {"base": {"STR": 6, "PRE": "-"}}}]}
    table = ApiSeat.at_new_table(app.test_client(), file).table()
    sheet = table["characters"][0]
    assert (table["format"], table["revision"], table["aspects"]) == (1, 0, [])
    assert table["clock"] == {
        "chapter": 1,
        "session": 1,
        "scene": 1,
        "titles": {"chapter": "", "session": "", "scene": ""},
    }
    assert " ".join(sheet) == (
        "id name kind shown benched encounter inert tags concept portrait items notes gm_notes waiting scars trine"
    )
    assert sheet["trine"]["scores"] == {"mind": 3, "body": 4, "spirit": 2}
    assert [sheet["trine"][each]["STR"] for each in ("damage", "current", "bids")] == [0, 6, 4]
    assert [sheet["trine"][each]["PRE"] for each in ("base", "current", "bids")] == [None, None, None]


def test_an_action_replies_with_its_entry_the_revision_and_its_steps(gm):
    assert gm.do("night")["entry"] == 1
    assert gm.do("rest")["revision"] == gm.table()["revision"] == 2
    assert set(gm.do("rest")) == {"entry", "revision", "steps"}


def test_a_preview_has_only_steps_and_saves_nothing(gm):
    before = gm.table()
    preview = gm.post("/actions?preview=1", MARK).json
    assert (gm.table(), gm.get("/log").json) == (before, {"entries": []})
    assert preview == {"steps": gm.post("/actions", MARK).json["steps"]}


def test_a_preview_flag_that_is_neither_on_nor_off_applies_nothing(gm):
    assert_problem(gm.post("/actions?preview=maybe", MARK), 422, "should be 1, 0, true or false")
    assert gm.table()["revision"] == 0


@pytest.mark.parametrize("path", ["", "/log", "/events", "/actions", "/seats"])
@pytest.mark.parametrize("fault", ["no key", "wrong key", "another table's key", "no such table"])
def test_every_route_of_a_table_needs_a_key_to_that_table(gm, path, fault):
    stranger = ApiSeat.at_new_table(gm.client, {"name": "Elsewhere"})
    key = {"no key": None, "wrong key": "x" * 32, "another table's key": stranger.key}.get(fault, gm.key)
    reply = gm.client.open(
        f"/api/tables/{'nowhere' if fault == 'no such table' else gm.table_id}{path}",
        method="POST" if path in ("/actions", "/seats") else "GET",
        headers={"Authorization": f"Bearer {key}"} if key else {},
    )
    assert_problem(reply, 401, "not a valid key for this table, or there is no such table")
    assert reply.headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"", 400, "empty"),
        (b"do=night", 400, "not JSON"),
        (b'{"do": "night"', 400, "cut short"),
        (b'{"do": "award", "who": "ada", "xp": NaN}', 400, "NaN"),
        (b"[]", 422, "An action is an object"),
        (b'{"do": "nigth"}', 422, "Did you mean “night”?"),
        (b'{"do": "night", "Moon": 1}', 422, "“Moon” is not a known field"),
        (b'{"do": "concede"}', 422, "who: this is needed"),
        (b'{"do": "concede", "who": "zed"}', 422, "no character “zed”"),
        (b'{"do": "heal", "who": "ada", "points": {"STR": 0}}', 422, "points.STR: “0” is too low"),
        (b'{"do": "award", "who": "ada", "xp": 0}', 422, "xp: “0” is too low"),
        (b'{"do": "award", "who": "ada", "xp": true}', 422, "xp: “true” is not a whole number"),
        (b'{"do": "scene", "continuing": "perhaps"}', 422, "continuing: “perhaps” should be true or false"),
        (b'{"do": "answer", "who": "ada", "waiting": "gone"}', 409, "no longer waits"),
        (b'{"do": "dismiss", "who": "ada", "waiting": "gone"}', 409, "no longer waits"),
        (b'{"do": "undo", "entry": 7}', 422, "no entry 7"),
        pytest.param(b" " * 1_100_000, 413, "1,024 KB", id="too large"),
    ],
)
def test_a_bad_action_gets_its_status_and_a_cause_and_changes_nothing(gm, body, status, words):
    headers = {"Authorization": f"Bearer {gm.key}"}
    assert_problem(gm.client.post(f"/api/tables/{gm.table_id}/actions", data=body, headers=headers), status, words)
    assert gm.table()["revision"] == 0


def test_a_refusal_by_a_rule_names_the_rule(gm):
    assert gm.attempt("restore", who="ada", merit="lungs").json["rule"] == "M2"


def test_an_unknown_route_or_method_is_a_problem_too(gm):
    assert_problem(gm.get("/nothing"), 404, "nothing at this address")
    assert_problem(gm.get("/actions"), 405, "kind of request")


def test_the_gm_adds_a_seat_for_player_characters_only(gm):
    reply = gm.post("/seats", {"name": "Pat", "plays": ["ada", "bram"]})
    assert (reply.status_code, set(reply.json)) == (201, {"key", "url"})
    assert_problem(gm.post("/seats", {"name": "Pat", "plays": ["zed"]}), 422, "no character “zed”")
    assert_problem(gm.post("/seats", {"name": "Pat", "plays": ["eel"]}), 422, "is an NPC")
    assert_problem(gm.post("/seats", {"plays": []}), 422, "name: this is needed")
    assert_problem(gm.seat("Sam").post("/seats", {"name": "Friend"}), 403, "Only the GM")


def test_the_same_idempotency_key_gets_the_first_reply_and_applies_once(gm):
    first = gm.post("/actions", MARK, {"Idempotency-Key": "tap"}).json
    gm.do("rest")
    assert gm.post("/actions", MARK, {"Idempotency-Key": "tap"}).json == first
    assert gm.table()["revision"] == 2


def test_each_seat_has_idempotency_keys_of_its_own(gm):
    for seat in (gm, gm.seat("Pat", "ada")):
        seat.post("/actions", MARK, {"Idempotency-Key": "tap"})
    assert gm.sheet("ada")["merits"]["tracks"][1]["marked"] == 2


def test_neither_a_preview_nor_a_refusal_uses_up_its_idempotency_key(gm):
    key = {"Idempotency-Key": "tap"}
    gm.post("/actions?preview=1", MARK, key)
    gm.post("/actions", MARK | {"merit": "nothing"}, key)
    assert gm.post("/actions", MARK, key).json["entry"] == 1


def test_an_idempotency_key_has_at_most_200_characters(gm):
    assert_problem(gm.post("/actions", MARK, {"Idempotency-Key": "k" * 201}), 422, "at most 200")
