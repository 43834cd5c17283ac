"""Every route and every form, for every kind of visitor."""

import re

import pytest

from tests.tables import ApiSeat, example
from tests.web.cases import CASES, FORMS
from tests.web.visitor import Visitor, parsed
from webapp.web.http.access import COOKIE_PREFIX

T = "/t/<table_id>"
PUBLIC = {
    *("GET /", "GET /rules", "GET /healthz", "GET /blank.pdf", "GET /manifest.webmanifest", "GET /api/schema.json"),
    *("GET /static/<digest>/<path:name>", "POST /new", "POST /example", "POST /import", "POST /api/tables"),
    *("GET /new", "GET /example", "GET /api/openapi.json"),
}
BY_SECRET = {"GET /seat/<key>", "GET /join/<token>", "POST /join/<token>", "POST /join/<token>/ask", "POST /resume"}
POLLED = {"GET /asking"}
GM_ONLY = {
    *(f"GET {T}/{path}" for path in ("table", "prepare", "invitation", "delete", "keys")),
    *(f"POST {T}/{path}" for path in ("invitation", "delete", "as-player", "as-gm")),
    *(f"POST {T}/seats/{path}" for path in ("link", "remove", "assign", "request")),
    *(f"POST {T}/screen/{path}" for path in ("link", "invitation")),
    "POST /api/tables/<table_id>/seats",
}
GM_FORMS = {
    *("consequence", "import_encounter", "new_encounter", "encounter", "bench"),
    *("titles", "table_notes"),
    *("aspect", "award", "clock", "house_rules", "import_character", "poison"),
    *("new_aspect", "new_damage_type", "new_foe", "new_harm_type"),
    *("call_check", "merit_attack", "call_ability", "foe", "foe_attack"),
}
ANYONES_FORMS = {"damage", "harm", "defeat", "dice", "new_hero"}


def routes(app):
    return [f"{verb} {rule}" for rule in app.url_map.iter_rules() for verb in rule.methods - {"HEAD", "OPTIONS"}]


def table_routes(app):
    """Deleting the table comes last."""
    return sorted((route for route in routes(app) if "<table_id>" in route), key=lambda route: "delete" in route)


def call(visitor, route, table_id, key=None, csrf=True):
    verb, rule = route.split()
    values = {"table_id": table_id, "who": "ada", "name": "dice", "int:session": "3"}
    path = re.sub(r"<([\w:]+)>", lambda found: values.get(found[1], "wrong"), rule)
    headers = (visitor.csrf if csrf else {}) | ({"Authorization": f"Bearer {key}"} if key else {})
    # An unknown paper size spares the press, and is refused only once the seat has been let in.
    with visitor.client.open(path, method=verb, headers=headers, query_string={"paper": "none"}) as reply:
        return reply.status_code


def test_every_route_is_public_or_needs_a_secret_or_belongs_to_a_table(app):
    assert set(routes(app)) - set(table_routes(app)) == PUBLIC | BY_SECRET | POLLED


def test_a_wrong_secret_opens_nothing(app):
    assert {call(Visitor(app), route, "") for route in BY_SECRET} == {401}


def test_nobody_gets_into_a_table_without_a_key(app, screen):
    assert {call(Visitor(app), route, screen.api.table_id) for route in table_routes(app)} == {401}


def test_the_gm_of_another_table_gets_nowhere(app, screen):
    stranger = Visitor(app, ApiSeat.at_new_table(app.test_client(), example()))
    stranger.client.set_cookie(COOKIE_PREFIX + screen.api.table_id, stranger.api.key)
    assert {call(stranger, route, screen.api.table_id, stranger.api.key) for route in table_routes(app)} == {401}


@pytest.mark.parametrize("header", ["Basic é", "Bearer é", "Bearer", "Digest a=b"])
def test_a_malformed_authorization_header_is_no_key(app, screen, header):
    reply = app.test_client().get(f"/api/tables/{screen.api.table_id}", headers={"Authorization": header})
    assert reply.status_code == 401


def test_a_cookie_does_not_open_the_api(app, screen):
    assert {call(screen, route, screen.api.table_id) for route in table_routes(app) if "/api/" in route} == {401}


def test_a_player_is_refused_exactly_the_gms_routes(app, screen, player):
    statuses = {route: call(player, route, player.api.table_id, player.api.key) for route in table_routes(app)}
    assert {route for route, status in statuses.items() if status in (401, 403)} == GM_ONLY
    assert max(statuses.values()) < 500


def test_the_gm_is_refused_no_route(app, screen):
    statuses = {route: call(screen, route, screen.api.table_id, screen.api.key) for route in table_routes(app)}
    assert [route for route, status in statuses.items() if status in (401, 403) or status >= 500] == []


def test_every_post_of_the_screens_needs_this_browsers_csrf_token(app, screen):
    posts = [route for route in routes(app) if route.startswith("POST") and "/api/" not in route]
    assert {call(screen, route, screen.api.table_id, csrf=False) for route in posts} == {400}
    screen.csrf = Visitor(app).csrf
    reply = screen.tap({"do": "roll"})
    assert (reply.status_code, "Reload" in reply.text, screen.api.table()["revision"]) == (400, True, 0)


@pytest.mark.parametrize("name", FORMS)
def test_a_form_opens_and_applies_only_for_those_whose_it_is(app, screen, name):
    case = CASES[name]
    owner = Visitor(app, screen.api.seat("Owner", "ada", "bram", "cosima"))
    other = Visitor(app, screen.api.seat("Other", "esme"))
    theirs = case.open(screen, name)
    refused = [other, owner] if name in GM_FORMS else [] if name in ANYONES_FORMS else [other]
    for visitor in refused:
        theirs.visitor = visitor
        replies = (case.open(visitor, name), theirs.preview(case.typed), theirs.submit(case.typed))
        assert [each.status for each in replies] == [403, 403, 403]
    assert screen.api.table()["revision"] == 0
    for visitor in {owner, other}.difference(refused):
        assert case.apply(case.open(visitor, name)).status == 200
    assert screen.api.table()["revision"] == 2 - len(refused)


@pytest.mark.parametrize(
    ("name", "item", "field", "value"),
    [
        ("about", "", "gm_notes", "mine now"),
        ("about", "", "kind", "npc"),
        ("abilities", "", "xp", "99"),
        ("abilities", "", "state", "dead"),
        ("merits", "", "state", "dead"),
        ("condition", "bruised", "impairs", "charm"),
    ],
)
def test_a_players_editor_has_no_field_that_is_the_gms(app, screen, name, item, field, value):
    owner = Visitor(app, screen.api.seat("Bo", "bram"))
    assert not owner.form(name, "bram", item=item).controls(field)
    owner.post(f"{owner.base}/forms/{name}?who=bram&item={item}", {"was": f'{{"{field}": ""}}', field: value})
    assert screen.api.table()["revision"] == 0


def test_nothing_that_a_players_screens_lead_to_is_refused_as_not_theirs(player):
    assert [path for path, reply in player.crawl().items() if reply.status_code in (401, 403, 404)] == []
    for path in ("", "/sheet/ada", "/sheet/bram", "/sheet/door"):
        for each in parsed(player.get(player.base + path)).css("button[data-do]:enabled, [data-do] button:enabled"):
            assert player.press(each).status_code != 403, each.html
