"""Each game's example, its ready-made heroes, and the GM in a player's seat."""

import json
import re

import pytest

from tests.tables import ApiSeat
from tests.web.test_start import arrive
from tests.web.visitor import Form, Visitor, button, notice, parsed, words
from webapp.games import BOOK
from webapp.games.trine.rules.building import attribute_points
from webapp.store import files


def at_example(app, game):
    gm = Visitor(app)
    arrive(gm, gm.post(f"/example?game={game}"))
    gm.base = gm.address.removeprefix("http://localhost")
    return gm


def at_empty_table(app, *parts, **settings):
    table = {"name": "Tuesdays", "settings": {"parts": parts} | settings}
    return Visitor(app, ApiSeat.at_new_table(app.test_client(), table))


def export(visitor):
    return visitor.get(f"{visitor.base}/export.json").json


def take(visitor, plays, once=""):
    return visitor.post(f"{visitor.base}/take", {"plays": plays, "once": once})


@pytest.mark.parametrize("game", BOOK.games)
def test_a_games_example_is_a_fight_of_that_game_alone(app, game):
    table = files.read_table(BOOK, export(at_example(app, game)))
    heroes, foes = ([who for who in table.characters if who.is_pc == is_pc] for is_pc in (True, False))
    assert table.parts_in_play == {game}
    assert [bool(who.concept and who.items) for who in heroes] == [True] * 3
    assert sum(len(who.waiting) for who in heroes) == 1
    assert any(scar.story for who in heroes for scar in who.scars)
    assert {(who.shown, who.beaten) for who in foes} == {("name", False), ("nothing", False), ("name", True)}


def test_a_table_started_from_a_games_card_has_that_game(app):
    gm = Visitor(app)
    card = button(gm.load("/"), "Start a table: Witchgates")
    arrive(gm, Form(gm, gm.get(card.attributes["hx-get"])).submit({"name": "Tuesdays"}).reply)
    assert gm.get(f"{gm.address}/export.json").json["settings"]["parts"] == ["merits"]
    assert gm.post("/example?game=chess").status_code == 404


@pytest.mark.parametrize("parts", [["trine"], ["merits"], ["pulp"], ["merits", "pulp"], ["trine", "merits", "pulp"]])
def test_every_ready_made_is_whole_and_unhurt_with_the_tables_parts(app, parts):
    gm = at_empty_table(app, *parts, damage_types=[])
    for place in range(3):
        take(gm, f"ready:{place}")
    heroes = files.read_table(BOOK, export(gm)).characters
    assert [(list(who.parts), who.faring, bool(who.concept)) for who in heroes] == [(parts, "unhurt", True)] * 3
    for who in heroes:
        assert not who.trine or attribute_points(who.trine) == 27
        assert not who.trine or not any(piece.overspent for piece in (*who.trine.armor, *who.trine.weapons))
        assert not who.merits or who.merits.all_boxes == 15
        assert not who.pulp or who.pulp.ranks_above_poor == 13


def test_players_who_take_the_same_ready_made_each_get_their_own(app):
    gm = at_empty_table(app, "merits")
    phones = [Visitor(app) for _ in range(4)]
    forms = [Form(phone, phone.load(gm.invitation())) for phone in phones]
    sheets = [arrive(form.visitor, form.submit({"name": "Pia", "plays": "ready:0"}).reply) for form in forms]
    names = [words(sheet.css_first("h1")) for sheet in sheets]
    assert names == ["Marl Hatchett", "Greta Stone", "Dunstan Crake", "Marl Hatchett 2"]


def test_a_tap_on_a_ready_made_that_is_sent_twice_makes_one_hero(app):
    gm = at_empty_table(app, "pulp")
    assert len({take(gm, "ready:2", "tap").headers["HX-Location"] for _ in range(2)}) == 1
    assert len(export(gm)["characters"]) == 1


def test_only_a_player_with_nobody_in_play_claims_a_hero_and_only_an_unclaimed_one(app, screen):
    screen.api.seat("Ann", "ada")
    bo = Visitor(app, screen.api.seat("Bo"))
    offered = (json.loads(each.attributes["data-values"]) for each in bo.form("new_hero").node.css("[data-post]"))
    assert [each["plays"] for each in offered] == ["bram", "cosima", "dov", "esme", "ready:0", "ready:1", "ready:2"]
    assert {notice(take(bo, id)) for id in ("ada", "door", "eel", "nobody")} == {
        "Someone has just taken that character. Pick another."
    }
    assert words(arrive(bo, take(bo, "bram")).css_first("h1")) == "Brother Bram"
    assert "You have a character already" in notice(take(bo, "cosima"))


def test_the_gm_sees_exactly_what_a_player_gets_and_comes_back(app, screen):
    ann = Visitor(app, screen.api.seat("Ann", "ada"))
    arrive(screen, screen.post_from(button(screen.load(screen.base), "See as a player")))
    assert export(screen) == export(ann)
    sheets = [parsed(each.load(f"{screen.base}/sheet/ada")).css_first("#screen").inner_html for each in (screen, ann)]
    assert sheets[0] == sheets[1]
    assert screen.tap({"do": "award", "who": "ada", "xp": 1}).status_code == 403
    arrive(screen, screen.post_from(button(screen.load(screen.base), "Back to the GM's view")))
    assert screen.tap({"do": "award", "who": "ada", "xp": 1}).status_code == 200


def test_the_borrowed_seat_takes_nobodys_hero_and_leads_nobody_else_to_the_gms(app, screen):
    invitation = screen.invitation()
    screen.post(f"{screen.base}/as-player", {"who": "ada"})
    newcomer = Visitor(app)
    page = newcomer.load(invitation)
    assert "ada" in Form(newcomer, page).options("plays")
    assert "GM as" not in page.text
    newcomer.load(re.search(r"/seat/[\w-]+", screen.get(f"{screen.base}/my-link").text)[0])
    assert [newcomer.post(f"{screen.base}/{path}").status_code for path in ("as-gm", "as-player")] == [403, 403]
    screen.post(f"{screen.base}/as-gm")
    assert newcomer.get(screen.base).status_code == 401


def test_start_leads_the_gm_out_of_the_borrowed_seat_too(app, screen):
    screen.post(f"{screen.base}/as-player", {"who": "ada"})
    link = re.search(r"/seat/[\w-]+", screen.get(f"{screen.base}/my-link").text)[0]
    screen.post_from(button(screen.load("/"), "Open The Drowned Abbey as GM"))
    assert (screen.get(f"{screen.base}/table").status_code, Visitor(app).load(link).status_code) == (200, 401)


def test_the_gm_cannot_look_as_a_foe(screen):
    assert "is an NPC" in notice(screen.post(f"{screen.base}/as-player", {"who": "abbot"}))


def test_a_ready_made_hero_keeps_the_colour_that_they_were_offered_in(app):
    def faces(reply, selector):
        return {face.attributes["data-initial"]: face.attributes["data-hue"] for face in parsed(reply).css(selector)}

    gm, offered = at_empty_table(app, "trine"), {}
    gm.api.do("add_character", character={"name": "Hal"})  # He takes the colour that Hild's initial favours.
    for place, letter in enumerate("HOJ"):
        offered[letter] = faces(Visitor(app).load(gm.invitation()), "label .face")[letter]
        take(gm, f"ready:{place}")
    assert faces(gm.get(gm.base), ".card .face") == offered


@pytest.mark.parametrize("game", ["trine", "merits", "pulp"])
def test_the_ready_made_heroes_of_a_new_table_differ_in_colour(app, game):
    faces = parsed(Visitor(app).load(at_empty_table(app, game).invitation())).css("label .face[data-hue]")
    assert len({face.attributes["data-hue"] for face in faces}) == len(faces) == 3
