import sqlite3
from contextlib import closing

import pytest

from tests.server.clients import award, cookie
from tests.server.raw import connect
from tests.tables import ApiSeat
from webapp.games import BOOK
from webapp.web.app import build_app
from webapp.web.http.options import Options

FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "games.test"}


@pytest.mark.parametrize(
    ("options", "origin"),
    [
        ({}, "http://localhost"),
        ({"proxies": 1}, "https://games.test"),
        ({"base_url": "https://scarbook.test"}, "https://scarbook.test"),
        ({"base_url": "http://scarbook.test:8000"}, "http://scarbook.test:8000"),
    ],
)
def test_links_follow_the_base_url_or_a_trusted_proxy_and_cookies_are_secure_under_https(tmp_path, options, origin):
    client = build_app(BOOK, Options(tmp_path, **options)).test_client(use_cookies=False)
    made = client.post("/api/tables", json={"name": "Public"}, headers=FORWARDED).json
    assert made["url"] == f"{origin}/seat/{made['key']}"
    replies = [client.get(path, headers=FORWARDED) for path in ("/", f"/seat/{made['key']}")]
    cookies = {each.partition("=")[0]: each for reply in replies for each in reply.headers.getlist("Set-Cookie")}
    assert {"scarbook", f"seat_{made['id']}"} <= cookies.keys()
    assert {"; Secure" in each for each in cookies.values()} == {origin.startswith("https")}
    assert all("; HttpOnly" in each for each in cookies.values())


def test_no_key_reaches_the_log_even_from_a_fault_or_a_malformed_request(start, tmp_path):
    with (tmp_path / "log").open("w") as log:
        server = start("--table-password", "swordfish", log=log)
    made = server.post("/api/tables", {"name": "Quiet"}, {"Authorization": "Bearer swordfish"}).json
    gm = ApiSeat(server, made["id"], made["key"], made["url"])
    for malformed in ("GET /seat/{} HTTP/9.9\r\n\r\n", "GET / HTTP/1.1\r\nContent-Length: {}\r\n\r\n", "{}\r\n\r\n"):
        with connect(server, malformed.format(gm.key).encode()) as connection:
            assert connection.recv(12) == b"HTTP/1.1 400"
    with closing(sqlite3.connect(server.data / "scarbook.sqlite3")) as connection:
        (token,) = connection.execute("SELECT invitation FROM tables").fetchone()
        connection.executescript("DROP TABLE keys; ALTER TABLE tables RENAME COLUMN invitation TO broken")
    faults = [server.get(f"/seat/{gm.key}"), server.get(f"/join/{token}"), award(gm)]
    faults.append(server.get(f"/t/{gm.table_id}/events?key={gm.key}", cookie(gm)))
    assert [reply.status_code for reply in faults] == [500] * 4
    server.stop()
    logged = (tmp_path / "log").read_text()
    assert logged.count("Exception on ") == 4
    assert "Exception on /seat/[hidden]" in logged
    assert [secret for secret in (gm.key, token, "swordfish") if secret in logged] == []
