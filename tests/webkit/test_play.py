"""An evening's first minutes, in the engine that an iPhone has."""

import json
from pathlib import Path

from tests.server.clients import invitation
from tests.serving import Server
from tests.tables import ApiSeat, example
from tests.webkit.window import Window


def test_a_player_joins_over_plain_http_and_keeps_the_seat_through_a_reload(phone, gm):
    phone.open(invitation(gm))
    assert not phone.measure("return isSecureContext")
    phone.type_in("Your name", "Pia")
    phone.tap("Ada Quill", "Sit down", "Merits")
    phone.sees("Oilskin cloak, 2 of 5 marked")
    phone.driver.refresh()
    phone.tap("Stress", "Mark Bruised")
    phone.until(lambda: "bruised" in gm.sheet("ada")["pulp"]["conditions"], "the Condition to be stored")


def test_a_hit_from_the_gm_arrives_live_and_the_player_takes_it(phone, gm):
    phone.open(f"/seat/{gm.seat('Pia', 'ada').key}")
    phone.sees("Diver's lungs, 0 of 5 marked")
    gm.do("harm", who="ada", level="high")
    phone.tap("It would")
    phone.sees("High harm is 2 boxes")
    phone.tap("Take it")
    phone.sees("Diver's lungs, 2 of 5 marked")
    assert gm.sheet("ada")["waiting"] == []


def test_a_player_enters_a_hit_reads_why_applies_it_and_undoes_it(phone, gm):
    def damage():
        return sum(gm.sheet("ada")["trine"]["damage"].values())

    phone.open(f"/seat/{gm.seat('Pia', 'ada').key}")
    phone.tap("I’m hit", "Cold", "1 Cold", "It would")
    phone.sees("1 Cold, +2 for Cotton robe's Heat armor: 3 Body damage")
    phone.tap("Apply")
    phone.sees("Strength 2/5")
    assert damage() == 4
    phone.tap("Undo")
    phone.sees("Strength 4/5")
    assert damage() == 1


def test_a_player_rolls_a_called_check_and_pays_for_the_miss(phone, gm):
    phone.open(f"/seat/{gm.seat('Pia', 'ada').key}")
    gm.do("call", who="ada", roll={"do": "roll_check", "attribute": "insight", "position": "high", "cut": 9})
    phone.tap("Add help, or type dice", "Oilskin cloak")
    phone.sees("Miss 100%")
    phone.tap("Roll")
    phone.sees("It fails.")
    phone.tap("Take it")
    phone.until(lambda: gm.sheet("ada")["merits"]["tracks"][1]["marked"] == 2, "the cost to be marked")


def test_what_is_typed_into_an_editor_is_stored(phone, gm):
    phone.open(f"/seat/{gm.seat('Pia', 'ada').key}")
    phone.tap("Merits", "Edit", "Edit Pike, a tame otter")
    phone.type_in("Name", " cub")
    phone.tap("Done", within="form")
    phone.sees("Pike, a tame otter cub, 0 of 4 marked")
    assert gm.sheet("ada")["merits"]["tracks"][2]["name"] == "Pike, a tame otter cub"


def test_a_tap_and_a_note_outlast_a_server_that_is_down_and_a_reload(driver, tmp_path):
    server = Server(tmp_path)
    gm, phone = ApiSeat.at_new_table(server, example()), Window(driver, server.port)
    try:
        phone.open(f"/seat/{gm.seat('Pia', 'ada').key}")
        phone.tap("Story", "Edit notes")
        phone.type_in("Notes", " And")
        server.kill()
        phone.type_in("Notes", " an oar.")
        phone.tap("Stress", "Spend one")
        driver.get("about:blank")
        server.start()
        phone.open(f"/t/{gm.table_id}/sheet/ada")
        phone.sees("Power 2 of 3")
        phone.tap("Story", "Edit notes")
        phone.until(lambda: gm.sheet("ada")["notes"].endswith("a boat. And an oar."), "the note to be stored")
    finally:
        driver.get("about:blank")
        server.stop()


def test_a_player_plays_a_whole_hand_and_takes_what_it_costs(phone, server):
    file = json.loads((Path(__file__).parents[2] / "webapp/games/trine/example.json").read_bytes())
    file["characters"][0]["waiting"] = []
    gm = ApiSeat.at_new_table(server, file)
    phone.open(f"/seat/{gm.seat('Ann', 'ash').key}")
    phone.tap("Play a card")
    phone.tap("The Rime Warden", within=".targets")
    phone.tap("Body")
    phone.sees("You chose Body")
    gm.do("commit", who="warden", aspect="body")
    phone.tap("Bid 2 Fitness")
    phone.sees("You chose 2 Fitness")
    gm.do("commit", who="warden", attribute="STR", bid=4)
    phone.sees("The Rime Warden beats Ash Kestrel, for 1 Body")
    gm.do("settle")
    phone.tap("Take it")
    phone.until(lambda: sum(gm.sheet("ash")["trine"]["damage"].values()) == 3 + 1, "the damage to be stored")
