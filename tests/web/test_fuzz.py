"""Nothing that a client can send gives a 500."""

import json
import os
import re
from io import BytesIO
from random import Random
from urllib.parse import quote

import pytest

from tests.web.cases import CASES, FORMS, busy_table
from tests.web.visitor import Visitor
from webapp.engine.fields import fields_of
from webapp.games import BOOK
from webapp.play.actions import actions_in

SEED = int(os.environ.get("FUZZ_SEED", "1"))

IDS = ["ada", "bram", "cosima", "abbot", "eel", "door", "dov", "esme"]
ITEMS = ["cloak", "vial", "salts", "knee", "eel", "robe", "sabre", "bruised", "broken", "blow", "flood", "fire"]
ODD = [
    *("", " ", "0", "1", "-1", "3", "999", "1e999", "9" * 5000, "²", "٣", "NaN", "null", "true", "y", "[]", "{}", "#"),
    *("\x00", "a\x00b", "\r\n", "\u202e", "🎲", "ß", "İ", "%", "%ff", "../..", "a.b", ".", "<b>", "'", '"', "a b", ","),
    *('"\\ud800"', '{"name": "\\ud800"}', '{"name": 1e999}', "[" * 3000, "x" * 300, "cloak.poison", "ada eel"),
    *("Rod (S2), Cap (C1)", "M3(3/3/3)", "fair 1", "high", "vial", "antidote", "weapons", "npc", "ada sabre"),
]
BODIES = [b"", b"\xff\xfe", b"\xff\xfe{\x00", b"{", b"[]", b"null", b'{"name": "\\ud800"}', b"a=%ff&&=", b"--x\r\n\r\n"]
TYPES = [
    "application/json",
    "application/x-www-form-urlencoded",
    "multipart/form-data",
    "multipart/form-data; boundary=x",
]
NAMES = [
    *("who", "item", "before", "preview", "paper", "parts", "summary", "dashboard", "action", "once", "seen", "sure"),
    *("ask", "seat", "request", "grant", "cookie", "name", "plays", "character", "password", "was", "save", "keep"),
]


class Fuzzer(Random):
    def word(self):
        return self.choice(self.choice((ODD, ODD, IDS, ITEMS)))

    def json(self, depth=2):
        kinds = [self.word, self.word, lambda: self.choice((None, True, 0, 1, 2, -1, 1.5, 10**30, "\ud800"))]
        if depth:
            kinds += [lambda: [self.json(depth - 1) for _ in range(self.randrange(3))]]
            kinds += [lambda: {self.choice((self.word(), "name", "body")): self.json(depth - 1)}]
        return self.choice(kinds)()

    def action(self):
        do = self.choice(list(actions_in(BOOK)))
        fields = {name: self.json() for name in fields_of(actions_in(BOOK)[do]) if self.random() < 0.4}
        return json.dumps({"do": do} | fields | ({"who": self.choice(IDS)} if self.random() < 0.7 else {}))

    def pairs(self):
        return {name: self.word() for name in self.sample(NAMES, self.randrange(6))}

    def header(self):
        return re.sub("[\r\n]", "", self.word()).encode().decode("latin-1")

    def headers(self, visitor):
        screen = self.choice(("", "/log", "/table", "/sheet/", "/log/", "/log?before=", "/x/"))
        subject = self.choice((quote(self.word()), self.header()))
        odd = {
            "HX-Current-URL": f"http://localhost{visitor.base}{screen}{subject}",
            "Scarbook-Revision": self.header(),
            **{
                name: self.header() for name in ("Idempotency-Key", "Accept-Language", "Accept-Encoding", "X-CSRFToken")
            },
            "Authorization": self.choice(("Bearer ", "Basic ", "")) + self.header(),
        }
        sound = visitor.headers | {"Authorization": f"Bearer {visitor.api.key}"}
        if self.random() < 0.3:
            del sound["HX-Request"]
        return sound | {name: odd[name] for name in self.sample(list(odd), self.randrange(3))}

    def body(self):
        upload = self.choice((*BODIES, json.dumps({"name": self.json(), "characters": self.json()}).encode()))
        return self.choice(
            (
                {"data": self.pairs()},
                {"data": self.pairs() | {"action": self.action()}},
                {"data": self.action(), "content_type": "application/json"},
                {"data": self.choice(BODIES), "content_type": self.choice(TYPES)},
                {"data": self.pairs() | {name: (BytesIO(upload), self.header()) for name in ("file", "import-file")}},
            )
        )


@pytest.fixture
def visitors(app, screen):
    return [screen, Visitor(app, screen.api.seat("Ann", "ada", "bram", "cosima"))]


def test_any_request_to_any_route(app, screen, visitors):
    fuzz, statuses = Fuzzer(SEED), set()
    invitation = screen.invitation().split("/")[-1]
    routes = [(rule, verb) for rule in app.url_map.iter_rules() for verb in rule.methods - {"HEAD", "OPTIONS"}]
    for rule, verb in sorted(routes, key=lambda route: ("delete" in route[0].rule, route[0].rule, route[1])):
        right = {"table_id": [screen.api.table_id], "name": list(FORMS), "token": [invitation], "who": IDS}
        for _ in range(200 if rule.rule.endswith(("/do", "/actions")) else 15):
            visitor, path = fuzz.choice(visitors), rule.rule
            for name in sorted(rule.arguments):
                value = fuzz.choice(right[name]) if name in right and fuzz.random() < 0.9 else fuzz.word()
                path = re.sub(rf"<(\w+:)?{name}>", quote(value, safe=""), path)
            visitor.client.set_cookie(fuzz.choice(("seat_x", "asking", "last_part")), fuzz.word()[:300])
            query = fuzz.pairs() | ({"paper": fuzz.word() or "x"} if ".pdf" in path else {})
            sent = {"headers": fuzz.headers(visitor), "query_string": query} | (fuzz.body() if verb == "POST" else {})
            app.extensions["scarbook.rates"].storage.reset()
            with visitor.client.open(path, method=verb, **sent) as reply:
                assert reply.status_code < 500, (verb, path, sent)
                statuses.add(reply.status_code)
            if "/join/" in path or "/seat/" in path:
                visitor.load(visitor.api.url)
    assert statuses >= {200, 400, 401, 403, 404, 422}


@pytest.mark.parametrize("name", [*FORMS, "hit"])
def test_a_form_about_anyone_and_anything(app, visitors, name):
    fuzz, case = Fuzzer(f"{SEED}{name}"), CASES.get(name, CASES["damage"])
    whos = [[], ["ada", "ada"], ["door", "esme"], ["ada", "nobody"], [""], ["\x00"], *IDS]
    wrong = [(who, case.item) for who in whos] + [(case.who, item) for item in ("", "a.b", "\x00", *ITEMS)]
    for who, item in fuzz.sample(wrong, 15):
        form = fuzz.choice(visitors).form(name, who, item=item)
        assert form.status < 500, (who, item)
        assert form.node is None or form.submit().status < 500, (who, item)


@pytest.mark.parametrize("name", FORMS)
def test_a_form_filled_with_anything(app, seated_at, name):
    fuzz, case, screen = Fuzzer(f"{SEED}{name}"), CASES[name], seated_at(busy_table())
    form = case.open(screen, name).preview(case.typed)
    for _ in range(15):
        values = form.values
        values["once"] = f"{fuzz.getrandbits(40):010x}"
        names = sorted({control.attributes["name"] for control in form.controls()})
        for field in fuzz.sample(names, fuzz.randint(1, min(3, len(names)))):
            values.setlist(field, [fuzz.choice((fuzz.word(), *form.options(field))) for _ in range(fuzz.randrange(3))])
        if "was" in values and fuzz.random() < 0.3:
            values["was"] = json.dumps({field: fuzz.json() for field in names})
        values.update(fuzz.choice(({}, {"preview": "1"}, {"keep": "1"})))
        assert screen.post(form.node.attributes["action"], values).status_code < 500, values
