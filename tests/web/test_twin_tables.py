"""Two tables differ only in their secrets, and players get the same from both, byte for byte.

The twins have the same clock, dice and new ids. What still varies is masked: the CSRF token, cookies' dates, the keys
of taps, the player's own key with its QR code, and the invitation. Other seats' keys are not masked. A PDF holds the
time of its making, so only its pages are compared.

Players can learn two things, as docs/api.md says, so the twins agree in them: how many secret moves there were, and
which parts a foe shown by name has.
"""

import base64
import re
import secrets
import time
from itertools import cycle, product
from random import Random

import pytest
from flask.testing import FlaskClient

from tests.pictures import plain
from tests.printing.reading import Pdf
from tests.tables import ApiSeat
from tests.web.cases import CASES, TESTED_APART, busy_table
from tests.web.open_screen import OpenScreen
from tests.web.visitor import Visitor, button
from webapp.engine.audiences import GRANTS
from webapp.engine.fields import Audience, place_of
from webapp.games import BOOK
from webapp.games.trine.rules.damage_types import STANDARD_TYPES
from webapp.play.portraits.darkroom import portrait_of
from webapp.store.portraits import digest_of
from webapp.store.sizes import MAX_PORTRAIT_BYTES

NOT_OF_THIS_TABLE = {"start.new", "start.example", "start.import_table", "api.create_table", "api.schema", "health"}
NOT_OF_THIS_TABLE |= {"rules.show", "prints.blank", "assets.static_file", "assets.manifest", "api.openapi_document"}
ANSWERS = (200, 204, 303, 403)
MASKED = r"hx-headers='.*?'|scarbook=[^;]*|Expires=[^;]*|\b(save|tap)-\d+|<svg.*?</svg>"
SCREENS = ("/log", "/recap/3", "/sheet/masked", "/sheet/lurker", "/rules", "/prepare")
BLAST = {"level": "high", "types": ["blast"], "six": True}
PICTURES = {digest_of(each): each for each in (portrait_of(plain(hue), MAX_PORTRAIT_BYTES) for hue in ("red", "blue"))}
SEEN_FACE, HIDDEN_FACE = PICTURES
PORTRAITS = {"portraits": {digest: base64.b64encode(picture).decode() for digest, picture in PICTURES.items()}}


def foe(id, word, number, **fields):
    item = {"id": word, "name": word}
    vial = {"id": "fangs", "name": word, "poison": {"name": "Slow venom"}}
    tracks = [item | {"boxes": number}, vial, {"id": "balm", "name": word, "antidote": True}]
    return {
        "id": id, "name": word, "kind": "npc", "notes": word, "concept": word, "items": [item],
        "scars": [item | {"kind": "fall", "story": word, "when": {"session": 3}}],
        "portrait": SEEN_FACE if id == "masked" else HIDDEN_FACE if id == "lurker" else "",
        "trine": {"base": {"STR": number, "REA": number}, "armor": [item | {"against": {"fire": number}}]},
        "merits": {"tracks": tracks, "poisons": [item], "injuries": [item]},
    } | fields  # fmt: skip


def benched(encounter, shown):
    return {"benched": True, "encounter": encounter, "shown": shown}


def on_the_bench(encounter, edit, last):
    """The Baron is in sight until he is benched, and the Bat from when it enters."""
    bat = {"id": "bat", "name": "Bat", "kind": "npc", "trine": {}} | benched(f"{encounter} roof", "nothing")
    return [
        {"do": "copy", "who": "baron"},
        {"do": "bench", "who": ["baron", "bram"], "encounter": encounter},
        {"do": "edit", "who": "baron", "set": edit},
        last,
        {"do": "prepare", "encounter": encounter, "name": f"{encounter} stair", "notes": encounter},
        {"do": "add_character", "character": bat},
        {"do": "enter", "encounter": bat["encounter"], "shown": "everything"},
        {"do": "delete_encounter", "encounter": bat["encounter"]},
    ]


def first_twin():
    """A table, and the GM's moves there."""
    table = busy_table() | PORTRAITS
    masked = foe("masked", "cold", 12, name="The Mask", shown="name", pulp={"xp": 7, "foe": {"stress_boxes": 4}})
    masked["merits"]["resists"] = ["blast", "acidic"]
    masked["merits"]["effects"] = ["brutalized", "cold"]
    masked["waiting"] = [{"id": "cold", "do": "defeat", "stress": 1}]
    table["characters"] = [foe("lurker", "Fen", 11, pulp={"state": "dying"}), *table["characters"], masked]
    table["characters"] += [
        foe("sleeper", "cold", 8, name="Baron 2", portrait=HIDDEN_FACE, **benched("Belfry", "everything"))
    ]
    table["encounters"] = [{"id": "belfry", "name": "Belfry", "notes": "The bell falls"}]
    table["settings"] = {"damage_types": [*(kind.name for kind in STANDARD_TYPES), "tolling"]}
    table["secret_types"] = ["damage_types:tolling"]
    table["aspects"][0]["on"] += ["lurker", "sleeper"]
    return table, [
        {"do": "edit", "who": "ada", "set": {"gm_notes": "She is the heir"}},
        {"do": "mark", "who": "masked", "merit": "cold", "by": 1},
        {"do": "add", "to": "aspects.flood.on", "item": "eel"},
        {"do": "reorder", "path": "characters.lurker", "by": 2},
        {"do": "edit", "who": "lurker", "set": {"pulp.state": "active"}},
        {"do": "copy", "who": "lurker"},
        *public_moves("lurker", caught=["lurker"]),
        *on_the_bench("Belfry", {"shown": "everything", "name": "Count"}, {"do": "delete", "who": "baron"}),
    ]  # fmt: skip


def second_twin():
    table = busy_table() | PORTRAITS
    table["characters"] += [
        foe("masked", "fear", 10, name="The Mask", shown="name", pulp={"foe": {"stress_boxes": 5}}),
        foe("shade", "Shade", 9),
    ]
    for who in table["characters"]:
        who["gm_notes"] = f"{who['name']} is a spy"
    table["gm_notes"] = "The tide turns at nine"
    return table, [
        {"do": "edit", "who": "shade", "set": {"name": "Wraith"}},
        {"do": "add_character", "character": {"id": "double", "name": "Ada Quill", "kind": "npc"}},
        {"do": "edit", "who": "masked", "set": {"trine.base.WIL": 9, "notes": "A woman"}},
        {"do": "delete", "who": "double"},
        {"do": "edit", "set": {"gm_notes": "The door is a mimic"}},
        {"do": "damage", "who": "shade", "deals": {"body": 1}},
        *public_moves("shade", caught=[]),
        *on_the_bench("Crypt", {"shown": "nothing"}, {"do": "copy", "who": "baron"}),
    ]  # fmt: skip


def public_moves(hidden, caught):
    return [
        {"do": "damage", "who": [*caught, "ada", "masked"], "deals": {"mind": 1}, "auto": True},
        {"do": "harm", "who": ["ada", *caught], "level": "high"},
        {"do": "harm", "who": "bram", "splash": [hidden, "masked"], "auto": True, **BLAST},
        {"do": "harm", "who": hidden, "splash": ["ada"], **BLAST},
        {"do": "call", "who": "ada", "roll": {"do": "roll_check", "attacker": hidden, "weapon": hidden}},
        {"do": "award", "who": ["ada", *caught], "xp": 1},
        {"do": "turn", "who": "masked"},
        {"do": "turn", "who": hidden},
        {"do": "turn", "who": "lurker"} if caught else {"do": "roll", "secret": True},
        {"do": "tag", "who": ["masked", "ada", *caught], "name": "Prone", "until": "scene"},
        {"do": "turn", "who": "ada"},
        {"do": "aspect", "name": "Fog", "on": [*caught, "ada", "masked"], "resists": ["flame"]},
        {"do": "add", "to": "aspects", "item": {"name": "Smoke", "on": caught}},
        {"do": "edit", "set": {"aspects.flood.on": ["bram", *caught]}},
        {"do": "poison", "who": "ada", "merit": "fangs", "holder": hidden},
        {"do": "antidote", "who": "bram", "poison": "eel", "merit": "balm", "holder": "masked"},
        {"do": "damage", "who": [*caught, "masked"], "deals": {"body": 99}, "auto": True},
        {"do": "delete", "who": ["eel", "dov"]},
        {"do": "night"},
        {"do": "edit", "set": {"notes": "Low tide", "gm_notes": hidden, "clock.titles.scene": "The nave"}},
        {"do": "heal_all", "who": [*caught, "cosima"]},
    ]


def probes(id):
    """What a player might send to learn of someone. Whatever is called `cold` is only in the first twin."""
    return [
        {"do": "damage", "who": ["ada", id], "deals": {"fire": 99}},
        {"do": "damage", "who": [id, id], "deals": {"mind": 1}, "auto": True},
        {"do": "damage", "who": "ada", "deals": {"mind": 1}, "choices": {id: {"auto": True}}},
        {"do": "harm", "who": id, **BLAST},
        {"do": "harm", "who": id, "level": "high", "target": "cold"},
        {"do": "harm", "who": "ada", "splash": [id], **BLAST},
        {"do": "harm", "who": "ada", "splash": [id], "level": "high"},
        {"do": "defeat", "who": id, "stress": 3},
        {"do": "roll_check", "who": "ada", "opposes": id, "dice": [6, 6]},
        {"do": "roll_check", "who": "ada", "against": id, "bonus": 4, "dice": [6, 6, 6, 6]},
        {"do": "roll_check", "who": "ada", "against": id, "types": ["fear"]},
        {"do": "roll_check", "who": "ada", "side_effects": {id: ["cold"]}},
        {"do": "harm", "who": "ada", "attacker": id, "weapon": "cold"},
        {"do": "roll_ability", "who": "ada", "ability": "charm", "against": id, "dice": 4},
        {"do": "roll_ability", "who": "ada", "ability": "charm", "against": id, "opposition": "poor"},
        {"do": "invoke", "who": id, "injury": "cold"},
        {"do": "poison", "who": "ada", "merit": "cold", "holder": id},
        {"do": "antidote", "who": "ada", "poison": "eel", "merit": "cold", "holder": id},
        {"do": "dismiss", "who": id, "waiting": "cold"},
        {"do": "award", "who": id, "xp": 1},
        {"do": "edit", "who": id, "set": {"notes": ""}, "was": {"notes": "cold"}},
        {"do": "edit", "who": "ada", "set": {"notes": ""}, "was": {f"characters.{id}": 1}},
        {"do": "edit", "who": "ada", "set": {"portrait": HIDDEN_FACE}},
        {"do": "add_character", "character": {"name": "Spy", "portrait": HIDDEN_FACE}},
        {"do": "hand", "who": ["ada", id]},
        {"do": "commit", "who": id, "auto": True},
        {"do": "damage", "who": "ada", "attacker": id, "weapon": "cold"},
        {"do": "turn", "who": id},
        {"do": "untag", "who": id, "name": "Prone"},
        {"do": "delete", "who": id},
    ]


def watch_the_gm(gm, ann, wall, moves):
    """`wall` is the GM's own browser, in which only the shared screen is opened. It gives what came down streams."""
    screens = [OpenScreen(ann, path) for path in ("", "/sheet/ada", "/sheet/masked", "/screen")]
    for action, third in zip(moves, cycle(SCREENS)):
        entry = gm.do(**action)["entry"]
        for screen in screens:
            screen.take()
        ann.address, ann.revision = f"http://localhost{ann.base}{third}", str(entry - 1)
        ann.get(f"{ann.base}/news")
        assert wall.get(f"{ann.base}/screen").status_code == 200
        ann.api.attempt("undo", entry=entry)
        gm.do("undo", entry=entry)
        gm.do("undo", entry=entry + 1)
        for screen in screens[:2]:
            screen.take()
    return [event for screen in screens for event in screen.events]


def pry(ann):
    for id in ("lurker", "masked", "sleeper"):
        for action in probes(id):
            ann.api.post("/actions?preview=1", action)
        ann.tap({"do": "harm", "who": id, **BLAST})
        for name in ("hit", *CASES, *TESTED_APART):
            ann.form(name, id, item="cold")
        for path in ("/export.json", "/log.md", "/print.pdf"):
            ann.get(f"{ann.base}{path}?who={id}")
        ann.api.get(f"/log?who={id}")
    ann.api.do("add_character", character={"id": "lurker", "name": "Fen"}, numbered=True)
    for name in ("damage", "harm", "defeat"):
        CASES[name].apply(ann.form(name, ["ada", "masked"]))
    ann.form("dose", "cosima", item="vial").preview({"victim": "masked"}).submit()
    for path in ("gm_notes", "GM Notes", " gm_notes .x"):
        ann.api.attempt("edit", who="ada", set={"notes": ""}, was={path: "She is the heir"})
        ann.api.attempt("edit", set={"notes": ""}, was={path: "lurker"})
    for name, case in CASES.items():
        if (form := case.open(ann, name)).status == 200:
            form.submit({field: value for field, value in case.typed.items() if form.controls(field)})
    ann.post(f"{ann.base}/landed", {"key": "bos-tap"})
    for plays in ("lurker", "masked", "ready:0"):
        ann.post(f"{ann.base}/take", {"plays": plays})


def walk_the_routes(app, ann, token, is_due):
    """A new route is called here by itself, and a new kind of argument fails until it is given values."""
    given = {"table_id": [ann.api.table_id], "key": [ann.api.key], "token": [token]}
    given |= {"who": ["ada", "masked", "lurker", "baron"], "name": ["dice"], "session": [3], "digest": list(PICTURES)}
    headers = ann.headers | {"Authorization": f"Bearer {ann.api.key}"}
    for rule in app.url_map.iter_rules():
        if rule.endpoint not in NOT_OF_THIS_TABLE and is_due(rule.rule):
            for values in product(*(given[name] for name in rule.arguments)):
                path = rule.build(dict(zip(rule.arguments, values, strict=True)))[1]
                for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                    ann.client.open(path, method=method, headers=headers, data={"cookie": f"seat_{ann.api.table_id}"})


def readable(reply):
    pages = Pdf(reply).pages if reply.mimetype == "application/pdf" else []
    body = [(page.extract_text(), page.get_contents().get_data()) for page in pages] or reply.data.decode("latin-1")
    return f"{reply.request.method} {reply.request.url}\n{reply.status}\n{reply.headers}{body}"


@pytest.fixture
def replies(app, monkeypatch):
    """Every reply, with its client. Chance starts afresh at each request, and the clock stands still."""
    chance, found, now = Random(), [], time.time()

    class Client(FlaskClient):
        def open(self, *args, **options):
            chance.seed(len(found))
            reply = super().open(*args, **options)
            if reply.mimetype != "text/event-stream":
                reply.get_data()
            found.append((self, reply))
            return reply

    monkeypatch.setattr(app, "test_client_class", Client)
    monkeypatch.setattr(secrets, "token_hex", lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr(secrets, "randbelow", chance.randrange)
    monkeypatch.setattr(time, "time", lambda: now)
    return found


def all_that_players_get(app, replies, table, moves):
    replies.clear()
    gm = Visitor(app, ApiSeat.at_new_table(app.test_client(), table))
    ann, newcomer = Visitor(app, gm.api.seat("Ann", "ada", "cosima")), Visitor(app)
    ann.api.client = ann.client
    gm.api.seat("Bo", "bram").post("/actions", {"do": "roll"}, {"Idempotency-Key": "bos-tap"})
    token = gm.invitation().rpartition("/")[2]
    walk_the_routes(app, ann, token, lambda rule: "events" in rule)
    wall, television = app.test_client(), app.test_client()
    wall.get(f"/seat/{gm.api.key}")
    replies.pop()
    pushed = watch_the_gm(gm.api, ann, wall, moves)
    watching = gm.api.post("/seats", {"name": "TV", "watch": True}).json["key"]
    for path in (
        f"/seat/{watching}",
        f"{ann.base}/screen",
        ann.base,
        f"{ann.base}/log",
        f"/api/tables/{gm.api.table_id}",
    ):
        television.get(path, headers={"Authorization": f"Bearer {watching}"})
    newcomer.post_from(button(newcomer.load(f"/join/{token}"), "Bo"))
    ann.crawl()
    walk_the_routes(app, ann, token, lambda rule: "events" not in rule)
    pry(ann)
    gm.post(f"{gm.base}/delete")  # This ends the streams, and frees the ids for the other twin.
    got = [reply for client, reply in replies if client in (ann.client, newcomer.client, wall, television)]
    assert not [each.request.path for each in got if token in readable(each) and token not in each.request.path]
    routes = app.url_map.bind("")
    answered = {routes.match(each.request.path, each.request.method)[0] for each in got if each.status_code in ANSWERS}
    assert set(app.view_functions) - answered == NOT_OF_THIS_TABLE
    return [re.sub(f"{MASKED}|{ann.api.key}|{watching}|{token}", "", readable(reply)) for reply in got] + pushed


def test_players_get_the_same_from_tables_that_differ_only_in_their_secrets(app, replies):
    twins = [all_that_players_get(app, replies, *twin()) for twin in (first_twin, second_twin)]
    for first, second in zip(*twins, strict=True):
        assert first == second, first.partition("\n")[0]


def secret_fields(place):
    inner = {name for each in place.inside() for name in secret_fields(each)}
    return {place.own.name} if GRANTS[Audience.SHEET](place.own) else inner


def test_the_twins_differ_in_every_secret_field():
    assert secret_fields(place_of(BOOK.table)) == {"gm_notes", "encounter", "encounters", "secret_types"}
