"""Random actions of every kind, made from the table as it stands so that most of them are legal."""

from webapp.games.pulp.rules.abilities import Ability, Rank
from webapp.games.trine.rules.attributes import Attribute

HARM = ["acidic", "blast", "bludgeoning", "cold", "flame", "hacking", "stress", "shock"]
CONDITIONS = ["bamboozled", "bruised", "bloodied", "battered", "broken"]
TEXTS = ["Tide", "St. Elmo", "#", "<b>x</b>", "Ærø 龍", "a  b"]


class Dealer:
    def __init__(self, random, table, who):
        self.random, self.table, self.sheet = random, table, who

    def one(self, *options):
        return self.random.choice(options)

    def maybe(self, **fields):
        return {name: value for name, value in fields.items() if self.random.random() < 0.35}

    def number(self, low, high):
        return self.random.randint(low, high)

    def items(self, path):
        found = self.sheet
        for key in path.split("."):
            found = (found or {}).get(key)
        return found or []

    def id(self, path, having="id"):
        return self.one(*[item["id"] for item in self.items(path) if item[having]] or ["nothing"])

    def anyone(self):
        return self.one(*self.table["characters"])["id"]

    def group(self):
        return list(dict.fromkeys([self.sheet["id"], *(self.anyone() for _ in range(self.one(0, 0, 1, 2)))]))

    def harm_choice(self):
        return self.one({}, {}, {"auto": True}, {"merit": self.id("merits.tracks")}, {"injury": "Cut hand"})

    def gear(self):
        return {self.one("fire", "cold", "holy", "body", "mind", "slashing", "rust"): self.number(1, 6)}

    def rule_actions(self):
        who, one, maybe, number = self.sheet["id"], self.one, self.maybe, self.number
        merit, poison, injury = (self.id(f"merits.{name}") for name in ("tracks", "poisons", "injuries"))
        harm = maybe(six=True, target=merit, strip="cold", splash=[self.anyone()], boxes=number(0, 6), note="boot")
        harm |= {"level": one("limited", "medium", "high", "major"), "types": self.random.sample(HARM, number(0, 3))}
        venom = {"name": "Adder", "boxes": number(2, 4)} | maybe(harm=one(*HARM), pattern="countdown")
        vial = {"who": self.anyone(), "holder": who, "merit": self.id("merits.tracks", "poison")}
        check = maybe(attribute="physique", merit=merit, against=self.anyone(), opposes=self.anyone(), position="high")
        daring = maybe(against=self.anyone(), dangerous=True, defending=True, opposition="great")
        called = one({"do": "roll_check"} | check, {"do": "roll_ability"} | daring)
        spent = maybe(aspect="sky")
        fields = {
            "call": {"who": self.group(), "roll": called | maybe(attacker=self.anyone())},
            "damage": {"who": self.group(), "deals": self.gear()} | maybe(auto=True),
            "heal": {"points": {one(*Attribute): number(1, 3)}},
            "paste": {"text": one("M3(3/3/3)-B2(1/2/4)", "Mail (S2/<Fi>1)", "Weapon: Axe(H3)")},
            "convert_armor": {"armor": self.id("trine.armor"), "against": {one("fire", "holy"): number(1, 3)}},
            "harm": {"who": self.group()} | harm | self.harm_choice(),
            "mark": {"merit": merit, "by": one(-2, -1, 1, 2, 5)},
            "burn": {"merit": merit, "by": number(1, 5)},
            "restore": {"merit": self.id("merits.tracks", "burned")},
            "shake_off": {"effect": one(*self.items("merits.effects") or ["frozen"])},
            "invoke": {"injury": injury} | maybe(own=True),
            "check": {"success": one(True, False), "word": one(*TEXTS)},
            "roll_check": check | maybe(waiting=self.id("waiting"), invoke=[injury], dice=[number(1, 6), 6]),
            "lost_word": {"word": one(*TEXTS)},
            "mend": {"injury": injury},
            "poison": one({"poison": venom}, vial),
            "tick": {"poison": poison} | self.harm_choice(),
            "purge": {"poison": poison},
            "antidote": {"poison": poison, "merit": self.id("merits.tracks", "antidote")},
            "defeat": {"who": self.group(), "stress": one(1, 2, 3, 3, 3)} | maybe(impair=one("courage", "charm")),
            "impair": {
                "condition": one(*self.items("pulp.conditions") or CONDITIONS),
                "ability": one("courage", "charm"),
            },
            "roll_ability": {"ability": one(*Ability)} | daring | spent | maybe(waiting=self.id("waiting"), power=True),
            "rule_death": {"dead": one(True, False)},
            "sacrifice": {"story": "My boat", "dice": number(-5, 2)},
            "get_away": {"story": "By a hair"},
            "consequence": {"condition": one("bruised", "bloodied"), "note": "A limp"},
            "award": {"who": self.group(), "xp": number(1, 6)},
            "answer": {"waiting": self.id("waiting")} | one({"auto": True}, self.harm_choice()) | spent,
            "dismiss": {"waiting": self.id("waiting")},
            "copy": maybe(count=2, fresh=True),
        }
        plain = ["concede", "retire", "push_on", "use_surge", "advance", "manifest"]
        plain += ["heal_all", "clear_marks", "delete"]
        return {do: {"who": who} | given for do, given in (fields | {do: {} for do in plain}).items()}

    def sheet_values(self):
        one, number, merit = self.one, self.number, f"merits.tracks.{self.id('merits.tracks')}"
        return {
            "name": one(*TEXTS),
            "notes": "One\r\ntwo",
            f"trine.base.{one(*Attribute)}": one(None, 0, 1, 6),
            f"trine.damage.{one(*Attribute)}": number(0, 3),
            f"trine.armor.{self.id('trine.armor')}.against": self.gear(),
            f"{merit}.{one('boxes', 'marked', 'burned')}": number(0, 6),
            f"merits.{one('effects', 'stripped', 'resists', 'lost_words')}": self.random.sample(TEXTS, 2),
            f"merits.tracks.{self.id('merits.tracks', 'poison')}.name": one(*TEXTS),
            "merits.words_owed": number(0, 2),
            f"{merit}.attack": one(None, {"types": [one(*HARM)]}),
            "merits.state": one("active", "active", "dead", "defeated"),
            "pulp.state": one("active", "taken_out", "taken_out", "dying"),
            "pulp.may_push_on": True,
            "pulp.aspects": [{"id": "sky", "name": one(*TEXTS)}],
            "pulp.foe": one(None, None, {"rank": one(*Rank), "stress_boxes": number(0, 2)}),
            "pulp.surge": number(0, 3),
            "pulp.stress": number(0, 3),
            "pulp.knacks": one([], ["broken"], ["broken", "bamboozled"]),
            f"pulp.abilities.{one('courage', *Ability)}": one(*Rank),
            f"pulp.conditions.{one(*CONDITIONS)}": self.maybe(impairs="courage", note="Ow"),
            one("trine", "merits", "pulp"): one(None, {}),
        }

    def table_values(self):
        return {
            "settings.impaired_courage_shrinks_stress": self.one(True, False),
            "settings.harm_boxes.limited": self.number(0, 2),
            "settings.harm_types": self.one([], [{"name": "shock", "side_effect": {"name": "dazed", "lasting": True}}]),
            "settings.damage_types.rust.name": "mould",
            "settings.harm_types.shock.side_effect.name": self.one(*TEXTS),
            "clock.session": self.number(1, 5),
            "aspects.flood.on": self.group(),
        }

    def hand_edits(self):
        who, one = {"who": self.sheet["id"]}, self.one
        listed = one("merits.tracks", "merits.poisons", "trine.armor", "waiting")
        item = who | {"path": f"{listed}.{self.id(listed)}"}
        return {
            "edit": one(
                *[who | {"set": dict(self.random.sample(list(self.sheet_values().items()), one(1, 1, 2)))}] * 4,
                {"set": dict([one(*self.table_values().items())])},
            ),
            "add": one(
                who | {"to": "merits.tracks", "item": {"name": "Salts", "boxes": 2} | self.maybe(antidote=True)},
                who | {"to": "trine.armor", "item": {"name": "Hide", "against": self.gear()}},
                who | {"to": "merits.effects", "item": one(*TEXTS)},
                {"to": "settings.damage_types", "item": {"name": "rust"}},
                {"to": "aspects", "item": {"name": "Smoke", "on": self.group()}},
            ),
            "remove": one(item, item, who | {"path": f"pulp.conditions.{one(*CONDITIONS)}"}),
            "nudge": who | {"path": one("pulp.stress", "pulp.power", "trine.base.STR"), "by": one(-1, 1)},
            "reorder": one(item, item, {"path": f"characters.{self.anyone()}"}) | {"by": one(-1, 1, 2)},
        }

    def table_actions(self):
        revision = self.table["revision"]
        entry = self.one(revision, revision - 1, self.number(0, revision))
        return {
            do: {} for do in ("rest", "night", "new_session", "end_chapter", "roll", "drop_hand", "end_conflict")
        } | {
            "hand": {"who": [self.sheet["id"], self.anyone()]},
            "commit": {"who": [actor["id"] for actor in (self.table["hand"] or {}).get("actors", [self.sheet])]}
            | {"auto": True},
            "settle": self.maybe(auto=True),
            "turn": {"who": self.anyone()},
            "end_turns": {},
            "answer_all": {},
            "tag": {"who": self.group(), "name": "Prone"} | self.maybe(until=self.one("scene", "session")),
            "untag": {"who": self.group(), "name": "Prone"},
            "scene": self.maybe(continuing=True),
            "aspect": {"name": "Fog", "on": self.group(), "resists": [self.one(*HARM)]},
            "add_character": {"character": {"name": "Newcomer"}},
            "add_foe": {"character": {"name": "Newt", "merits": {}}} | self.maybe(encounter="Ambush"),
            "bench": {"who": self.anyone()} | self.maybe(encounter="Ambush"),
            "enter": self.one({"who": self.group()}, {"encounter": "Ambush"}),
            "prepare": {"encounter": "Ambush"} | self.maybe(name="Ford", notes="Rain"),
            "delete_encounter": {"encounter": self.one("Ambush", "Ford")},
            "import_encounter": {"name": "Ambush", "characters": [{"name": "Newt", "pulp": {}}]},
            "import_character": {
                "character": {"name": "Guest", "trine": {"armor": [{"name": "Hide", "against": self.gear()}]}},
                "settings": {"damage_types": ["rust"]},
            },
            "undo": {"entry": entry} | self.maybe(with_later=True),
        }

    def one_of_each(self):
        return self.rule_actions() | self.hand_edits() | self.table_actions()


COMMON = ["damage", "harm", "defeat", "edit", "undo"] * 5 + ["add", "remove", "poison", "turn"] * 2


def pressing(who):
    """The actions that this sheet has just become ready for, which chance alone would seldom reach."""
    pulp, merits = who.get("pulp", {}), who.get("merits", {})
    ready = {
        "answer": who["waiting"],
        "sacrifice": pulp.get("state") == "taken_out" and not pulp["sacrifice_used"],
        "use_surge": pulp.get("surge"),
        "push_on": pulp.get("may_push_on"),
        "rule_death": pulp.get("state") == "dying",
        "impair": any(not each["impairs"] for each in pulp.get("conditions", {}).values()),
        "restore": merits.get("state") in ("dead", "unstable"),
        "shake_off": merits.get("effects"),
        "lost_word": merits.get("words_owed"),
    }
    return [do for do, is_ready in ready.items() if is_ready]


def random_action(random, table, favourite=None):
    """`table` is the GM's reply. A player mostly acts for their `favourite` character."""
    liked = [who for who in table["characters"] if who["id"] == favourite and random.random() < 0.7]
    who = random.choice(liked or table["characters"])
    actions = Dealer(random, table, who).one_of_each()
    possible = [do for do, fields in actions.items() if "nothing" not in str(fields) or random.random() < 0.2]
    do = random.choice(pressing(who) * 30 + possible + COMMON)
    return {"do": do} | actions[do]
