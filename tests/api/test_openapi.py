"""The OpenAPI document is valid, and real requests and replies are as it says."""

import json
import re
from copy import deepcopy
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from tests import pictures
from tests.games.lantern.game import GAME
from tests.play.random_actions import Dealer, random_action
from tests.tables import ApiSeat, example
from webapp import create_app
from webapp.games import BOOK, GAMES
from webapp.play.actions import actions_in
from webapp.web.live import stream


@pytest.fixture(scope="module")
def document(app):
    return app.test_client().get("/api/openapi.json").json


def operations(document):
    return {(method.upper(), path): each for path, item in document["paths"].items() for method, each in item.items()}


class Contract:
    """A client that checks each reply against the document, and each request that the server takes.

    The document lets replies gain fields. This does not, so that a field which the document lacks is found.
    """

    def __init__(self, app, document):
        self.client, self.document, self.seen = app.test_client(), deepcopy(document), set()
        for schema in self.document["components"]["schemas"].values():
            if "properties" in schema:
                schema["additionalProperties"] = False
        self.validator = Draft202012Validator(self.document)

    def check(self, value, schema):
        if schema == {"$ref": "#/components/schemas/Action"}:
            schema = {"$ref": self.document["components"]["schemas"]["Action"]["discriminator"]["mapping"][value["do"]]}
        self.validator.evolve(schema=schema).validate(value)

    def operation(self, method, path):
        found = operations(self.document).items()
        return next(
            each for (verb, at), each in found if verb == method and re.fullmatch(re.sub("{.*?}", "[^/]+", at), path)
        )

    def open(self, method, address, **request):
        reply, url = self.client.open(address, method=method, **request), urlsplit(address)
        operation = self.operation(method, url.path)
        response = operation["responses"][str(reply.status_code)]
        if "$ref" in response:
            response = self.document["components"]["responses"][response["$ref"].rpartition("/")[2]]
        content = response["content"][reply.mimetype]
        assert reply.status_code < 400 or reply.is_json
        if reply.is_json:
            self.check(reply.json, content["schema"])
        if reply.status_code < 300:
            sent = {*parse_qs(url.query), *request.get("headers", ())} - {"Authorization"}
            assert sent <= {each["name"] for each in operation["parameters"]}
            if "json" in request:
                body = json.loads(json.dumps(request["json"]))
                self.check(body, operation["requestBody"]["content"]["application/json"]["schema"])
        self.seen.add((operation["operationId"], reply.status_code))
        return reply

    def get(self, address, **request):
        return self.open("GET", address, **request)

    def post(self, address, **request):
        return self.open("POST", address, **request)

    def put(self, address, **request):
        return self.open("PUT", address, **request)


@pytest.fixture
def contract(app, document):
    return Contract(app, document)


@pytest.fixture
def gm(app, contract):
    """The example is written by hand, in looser spellings than the schema's, so it goes through the server once."""
    return ApiSeat.at_new_table(contract, ApiSeat.at_new_table(app.test_client(), example()).table())


def test_the_document_is_valid_openapi_3_1(document):
    OpenAPIV31SpecValidator(document).validate()
    assert "webapp" not in json.dumps(document)


def test_its_paths_are_exactly_the_routes_of_the_api(app, document):
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith(("/api/", "/healthz"))]
    routes = {(verb, re.sub("<(.*?)>", r"{\1}", rule.rule)) for rule in rules for verb in rule.methods}
    assert set(operations(document)) == {route for route in routes if route[0] not in ("HEAD", "OPTIONS")}


def test_the_routes_that_it_says_need_a_key_are_those_that_do(contract, document, gm):
    for (method, path), operation in operations(document).items():
        reply = contract.open(method, path.format(table_id=gm.table_id, who="ada"))
        assert (reply.status_code == 401) == (operation["security"] == [{"seatKey": []}]), path


def test_it_has_every_action_and_each_is_told_from_the_rest_by_its_name(document, gm, contract):
    schemas = document["components"]["schemas"]
    assert set(schemas["Action"]["discriminator"]["mapping"]) == set(actions_in(BOOK))
    assert schemas["AwardAction"]["description"] == "An action of The Carrington Event. Only the GM may send it."
    action = contract.validator.evolve(schema=schemas["Action"])
    assert action.is_valid({"do": "award", "who": "ada", "xp": 1})
    assert action.is_valid({"do": "award", "who": ["ada", "bram"], "xp": 1})
    for wrong in ({"xp": 0}, {"do": "night"}, {"colour": "red"}, {"who": []}, {"who": "a b"}):
        sent = {"do": "award", "who": "ada", "xp": 1} | wrong
        assert (action.is_valid(sent), gm.post("/actions", sent).status_code) == (False, 422)


def in_full(action):
    """Without the one looser spelling that the dealer uses."""
    return action | {"settings": {"damage_types": [{"name": "rust"}]}} if "settings" in action else action


def test_one_of_each_action_fits_its_schema(contract, gm):
    table = gm.table() | {"revision": 1000}
    for seed, who in enumerate(table["characters"][:3]):
        for do, fields in Dealer(Random(seed), table, who).one_of_each().items():
            contract.check(
                json.loads(json.dumps(in_full({"do": do} | fields))), {"$ref": "#/components/schemas/Action"}
            )


def test_the_requests_and_replies_of_random_play_are_as_it_says(app, contract, gm):
    random, player = Random(3), gm.seat("Pat", "ada")
    unchecked = ApiSeat(app.test_client(), gm.table_id, gm.key, gm.url)
    for turn in range(120):
        seat = random.choice([gm, gm, player])
        action = in_full(random_action(random, unchecked.table(), "ada" if seat is player else None))
        seat.post("/actions?preview=true" if turn % 8 == 0 else "/actions", action, {"Idempotency-Key": str(turn)})
        if turn % 40 == 39:
            assert gm.table() and player.table() and gm.get("/log").json["entries"] and player.get("/log?who=ada")
    assert {status for name, status in contract.seen if name == "act"} >= {200, 403, 422}


def test_every_route_answers_as_it_says(contract, document, gm):
    ada = gm.seat("Pat", "ada")
    assert gm.post("/seats", {"name": "Wall", "watch": True}).status_code == 201
    gm.do("hand", who=["ada", "bram"])
    ada.do("commit", who="ada", aspect="body")
    assert "roll" in ada.do("roll_check", who="ada") and "ids" in gm.do("copy", who="eel")
    assert pictures.fetched(ada, "ada").status_code == 404
    pictures.put(ada, "ada", pictures.plain("red"))
    entry = gm.do("edit", who="ada", set={"notes": "One"})["entry"]
    gm.do("edit", who="ada", set={"notes": "Two"})
    assert "later" in gm.attempt("undo", entry=entry).json
    assert "now" in gm.attempt("edit", who="ada", set={"notes": "Three"}, was={"notes": "One"}).json
    for path in ("", "/log?before=6", "/characters/ada/portrait", "/print.pdf?who=ada&paper=letter", "/events"):
        ada.get(path).close()
    for path in ("/print.pdf?summary=1", "/log?before=x", "/characters/eel/portrait"):
        assert ada.get(path).status_code in (403, 422)
    for path in ("/healthz", "/api/schema.json", "/api/openapi.json"):
        contract.get(path)
    named = {each["operationId"] for each in operations(document).values()}
    assert {name for name, status in contract.seen if status < 300} == named


def test_the_events_are_as_it_says(contract, gm, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.01)
    content = contract.operation("GET", "/api/tables/t/events")["responses"]["200"]["content"]
    item = content["text/event-stream"]["x-oai-itemSchema"]
    with gm.get("/events") as reply:
        texts = [next(reply.response).decode() for _ in range(2)]
    change, heartbeat = (dict(line.split(": ", 1) for line in text.strip().splitlines()) for text in texts)
    assert (change["id"], heartbeat["event"]) == ("0", "heartbeat")
    contract.check(change, item)
    contract.check(heartbeat, item)
    contract.check(json.loads(change["data"]), item["oneOf"][0]["properties"]["data"]["contentSchema"])


def test_a_fourth_game_is_in_its_own_applications_document_and_schema_and_in_no_others(app, document, tmp_path):
    assert "lantern" not in json.dumps(document) + app.test_client().get("/api/schema.json").text
    other = create_app(tmp_path, games=(*GAMES, GAME))
    contract = Contract(other, other.test_client().get("/api/openapi.json").json)
    assert "lantern" in contract.get("/api/schema.json").json["$defs"]["Character"]["properties"]
    gm = ApiSeat.at_new_table(contract, {"name": "Marsh", "characters": [{"id": "ada", "name": "Ada", "lantern": {}}]})
    gm.do("gust", who="ada", strength=2, choices={"ada": {"shutter": False}})
    gm.seat("Pat").do("gust", who=["ada"], strength=1)
    assert (gm.sheet("ada")["lantern"]["burnt"], gm.sheet("ada")["waiting"][0]["do"]) == (2, "gust")
