"""The example table with long names, full sheets and everything waiting at once."""

from tests.tables import ApiSeat, example

LONG = "Wilhelmina" * 6


def crowded_table(server):
    file = example() | {"name": f"The {LONG} Abbey", "notes": LONG * 3, "gm_notes": LONG}
    file["clock"] |= {"titles": dict.fromkeys(("chapter", "session", "scene"), LONG)}
    ada, bram, cosima = file["characters"][:3]
    ada["name"] = f"Ada {LONG} of the Seven Drowned Parishes"
    ada |= {"notes": LONG * 3, "concept": LONG}
    ada["items"] = [{"id": "torch", "name": LONG, "count": 99999, "text": LONG}, {"name": "Wine", "count": 0}]
    ada["scars"] = [{"id": "fell", "kind": "fall", "name": LONG, "story": LONG, "when": {"session": 1, "scene": 2}}]
    ada["trine"]["armor"].append({"id": "vest", "name": "Vest", "worn": False, "against": {"body": 2}})
    ada["trine"]["armor"][0] |= {"name": LONG, "points": 1}
    ada["trine"]["base"] |= {"KNO": 100, "INT": None}
    ada["trine"]["damage"] |= {"KNO": 1, "PRE": 2}
    ada["merits"]["tracks"] += [{"name": LONG, "boxes": 12, "marked": 3, "burned": 2}, *bram["merits"]["tracks"]]
    ada["merits"]["tracks"].append(cosima["merits"]["tracks"][2])
    ada["merits"] |= {"effects": ["frozen", "brutalized"], "lost_words": [LONG], "stripped": ["cold"]}
    ada["merits"]["poisons"] = [{"id": "rot", "name": LONG, "boxes": 12, "ticks": 1, "effect": "Truth serum"}]
    ada["merits"]["injuries"][0] |= {"name": LONG, "invoked": "own"}
    ada["pulp"] |= {"knacks": ["bamboozled", "broken"], "surge": 2, "stress": 7}
    ada["pulp"]["abilities"] |= {"courage": "legendary", "shenanigans": "spectacular"}
    cosima["pulp"] |= {"state": "dying"}
    file["characters"].append({"name": f"Late {LONG}", "kind": "npc", "shown": "name", "pulp": {"state": "taken_out"}})
    phrases = [{"id": "long", "name": LONG}, {"name": "Short"}]
    file["characters"].append({"id": "roller", "name": f"Bold {LONG}", "pulp": {"aspects": phrases}})
    file["characters"].append({"id": "baron", "name": f"Baron {LONG}", "kind": "npc", "pulp": {"foe": {}}})
    file["encounters"] = [{"name": LONG, "notes": LONG * 3}, {"name": "Ford"}]
    for place in ({"encounter": LONG, "concept": LONG}, {}, {"kind": "pc"}, {"pulp": {"state": "dead"}}):
        file["characters"].append({"name": f"Idle {LONG}", "kind": "npc", "benched": True} | place)
    gm = ApiSeat.at_new_table(server, file)
    player = gm.seat(LONG, "ada")
    gm.do("defeat", who="ada", stress=1, impair="shenanigans")
    gm.do("defeat", who="bram", stress=3)
    gm.do("defeat", who="bram", stress=3)
    gm.do("damage", who="ada", deals={"cold": 1, "mind": 2})
    gm.do("harm", who="ada", level="high", types=["flame"])
    gm.do("undo", entry=gm.do("mark", who="eel", merit="coils", by=1)["entry"])
    gm.do("tag", who=["ada", "abbot"], name=LONG, until="scene")
    for who in ("roller", "ada"):
        gm.do("turn", who=who)
    return gm, player
