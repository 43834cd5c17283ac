"""An Ability roll, in the engine that an iPhone has."""

from tests.playing import named, npc, pc
from tests.tables import ApiSeat


def test_a_player_rolls_against_a_foe_and_an_aspect_turns_the_defeat(phone, server):
    ada = pc("ada", pulp={"abilities": {"ferocity": "good"}, "aspects": [named("duel")]})
    count = npc("count", shown="name", pulp={"foe": {"rank": "great", "stress_boxes": 2}})
    file = {"name": "Mail", "settings": {"parts": ["pulp"], "foes_take_hits": True}, "characters": [ada, count]}
    gm = ApiSeat.at_new_table(server, file)
    phone.open(f"/seat/{gm.seat('Pia', 'ada').key}")
    phone.tap("Ferocity", "Count")
    phone.sees("38%")
    phone.tap("Your own dice, and more")
    phone.type_in("Your dice’s sum", "0")
    phone.sees("It would be a Good defeat")
    phone.tap("Roll")
    phone.sees("An Aspect would make it a Good success")
    phone.tap("Duel")
    phone.sees("Count is hurt")
    assert [gm.sheet(id)["pulp"]["stress"] for id in ("ada", "count")] == [0, 1]
