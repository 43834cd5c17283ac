"""Actions and files with anything at all in any place."""

from copy import deepcopy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.play.random_actions import random_action
from tests.tables import ApiSeat, example, game


@pytest.fixture(params=range(6))
def random(request):
    return Random(request.param)


# fmt: off
ODD = [
    None, True, False, 0, -1, 13, 2**31, 10**30, 1.5, 1e300, "", " ", "-", ".", "#", "id", "ada", "0", "{x}", "%s",
    "\x00", "\ud800", "\x85", "İ", "x" * 30_000, "٣", "a.b", "merits", "merits.tracks", "trine.base", "name.x",
    "waiting", "settings", "characters", "characters.ada", [], [[]], [None], ["ada", "ada"], [{}], {}, {"": ""},
    {"id": []}, {"name": {}}, {"name": "X"}, {"do": "harm"}, {"do": []}, {"\ud800": 1},
]
# fmt: on


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def spoilt(random, good):
    """With one value replaced, removed or put under another key."""
    bad = deepcopy(good)
    parent, key = random.choice(list(places(bad)))
    odd, way = deepcopy(random.choice(ODD)), random.random()
    if way < 0.1:
        del parent[key]
    elif way < 0.3 and isinstance(parent, dict) and isinstance(odd, str):
        parent[odd] = parent.pop(key)
    else:
        parent[key] = odd
    return bad


def test_a_spoilt_action_is_applied_or_refused_with_a_reason(app, random):
    gm = ApiSeat.at_new_table(app.test_client(), example())
    seats, table = [gm, gm, gm.seat("Pat", "ada")], gm.table()
    for _ in range(150):
        action = spoilt(random, random_action(random, table, "ada"))
        reply = random.choice(seats).post("/actions", action)
        assert reply.status_code in (200, 403, 409, 422), action
        assert reply.json["steps" if reply.status_code == 200 else "detail"]
    gm.attempt("drop_hand")  # An import would.
    assert game(ApiSeat.at_new_table(gm.client, gm.table()).table()) == game(gm.table())


def test_a_spoilt_file_is_opened_or_refused_with_a_reason(app, random):
    client = app.test_client()
    whole = ApiSeat.at_new_table(client, example()).table()
    for _ in range(30):
        reply = client.post("/api/tables", json=spoilt(random, whole))
        assert reply.status_code in (201, 422)
        if reply.status_code == 201:
            assert ApiSeat(client, reply.json["id"], reply.json["key"], "").get().status_code == 200
        else:
            assert 10 < len(reply.json["detail"]) < 500


@settings(derandomize=True, database=None, deadline=None)
@given(st.binary(max_size=30), st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b'{"name": "']))
def test_stray_bytes_are_refused(app, tail, head):
    assert app.test_client().post("/api/tables", data=head + tail).status_code in (400, 422)
