"""The example table in the thick of things, and one way to fill in each form there."""

import json
from dataclasses import dataclass

from tests.tables import example
from webapp.games import BOOK
from webapp.web.forms.routes import forms_of


def busy_table():
    """Something of everything waits or is under way, so that every button shows."""
    table = example()
    ada, bram, cosima, *_ = table["characters"]
    ada["waiting"] = [{"id": "blow", "do": "damage", "deals": {"body": 2}}]
    cosima["waiting"] = [{"id": "cut", "do": "harm", "level": "high"}]
    ada["merits"] |= {"words_owed": 1}
    ada["items"] = [{"id": "torch", "name": "Torch", "count": 3}]
    ada["merits"]["injuries"] += [{"id": "rib", "name": "Cracked rib", "invoked": "own"}]
    ada["trine"]["armor"] += [{"id": "vest", "name": "Vest", "worn": False, "against": {"body": 2}}]
    ada["scars"] = [{"id": "fell", "kind": "fall", "name": "Fell", "when": {"session": 1, "scene": 2}}]
    bram["pulp"] |= {"surge": 2, "stress": 1, "narrow_escape": 7}
    bram["pulp"]["conditions"] |= {"bloodied": {}}
    ada["pulp"] |= {"aspects": [{"id": "deep", "name": "At home in the deep"}]}
    cosima["pulp"] |= {"state": "taken_out", "xp": 5}
    table["characters"] += [
        {"id": "dov", "name": "Dov", "pulp": {"state": "dying"}},
        {"id": "esme", "name": "Esme", "pulp": {"state": "taken_out", "sacrifice_used": True, "may_push_on": True}},
        {"id": "baron", "name": "Baron", "kind": "npc", "shown": "name", "pulp": {"foe": {"stress_boxes": 2}}},
    ]
    table["characters"] += [{"id": "pike", "name": "Pike", "kind": "npc", "benched": True, "encounter": "Ford"}]
    table["encounters"] = [{"id": "ford", "name": "Ford", "notes": "Rain"}]
    return table


def at(table, path):
    """A value by its dotted path, in which a list's item goes by id, by name or by position."""
    for key in path.split("."):
        if isinstance(table, list):
            named = [item for item in table if isinstance(item, dict) and key in (item.get("id"), item.get("name"))]
            table = named[0] if named else table[int(key)]
        else:
            table = table[key]
    return table


@dataclass
class Case:
    who: str | list
    item: str
    typed: dict
    path: str
    stored: object

    def open(self, visitor, name):
        return visitor.form(name, self.who or (), item=self.item)

    def apply(self, form):
        """Fill it in, see the preview if it has one, and agree if it asks."""
        typed = self.typed
        if form.node.attributes["data-form"] == "previews":
            form = form.preview(typed)
            typed = {name: value for name, value in typed.items() if isinstance(value, bytes)}
        form = form.submit(typed)
        return form.submit() if form.node and "sure" in form.values else form


# Two have only buttons, and two open only during a Hand. test_hand_forms.py and test_running_a_fight.py have them.
TESTED_APART = ("strike", "commit", "settle", "first_turn")
FORMS = {name: form for name, form in forms_of(BOOK).items() if name not in TESTED_APART}
_FILE = json.dumps({"name": "Fen", "characters": [{"name": "Fen", "notes": "Ferryman"}]}).encode()
_AMBUSH = json.dumps({"name": "Ambush", "characters": [{"name": "Newt", "kind": "npc"}]}).encode()
ADA, BRAM, COSIMA = (f"characters.{id}" for id in ("ada", "bram", "cosima"))

# fmt: off
CASES = {
    "abilities": Case("ada", "", {"abilities.charm": "great"}, f"{ADA}.pulp.abilities.charm", "great"),
    "about": Case("ada", "", {"notes": "One\r\nTwo"}, f"{ADA}.notes", "One\nTwo"),
    "answer": Case("ada", "blow", {"ada.STR": "0", "ada.FIT": "2", "ada.AGI": ""}, f"{ADA}.trine.damage.FIT", 2),
    "antidote": Case("bram", "salts", {}, f"{BRAM}.merits.poisons.eel.blocked", 1),
    "armor": Case("ada", "robe", {"against": "Heat 3, 1S"}, f"{ADA}.trine.armor.robe.against",
                  {"heat": 3, "slashing": 1}),
    "aspect": Case("", "flood", {"on": ["bram"]}, "aspects.flood.on", ["bram"]),
    "attributes": Case("ada", "", {"base.PRE": "-"}, f"{ADA}.trine.base.PRE", None),
    "award": Case(["ada", "bram"], "", {"xp": "2"}, f"{BRAM}.pulp.xp", 8),
    "bench": Case("eel", "", {"encounter": "Ford"}, "characters.eel.encounter", "Ford"),
    "call_ability": Case("bram", "", {"ability": "daring"}, f"{BRAM}.waiting.-1.ability", "daring"),
    "call_check": Case("bram", "", {"position": "high"}, f"{BRAM}.waiting.-1.position", "high"),
    "clock": Case("", "", {"scene": "12"}, "clock.scene", 12),
    "concede": Case("ada", "", {"story": "Out of the window"}, f"{ADA}.pulp.state", "conceded"),
    "concept": Case("ada", "", {"concept": " A  diver"}, f"{ADA}.concept", "A diver"),
    "condition": Case("bram", "bruised", {"note": "A limp"}, f"{BRAM}.pulp.conditions.bruised.note", "A limp"),
    "convert_armor": Case("ada", "vest", {"against": "S4, Heat 2"}, f"{ADA}.trine.armor.vest.against",
                          {"slashing": 4, "heat": 2}),
    "consequence": Case("bram", "bloodied", {"note": "A limp"}, f"{BRAM}.pulp.conditions.bloodied.note", "A limp"),
    "damage": Case("bram", "", {"deals.mind": "2"}, f"{BRAM}.trine.damage.KNO", 2),
    "defeat": Case("ada", "", {"margin": "superb 2"}, f"{ADA}.pulp.stress", 3),
    "dice": Case("", "", {"count": "9"}, "revision", 1),
    "dose": Case("cosima", "vial", {"victim": "ada"}, f"{ADA}.merits.poisons.0.pattern", "countdown"),
    "encounter": Case("", "Ford", {"name": "Bridge"}, "encounters.Bridge.notes", "Rain"),
    "foe": Case("baron", "", {"foe.rank": "superb"}, "characters.baron.pulp.foe.rank", "superb"),
    "foe_attack": Case("baron", "", {}, f"{BRAM}.waiting.-1.against", "baron"),
    "get_away": Case("ada", "", {"story": "Up the bell rope"}, "revision", 1),
    "hand": Case("ada", "", {"stakes": "2", "actors": ["ada", "bram"]}, "hand.stakes", 2),
    "harm": Case("ada", "", {"level": "high", "types": ["sonic"]}, f"{ADA}.merits.tracks.lungs.marked", 2),
    "heal": Case("cosima", "", {"points.QUI": "1"}, f"{COSIMA}.trine.damage.QUI", 1),
    "hero_aspect": Case("ada", "deep", {"kind": "mystery"}, f"{ADA}.pulp.aspects.deep.kind", "mystery"),
    "house_rules": Case("", "", {"settings.harm_boxes.major": "4"}, "settings.harm_boxes.major", 4),
    "import_encounter": Case("", "", {"file": _AMBUSH}, "characters.Newt.encounter", "Ambush"),
    "import_character": Case("", "", {"file": _FILE}, "characters.Fen.notes", "Ferryman"),
    "injury": Case("ada", "knee", {"severity": "3"}, f"{ADA}.merits.injuries.knee.severity", 3),
    "item": Case("ada", "torch", {"count": "0"}, f"{ADA}.items.torch.count", 0),
    "merit": Case("ada", "cloak", {"resists": ["cold", "Fear, wet"]}, f"{ADA}.merits.tracks.cloak.resists",
                  ["cold", "fear", "wet"]),
    "lost_word": Case("ada", "", {"word": "Fathom"}, f"{ADA}.merits.lost_words", ["Fathom"]),
    "merit_attack": Case("abbot", "crozier", {}, f"{BRAM}.waiting.-1.attacker", "abbot"),
    "merits": Case("cosima", "", {"effects": [""]}, f"{COSIMA}.merits.effects", []),
    "new_aspect": Case("bram", "", {"name": "Fog"}, "aspects.Fog.on", ["bram"]),
    "new_damage_type": Case("", "", {"name": "Lightning", "short": "Li"}, "settings.damage_types.lightning.short",
                            "Li"),
    "new_encounter": Case("", "", {"name": "Inn", "notes": "Fire"}, "encounters.Inn.notes", "Fire"),
    "new_foe": Case("", "", {"name": "Rat", "count": "3", "boxes": "2"}, "characters.Rat 3.merits.tracks.0.boxes", 2),
    "new_gear": Case("ada", "weapons", {"name": "Dirk", "deals": "P1"}, f"{ADA}.trine.weapons.Dirk.deals",
                     {"piercing": 1}),
    "new_harm_type": Case("", "", {"name": "Sonic", "side_effect.name": "Deafened", "side_effect.lasting": True},
                          "settings.harm_types.sonic.side_effect", {"name": "deafened", "text": "", "lasting": True}),
    "new_hero": Case("", "", {"name": "Fen", "parts": ["pulp"]}, "characters.Fen.pulp.stress_boxes", 1),
    "new_hero_aspect": Case("ada", "", {"name": "Salt blood"}, f"{ADA}.pulp.aspects.Salt blood.used", False),
    "new_injury": Case("bram", "", {"name": "Split lip"}, f"{BRAM}.merits.injuries.Split lip.severity", 1),
    "new_item": Case("ada", "", {"name": "Rope"}, f"{ADA}.items.Rope.count", 1),
    "new_merit": Case("ada", "", {"name": "Rope", "boxes": "3"}, f"{ADA}.merits.tracks.Rope.boxes", 3),
    "new_skill": Case("ada", "", {"name": "Swim", "level": "3"}, f"{ADA}.merits.skills.Swim.level", 3),
    "new_word": Case("bram", "", {"word": "Matins"}, f"{BRAM}.merits.lost_words", ["Vesper", "Matins"]),
    "notes": Case("ada", "", {"notes": "Owes Bram"}, f"{ADA}.notes", "Owes Bram"),
    "old_scar": Case("ada", "injury-knee", {"story": "A stair"}, f"{ADA}.scars.1.story", "A stair"),
    "paste": Case("ada", "", {"text": "Armor: Helm (C2)"}, f"{ADA}.trine.armor.Helm.against", {"crushing": 2}),
    "poison": Case(
        ["ada", "cosima"], "", {"poison.name": "Rye", "poison.harm": "cold"}, f"{COSIMA}.merits.poisons.Rye.boxes", 4
    ),
    "poison_track": Case("bram", "eel", {"ticks": "3"}, f"{BRAM}.merits.poisons.eel.ticks", 3),
    "reactions": Case("ada", "", {"attributes.resolve": "3"}, f"{ADA}.merits.attributes.resolve", 3),
    "retire": Case("ada", "", {}, f"{ADA}.pulp.state", "retired"),
    "roll_ability": Case("ada", "charm", {"dice": "1", "spend": "deep"}, f"{ADA}.pulp.aspects.deep.used", True),
    "roll_check": Case("ada", "skill.dive", {"dice": "6 6 6"}, f"{ADA}.merits.injuries.rib.invoked", None),
    "sacrifice": Case("cosima", "", {"story": "Her cards", "dice": "+2"}, f"{COSIMA}.pulp.surge", 2),
    "scar": Case("ada", "fell", {"story": "A mule"}, f"{ADA}.scars.fell.story", "A mule"),
    "skill": Case("ada", "dive", {"level": "4"}, f"{ADA}.merits.skills.dive.level", 4),
    "success": Case("ada", "", {"word": "Fathom"}, f"{ADA}.merits.lost_words", ["Fathom"]),
    "table_notes": Case("", "", {"gm_notes": "The bell is cracked"}, "gm_notes", "The bell is cracked"),
    "tags": Case("ada", "", {"name": "Blessed", "until": "session"}, f"{ADA}.tags.Blessed.until", "session"),
    "take_injury": Case("cosima", "cut", {"name": "Gash"}, f"{COSIMA}.merits.injuries.Gash.severity", 2),
    "titles": Case("", "", {"scene": " The  nave"}, "clock.titles.scene", "The nave"),
    "weapons": Case("ada", "sabre", {"points": "1"}, f"{ADA}.trine.weapons.sabre.points", 1),
}
# fmt: on
