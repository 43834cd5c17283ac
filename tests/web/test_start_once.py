"""Start's forms can be sent again when their reply is lost."""

import json
import secrets
from dataclasses import replace

import pytest

from tests.tables import example
from tests.web.visitor import Visitor
from webapp.play import tables
from webapp.store.files import read_table


def send(app, id, typed, once):
    """From a browser that has none of the first reply's cookies."""
    form = Visitor(app).start_form(id)
    reply = form._send(typed, {"once": once}).reply
    cookies = [each.split(";")[0] for each in reply.headers.getlist("Set-Cookie") if each.startswith("seat_")]
    return reply.headers["HX-Location"], cookies


@pytest.mark.parametrize(
    ("id", "typed"),
    [("new", {"name": "Tuesdays"}), ("example", {}), ("import", {"import-file": json.dumps(example()).encode()})],
)
def test_a_repeat_gives_the_same_table_and_seat_and_is_not_counted_against_the_rate(app, monkeypatch, id, typed):
    monkeypatch.setitem(
        app.extensions, "scarbook.options", replace(app.extensions["scarbook.options"], tables_per_hour=2)
    )
    host, once = app.extensions["scarbook.host"], secrets.token_hex(16)
    before = len(tables.names(host))
    first, again, another = (send(app, id, typed, each) for each in (once, once, secrets.token_hex(16)))
    assert first == again != another
    assert len(tables.names(host)) == before + 2


def test_a_value_that_could_be_guessed_opens_nobody_elses_table(app):
    assert send(app, "example", {}, "1") != send(app, "example", {}, "1")


def test_two_copies_of_a_request_that_arrive_together_make_one_table(app):
    host, key = app.extensions["scarbook.host"], secrets.token_urlsafe(24)
    first, again = (tables.create(host, read_table(host.book, {"name": "Twice"}), key) for _ in range(2))
    assert first == again
    assert list(tables.names(host).values()).count("Twice") == 1
