"""T11: a stat block reads as a person would read it, wherever it was copied from."""

import random
import textwrap

import pytest

from tests.playing import Game
from webapp.games.trine.rules.damage_types import STANDARD_TYPES
from webapp.games.trine.rules.stat_blocks.reader import read_block
from webapp.games.trine.rules.stat_blocks.writer import write_sheet

B = "M3(3/3/3)-B4(5/3/4)"
SABRE, DAGGER, MAIL = "Weapon: Sabre (2S)", "Weapon: Dagger (1P)", "Armor: Mail (2H)"


def read(text):
    return read_block(text, STANDARD_TYPES, lenient=True)


def steps_of(text):
    return Game(trine={}).do("paste", text=text, lenient=True)


def sheet_from(text, lenient=True):
    game = Game(trine={})
    game.do("paste", text=text, lenient=lenient)
    return write_sheet(game.ada.trine, STANDARD_TYPES).splitlines()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"Goblin\n{B}", "Goblin"),
        (f"Goblin: {B}", "Goblin"),
        (f"`{B}`", ""),
        (f"{B}[2] - a nasty sort", ""),
        (f"**{B}**", ""),
        (f"```text\nGoblin ({B})\n```", "Goblin"),
        (f"# Bestiary\n## St. Elmo's Ghost\n{B}", "St. Elmo's Ghost"),
        (f"Unit 731\nsmall automaton\n{B}", "Unit 731"),
        (f"Goblin, a nasty sort\n{B}", "Goblin"),
        (f"Pia — Today at 8:14 PM\nGoblin\n{B}", "Goblin"),
        (f"[8:14 PM] Pia: Goblin: {B}", "Goblin"),
        (f"Here is the goblin:\n{B}", ""),
        (f"{B}\nName: חרב", "חרב"),
        ("Mind 3 (3/3/3)\nBody: B4(5/3/4)", ""),
        ("Name\tMind\tBody\nGoblin\t3(3/3/3)\t4(5/3/4)", "Goblin"),
    ],
)
def test_the_attributes_and_a_name_are_found_among_other_things(text, name):
    assert sheet_from(text) == sheet_from(text, lenient=False) == [f"{B}-S-(-/-/-)"]
    assert read(text).name == name


@pytest.mark.parametrize(
    "text",
    [
        *("Weapon - Sabre (S2)", "Weapon—Sabre (S2)", "Weapon\tSabre (S2)", "Weapon,Sabre (S2)", "Weapons Sabre (S2)"),
        *("**Weapon** Sabre (S2)", "[Weapon] Sabre (S2)", "Melee weapon 1: Sabre (S2)", '"Weapon: Sabre (S2)"'),
        *("Sabre (S2) - weapon", "Sabre (weapon) (S2)", "Sabre (S2, weapon)", "Sabre\tS2\tWeapon", "Weapon: Sabre S2"),
        *("Weapon: Sabre (Slashing\n2)", "Weapon: Sa-\nbre (Slash-\ning 2)", "Weapon: [Sabre](https://x.test/a) [S2]"),
        *("== Weapons[edit] ==\n* [[Sabre]] (2 Slashing damage)", "| Weapon | Damage |\n|--|--|\n| Sabre | S2 |"),
    ],
)
def test_a_weapon_is_a_weapon_however_it_says_so(text):
    assert (sheet_from(text)[1:], read(text).skipped) == ([SABRE], ())


@pytest.mark.parametrize(
    ("text", "gear"),
    [
        ("Weapons:\n- Sabre (S2)\n- Dagger (P1)", [SABRE, DAGGER]),
        ("Weapons:\n- Sabre (S2)\nMail (2H)", [MAIL, SABRE]),
        ("Weapons\nSabre (S2)\n\nMail (2H)", [MAIL, SABRE]),
        ("Weapons\n\nSabre (S2)\n\nDagger (P1)\n\nGear\n\nMail (2H)", [MAIL, SABRE, DAGGER]),
        ("- Weapons:\n  - Sabre (S2)\n- Mail (2H)", [MAIL, SABRE]),
        ("Weapons: Sabre (S2)\nDagger (P1)", [SABRE, DAGGER]),
        ("Weapon: Sabre (S2)\nMail (2H)", [MAIL, SABRE]),
        ("Weapon: Sabre (S2),\nDagger (P1)", [SABRE, DAGGER]),
        ("Weapon: Frost\nAxe (H2)", ["Weapon: Frost Axe (2H)"]),
        ("Two-\nhanded\nsword (S3)", ["Armor: Two-handed sword (3S)"]),
        ("Damage 2 (Mind)", ["Weapon: Damage (Mind 2)"]),
        ("Armor:\nMail (2H)\nDamage: 2 (Mind)", [MAIL, "Weapon: Damage (Mind 2)"]),
        ("Armor: 2H/2C", ["Armor: Armor (2H/2C)"]),
        ("Brigandine\n(2H/2C/4P)", ["Armor: Brigandine (2H/2C/4P)"]),
        ("Mail (2H), Worn boots (C1)", [MAIL, "Armor: Worn boots (1C)"]),
        ("Mail (2H), Cloak, Greater (S2)", [MAIL, "Armor: Cloak, Greater (2S)"]),
        ("Armor-piercing cap (P1)", ["Armor: Armor-piercing cap (1P)"]),
        ("Mail (2H, not worn)", [f"{MAIL}, not worn"]),
        ("Armor (not worn): Mail (2H)", [f"{MAIL}, not worn"]),
        ("Weapons: Dagger (P1) ×2, Sabre (S2)", [DAGGER, DAGGER, SABRE]),
        ("Weapons: Sabre (S2), x2 Dagger (P1)", [SABRE, DAGGER, DAGGER]),
        ("He wields a Sabre (S2) and wears Mail (2H).", [MAIL, SABRE]),
        ("Weapons\tArmor\nSabre (S2)\tMail (2H)\nDagger (P1)\t", [MAIL, SABRE, DAGGER]),
        ('Name,Armor,Weapon\n,Mail (2H),"Sabre (S2), Dagger (P1)"', [MAIL, SABRE, DAGGER]),
        ("Weapon\tSabre (S2)\n\tDagger (P1)\nMail (2H)", [MAIL, SABRE, DAGGER]),
        ("⚔️ Weapons ⚔️\n1. Sabre ..... (S2) 2. Dagger (P1)", [SABRE, DAGGER]),
        ("Weapons: • Sabre (S2) • .45 Colt (P3)", [SABRE, "Weapon: .45 Colt (3P)"]),
        ("Mail\n2H", [MAIL]),
        ("Mail (2H)\nNot worn", [f"{MAIL}, not worn"]),
        ("Crown of the king who is dead (C1)", ["Armor: Crown of the king who is dead (1C)"]),
        ('"Values","Kind","Name"\n"S2","Weapon","Sabre"', [SABRE]),
        ("Armor\tH\tC\nMail\t2\t\nHelm\t\t1", [MAIL, "Armor: Helm (1C)"]),
        ("Item\tQty\tDamage\tType\nDagger\t2\t1\tPiercing", [DAGGER, DAGGER]),
    ],
)
def test_headings_wraps_counts_and_tables_give_the_gear_that_was_meant(text, gear):
    assert (sheet_from(text)[1:], read(text).skipped) == (gear, ())


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("Mail (2H)[2]", "[2]"),
        ("Mail (2H) - a shirt of rings", "a shirt of rings"),
        ("Mail (2H) - A shirt that burns (Fi1)", "A shirt that burns (Fi1)"),
        ("Gear: Rope, Mail (2H)", "Rope"),
        ("Mail (2H, 20 lb)", "20 lb"),
        ("Gear: Rope (50 ft), Potion (2 doses), Mail (2H)", "Rope (50 ft), Potion (2 doses)"),
        ("Armor: ~~Robe (S1)~~ Mail (2H)", "Robe (S1)"),
        ("Mail (2H)\nNotes: fears fire (Fire 2), and dogs", "Notes: fears fire (Fire 2), and dogs"),
        ("Mail (2H)\nThey fear holy water (Holy 2).", "They fear holy water (Holy 2)."),
        ("Mail (2H)\nGoblins hunt in packs (usually 6)", "Goblins hunt in packs (usually 6)"),
        ("Mail (2H)\nWeakness: Fire 2", "Weakness: Fire 2"),
        ("Mail (2H)\nDamage -2 (Mind)", "2 (Mind)"),
    ],
)
def test_what_is_no_gear_is_left_out_with_a_word(text, skipped):
    assert sheet_from(text)[1:] == [MAIL]
    word = f"Skipped “{skipped}”, which is neither Attributes nor gear with values."
    assert steps_of(text)[1:] == [word]


@pytest.mark.parametrize(
    ("text", "gear"),
    [
        *((f"{lead}Sabre (S2)", [SABRE]) for lead in ("Weapon - ", "Weapon\t", "Weapons:\n- ", "⚔️ Melee weapon: ")),
        *((text, [MAIL]) for text in ("‣ Mail (2H)", "> - Mail (2H)", "**Mail** (2H)", "Armor: `Mail` (H2)")),
        ("Damage 2 (Mind)", ["Weapon: Damage (Mind 2)"]),
        ("Weapons: Dagger (P1) ×2, Sabre (S2)[2], Dagger (P1)", [DAGGER, DAGGER, SABRE, DAGGER]),
    ],
)
def test_what_is_plainly_no_part_of_a_name_is_left_out_without_lenient_too(text, gear):
    assert sheet_from(text, lenient=False)[1:] == gear


def test_a_list_gives_daggers_and_a_torch_and_a_word_on_the_rope():
    assert Game(trine={}).do("paste", text="Weapon: 2 x Dagger (P1), Rope, Torch (Fi1)") == [
        "Ada carries Dagger as a weapon: Piercing 1.",
        "Ada carries Dagger as a weapon: Piercing 1.",
        "Ada carries Torch as a weapon: Fire 1.",
        "Skipped “Rope”, which is neither Attributes nor gear with values.",
    ]


def test_a_heading_may_be_in_the_writers_own_words():
    assert sheet_from("The goblin's weapons:\nSabre (S2)\nIn its pack:\nMail (2H)")[1:] == [MAIL, SABRE]


def test_a_column_of_the_writers_own_is_skipped():
    text = "Name\tSlot\tKind\tValues\nSabre\tbelt\tWeapon\tS2\nMail\tchest\tArmor\t2H"
    assert (sheet_from(text)[1:], read(text).skipped) == ([MAIL, SABRE], ("Slot", "belt", "chest"))


def test_a_quiver_of_arrows_is_listed_once():
    steps = steps_of("Weapon: 20 x Arrow (P1)")
    assert steps[1:] == ["Skipped the count of 20 for Arrow: the sheet lists it once."]


def test_a_footnote_does_not_become_a_digit():
    assert sheet_from("Mail (H2¹)")[1:] == [MAIL]


def test_a_name_in_the_text_does_not_rename_the_sheet():
    game = Game(trine={})
    assert game.do("paste", text=f"Goblin\n{B}")[3:] == [
        "Skipped “Goblin”, which looks like a name: Ada is not renamed."
    ]
    assert game.do("paste", text=f"ADA\n{B}")[3:] == []


def test_a_page_of_prose_is_summed_up_after_its_first_dozen_lines():
    steps = Game(trine={}).do("paste", text="Mail (2H)\n" + "\n".join(f"Line {n}" for n in range(1, 101)))
    assert (len(steps), steps[-1]) == (14, "Skipped 88 more like that, from “Line 13” on.")


def test_into_overrules_what_a_name_only_suggests():
    game = Game(trine={})
    game.do("paste", text="Damage 2 (Mind)\nWeapon: Sabre (S2)", into="armor")
    assert [gear.name for gear in game.ada.trine.armor] == ["Damage"]


FOES = ["Goblin", "Bog hag", "Captain O'Dell", "Unit 731", "Śmierć"]
ATTRIBUTES = [f"{B}-S-(-/-/-)", "R1/1(27/0)-M3(2/3/4)-B4(6/2/5)-S3(3/3/3)", "M-(-/-/-)-B12(10/12/14)-S34(@/1/1)"]
# Each piece as the sheet writes it, and then other ways to write its values.
ARMOR = [
    ("Brigandine", "2H/2C/4P/<Fi>1", "H2, C2, P4, Fire 1"),
    ("Quilted coat", "1S/2C/0P", "Slashing 1, Crushing 2, Piercing 0"),
    ("Ward of the deep", "Spirit 1", "1 spirit"),
    ("Mk2 helm", "3C", "C 3"),
]
WEAPONS = [
    ("Sabre", "2S", "Slashing 2"),
    ("Frost axe", "2H/<Co>1", "2 Hacking / 1 Cold"),
    ("Ball and chain", "3C", "c3"),
    ("Widow’s épée", "1P/Mind 2", "P1, Mind 2"),
]
BULLETS = ["", "- ", "* ", "• ", "•\t", "– ", "\uf0b7\t", "{n}. ", "{n}) ", "({n}) ", "  + ", "- [ ] ", "⚔️ "]
EMPHASES = ["{}", "{}", "**{}**", "*{}*", "_{}_", "__{}__", "`{}`", "'''{}'''"]
HEADINGS = ["{}:", "{}", "**{}**", "**{}:**", "### {}", "== {} ==", "{}\n-------"]
LABELS = ["{}: ", "{} - ", "{} – ", "**{}:** ", "**{}**: ", "{}：", "{} : "]
ASIDES = ["", "", "", "[2]", " - a family heirloom", " — old, and much mended", "."]
PROSE = ["It lurks in the marsh (see p. 12), and is afraid of dogs.", "Notes: flees at 2 damage", "Rope (50 ft)"]


class Copier:
    """Lays a known block out as a book, a chat, a wiki or a spreadsheet might."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.one = self.random.choice
        self.name, self.attributes = self.one(FOES), self.one(ATTRIBUTES)
        self.gear = {
            kind: self.random.sample(pieces, self.random.randint(0, 3))
            for kind, pieces in (("Armor", ARMOR), ("Weapon", WEAPONS))
        }

    def sheet(self):
        gear = (f"{kind}: {name} ({values})" for kind, pieces in self.gear.items() for name, values, _ in pieces)
        return [self.attributes, *gear]

    def piece(self, piece, asides=ASIDES):
        name, *values = piece
        return (
            f"{self.one(EMPHASES).format(name)}{self.one(['', ' ', ' ', '  '])}({self.one(values)}){self.one(asides)}"
        )

    def under_a_heading(self, kind, pieces):
        bullet = self.one(BULLETS)
        word = self.one([str, str.upper])({"Armor": "Armour", "Weapon": "Weapons"}[kind])
        yield from self.one(HEADINGS).format(word).split("\n")
        yield from (bullet.format(n=n) + self.piece(piece) for n, piece in enumerate(pieces, 1))

    def each_labelled(self, kind, pieces):
        bullet, label = self.one(BULLETS), self.one([*LABELS, "{}\t"]).format(kind)
        yield from (bullet.format(n=n) + label + self.piece(piece) for n, piece in enumerate(pieces, 1))

    def on_one_line(self, kind, pieces):
        joint = self.one([", ", "; ", ", and "])
        yield self.one(LABELS).format(kind) + joint.join(self.piece(piece, ["", "[2]"]) for piece in pieces)

    def in_a_table(self, kind, pieces):
        row = self.one(["| {} | {} |", "{}\t{}"])
        yield row.format(kind, "Values")
        yield from (row.format(name, self.one(values)) for name, *values in pieces)

    def lines(self):
        name, attributes = self.one(EMPHASES).format(self.name), self.one(EMPHASES).format(self.attributes)
        attributes = attributes.replace(")-", self.one([")-", ")–", ") - ", ") ", "), ", ")\u2011"]))
        head = self.one(["{}\n{}", "{}: {}", "## {}\n{}", "{} — {}", "Name: {}\nAttributes: {}", "{}\t{}"])
        yield from head.format(name, attributes).split("\n")
        layout = self.one([self.under_a_heading, self.each_labelled, self.on_one_line, self.in_a_table])
        for kind, pieces in self.random.sample(list(self.gear.items()), 2):
            yield from layout(kind, pieces) if pieces else ()
        yield from self.random.sample(PROSE, self.random.randint(0, 1))

    def text(self):
        width, lines = self.one([24, 30, 40, 200]), []
        for line in self.lines():
            whole = "\t" in line or "|" in line
            lines += [line] if whole else textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
        text = self.one(["\n", "\r\n"]).join(map(self.one(["{}", "{}", "> {}", "{}  "]).format, lines))
        spaces = self.one([[" "], [" "] * 4 + ["\u00a0", "\u202f", " \u200b"]])
        text = "".join(self.one(spaces) if character == " " else character for character in text)
        return self.one(["{}", "\ufeff{}\n", "```\n{}\n```"]).format(text)


def test_a_block_gives_the_same_sheet_however_it_is_wrapped_bulleted_labelled_and_decorated():
    for seed in range(300):
        copier = Copier(seed)
        text = copier.text()
        assert (sheet_from(text), read(text).name) == (copier.sheet(), copier.name), text
