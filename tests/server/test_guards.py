import json
from dataclasses import replace

import pytest

from tests.server.clients import new_table
from webapp.games import BOOK
from webapp.play.errors import TooMany
from webapp.play.hub import Hub
from webapp.store.seats import Seat
from webapp.web.app import build_app
from webapp.web.http import guards
from webapp.web.http.options import Options


def client_with(tmp_path, **options):
    return build_app(BOOK, Options(tmp_path, **options)).test_client()


def make_table(client, password=None, address="127.0.0.1", **headers):
    if password:
        headers["Authorization"] = f"Bearer {password}".encode().decode("latin-1")
    return client.post("/api/tables", json={"name": "New"}, headers=headers, environ_base={"REMOTE_ADDR": address})


def test_by_default_anyone_makes_any_number_of_tables(app):
    assert {make_table(app.test_client()).status_code for _ in range(70)} == {201}


@pytest.mark.parametrize("password", ["swordfish", "open sesame, a=b", "pässwörd"])
def test_a_password_is_needed_to_make_a_table_and_not_to_play_one(tmp_path, password):
    client = client_with(tmp_path, table_password=password)
    missing, wrong, made = make_table(client), make_table(client, password.upper()), make_table(client, password)
    assert (missing.status_code, missing.json["detail"]) == (403, "Making a table here needs this server's password.")
    assert (wrong.status_code, made.status_code) == (403, 201)
    key = {"Authorization": f"Bearer {made.json['key']}"}
    assert client.get(f"/api/tables/{made.json['id']}", headers=key).status_code == 200


def test_after_ten_wrong_passwords_an_address_must_wait(tmp_path):
    client = client_with(tmp_path, table_password="swordfish")
    assert [make_table(client, f"guess {n}").status_code for n in range(11)] == [403] * 10 + [429]
    assert "10 wrong passwords a minute" in make_table(client, "swordfish").json["detail"]
    assert make_table(client, "swordfish", "127.0.0.2").status_code == 201


def test_the_rate_of_new_tables_is_counted_for_each_address(tmp_path):
    client = client_with(tmp_path, tables_per_hour=2)
    assert [make_table(client).status_code for _ in range(3)] == [201, 201, 429]
    assert "2 an hour" in make_table(client).json["detail"]
    assert make_table(client, address="127.0.0.2").status_code == 201


@pytest.mark.parametrize(("proxies", "statuses"), [(0, [201, 429, 429]), (1, [201, 201, 429])])
def test_only_what_a_trusted_proxy_says_of_the_address_counts(tmp_path, proxies, statuses):
    client = client_with(tmp_path, tables_per_hour=1, proxies=proxies)
    forwarded = ["127.0.0.2", "127.0.0.3", "127.0.0.4, 127.0.0.2"]
    assert [make_table(client, **{"X-Forwarded-For": each}).status_code for each in forwarded] == statuses


def test_past_60_wrong_keys_a_minute_the_refusal_names_the_limit_and_a_valid_key_still_works(gm):
    assert [replace(gm, key=f"wrong-{n}").get().status_code for n in range(61)] == [401] * 60 + [429]
    assert "60 wrong keys a minute" in replace(gm, key="wrong").get().json["detail"]
    assert gm.get().status_code == 200


@pytest.mark.parametrize("path", ["/seat/", "/join/"])
def test_wrong_links_are_counted_too_and_a_valid_link_still_works(gm, path):
    assert [gm.client.get(f"{path}wrong-{n}").status_code for n in range(61)] == [401] * 60 + [429]
    assert gm.client.get(f"/seat/{gm.key}", follow_redirects=True).status_code == 200


def test_having_no_key_is_not_a_guess(gm):
    assert {gm.client.get(f"/api/tables/{gm.table_id}").status_code for _ in range(70)} == {401}


def padded(document, size, chunked):
    """Valid wherever it is cut, so a body that was cut short at the limit would be applied."""
    body = json.dumps(document).encode().ljust(size)
    return iter([body[:1000], body[1000:]]) if chunked else body


@pytest.mark.parametrize("chunked", [False, True])
def test_an_action_may_be_1_mb_and_no_more(server, chunked):
    gm = new_table(server)
    path, key = f"/api/tables/{gm.table_id}/actions", {"Authorization": f"Bearer {gm.key}"}
    over, at = (server.request("POST", path, padded({"do": "rest"}, n, chunked), key) for n in (1_048_577, 1_048_576))
    assert (over.status_code, over.json["detail"]) == (413, "That is too large: the limit is 1,024 KB.")
    assert at.json["entry"] == 1


@pytest.mark.parametrize("chunked", [False, True])
def test_a_table_file_may_be_5_mb_and_no_more(server, chunked):
    bodies = (padded({"name": "Big"}, size, chunked) for size in (5_242_880, 5_242_881))
    assert [server.request("POST", "/api/tables", body).status_code for body in bodies] == [201, 413]


def start_with(app, keys):
    cookies = "; ".join(f"seat_{number}={key}" for number, key in enumerate(keys))
    return app.test_client(use_cookies=False).get("/", headers={"Cookie": cookies})


def test_each_wrong_key_among_the_cookies_counts_and_a_valid_one_still_works(app, gm):
    replies = [start_with(app, [f"wrong-{turn}-{n}" for n in range(30)]) for turn in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert replies[-1].headers["Retry-After"] == "60"
    assert gm.table()["name"] in start_with(app, ["stale", gm.key]).text
    assert start_with(app, []).status_code == 200


def test_wrong_keys_are_counted_for_a_bounded_number_of_addresses(app, gm, monkeypatch):
    monkeypatch.setattr(guards, "MAX_COUNTED", 5)
    for number in range(20):
        gm.client.get("/seat/wrong", environ_base={"REMOTE_ADDR": f"127.0.1.{number}"})
    assert len(app.extensions["scarbook.rates"].storage.storage) == 5


def test_a_form_has_at_most_10_000_fields(app):
    refused = app.test_client().post("/new", data="a=1&" * 10_000, content_type="application/x-www-form-urlencoded")
    assert (refused.status_code, "at most 10,000 fields" in refused.text) == (422, True)


def test_a_table_has_at_most_320_streams():
    hub = Hub()
    for number in range(320):
        hub.listen(Seat(str(number // 32), "full", "GM", True, ()))
    with pytest.raises(TooMany, match="at most 320 streams"):
        hub.listen(Seat("late", "full", "Player", False, ()))
    hub.listen(Seat("elsewhere", "another", "Player", False, ()))
