"""T11: what `paste` understands, and what it refuses."""

import pytest

from tests.playing import Game, armor
from webapp.games.trine.rules.stat_blocks.writer import write_sheet

GUARD = [3, 3, 3, 5, 3, 4, None, None, None]


def pasted(text, **given):
    game = Game(trine={})
    game.do("paste", text=text, **given)
    return game.ada.trine


def names(gear):
    return [each.name for each in gear]


@pytest.mark.parametrize(
    ("text", "name", "values"),
    [
        ("Brigandine (2H/2C/4P/<Fi>1)", "Brigandine", {"hacking": 2, "crushing": 2, "piercing": 4, "fire": 1}),
        ("Sabre(S2)", "Sabre", {"slashing": 2}),
        ("Quilted coat(S1/C2/P0)", "Quilted coat", {"slashing": 1, "crushing": 2, "piercing": 0}),
        ("Armor(Body2)", "Armor", {"body": 2}),
        ("Ward (Spirit 1)", "Ward", {"spirit": 1}),
        ("Ward 2 (Mind)", "Ward", {"mind": 2}),
        ("Cloak (S1 C2)", "Cloak", {"slashing": 1, "crushing": 2}),
        ("Robe (2 Heat/cold1/3<Ho>/H1)", "Robe", {"heat": 2, "cold": 1, "holy": 3, "hacking": 1}),
        ("Shield (old) (S1)", "Shield (old)", {"slashing": 1}),
        *((f"{name} (S2)", name, {"slashing": 2}) for name in ("Gun (P90)", "Weapon Belt", "Mail, Elven Chain")),
        ("Armor: Cloak, Greater (S2)", "Cloak, Greater", {"slashing": 2}),
        ("Mark 2 (S1)", "Mark 2", {"slashing": 1}),
        ("M16 (P4)", "M16", {"piercing": 4}),
        ("R2 shield (1S)", "R2 shield", {"slashing": 1}),
        ("R2 (Body 1)", "R2", {"body": 1}),
        ("Épée 剣 (S1)", "Épée 剣", {"slashing": 1}),
    ],
)
def test_gear_is_a_name_and_values_with_the_number_on_either_side(text, name, values):
    [gear] = pasted(text).armor
    assert (gear.name, gear.against, gear.worn) == (name, values, True)


@pytest.mark.parametrize(
    "text",
    [
        "  Frost   axe ( h 2 / < CO > 1 ) \r\n",
        "\ufeffFrost\u00a0axe\u202f(H2\u200b/\u00a0<Co>1)\u200e",
        "Frost axe（Ｈ２／＜Ｃｏ＞１）",
        "Frost axe (H2, ‹Co›1).",
        "Frost axe (Hacking: 2, Cold +1)",
        "Frost axe (H٢/Co١)",
        "Frost axe (H2/\n<Co>1)",
        "• Frost axe\t(H2/<Co>1)",
        "- Frost axe (H2/<Co>1);",
        "1. Frost axe (H2/<Co>1)",
        "\u200b\nARMOUR : Frost axe (H2/<Co>1)\u200b",
    ],
)
def test_gear_is_read_as_web_pages_and_phones_give_it(text):
    [gear] = pasted(text).armor
    assert (gear.name, gear.against) == ("Frost axe", {"hacking": 2, "cold": 1})


@pytest.mark.parametrize(
    "text",
    [
        "R1/1(27/0)-M3(3/3/3)-B4(5/3/4)-S-(-/-/-)",
        "r1/1 (27/0) – m3 (3/3/3) — b4 (5 / 3 / 4) – s– (–/–/–)\n",
        "\ufeffR1/1(27/0)\u2011M3(3/3/3)\u00a0-\u00a0B4(5/3/4)\u2011S−(−/−/−).",
        "R1/1(27/0) M3(3,3,3), B4(5, ¾)",
        "R1/1(27/0)-M3(3/3/3)-\nB4(5/\n3/4)\n-S-(-/-/-)",
        "R1/1(27/0)\nB(5/3/4)\nM(3/3/3)",
    ],
)
def test_a_character_is_read_as_printed_copied_typed_or_broken_over_lines(text):
    trine = pasted(text)
    assert (trine.rank, list(trine.base.values()), trine.armor) == ("R1/1(27/0)", GUARD, ())


def test_the_header_is_optional_an_aspect_left_out_is_three_dashes_and_an_at_sign_is_100():
    trine = pasted("S@(@/@/100)")
    assert (trine.rank, list(trine.base.values())) == ("", [None] * 6 + [100] * 3)


def test_a_printed_score_that_disagrees_gets_a_warning():
    game = Game(trine={})
    warnings = [step for step in game.do("paste", text="M3(3/3/3)-B5(5/3/4)-S-(-/-/-)") if "Warning" in step]
    assert warnings == ["Warning: the block gives Body a score of 5, but its values make 4."]
    assert game.derived("trine")["scores"]["body"] == 4


def test_a_character_block_keeps_the_gear_and_such_damage_as_still_fits():
    game = Game(trine={"damage": {"REA": 1, "STR": 3, "WIL": 2}, "armor": [armor(body=1)]})
    game.do("paste", text="M3(3/3/3)-B2(2/2/2)")
    assert (game.damage(), names(game.ada.trine.armor)) == ({"REA": 1, "STR": 2}, ["Coat"])


def test_gear_goes_last_into_armor_unless_the_action_or_its_own_line_says_otherwise():
    game = Game(trine={"armor": [armor(body=1)]})
    game.do("paste", text="B4(5/3/4)\nHelm (C1)\nweapon: Sabre (S2)")
    game.do("paste", text="Dirk (P1)\n\nArmor: Cloak (S1), not worn", into="weapons")
    trine = game.ada.trine
    assert [(each.name, each.worn) for each in trine.armor] == [("Coat", True), ("Helm", True), ("Cloak", False)]
    assert (names(trine.weapons), trine.base["STR"]) == (["Sabre", "Dirk"], 5)


def test_one_line_may_list_several_pieces():
    trine = pasted("B4(5/3/4), Helm (C1, S1); Armor(Body2)\nWeapons: Sabre (S2), Damage 2 (Mind)")
    assert (trine.base["STR"], names(trine.armor), names(trine.weapons)) == (5, ["Helm", "Armor"], ["Sabre", "Damage"])


@pytest.mark.parametrize("label", ["", "Armor: ", "Armours: "])
@pytest.mark.parametrize("joint", [", ", ";", " ", "", "\t", " and ", ", and ", ". ", " – ", " / ", " + "])
def test_no_piece_is_lost_in_the_name_of_the_next_however_they_are_joined(label, joint):
    worn = pasted(label + joint.join(["Mail (S2)", "Ward 2 (Mind)", "Helm (C1)"])).armor
    expected = [("Mail", {"slashing": 2}), ("Ward", {"mind": 2}), ("Helm", {"crushing": 1})]
    assert [(each.name, each.against) for each in worn] == expected


def test_a_label_holds_until_the_next_one_on_its_line():
    trine = pasted("Mail (S2), not worn, **Weapon:** Sabre (S2), Dirk (P1), Armor: Helm (C1)")
    assert [(each.name, each.worn) for each in trine.armor] == [("Mail", False), ("Helm", True)]
    assert names(trine.weapons) == ["Sabre", "Dirk"]


@pytest.mark.parametrize("name", ["Sword (two-handed)", "Flask (2 doses)", "Old (rusty) mail", '"Fang"'])
def test_a_name_may_have_parentheses_or_quotes_of_its_own(name):
    assert names(pasted(f"{name} (S3)\nArmor: {name} (S3)").armor) == [name, name]


def test_the_sheet_quotes_a_name_that_would_read_as_two_pieces():
    game = Game(trine={"armor": [armor('Mail (S2), "Helm"', crushing=1)]})
    text = write_sheet(game.ada.trine, game.table.settings.damage_types)
    assert text.endswith('Armor: "Mail (S2), ""Helm""" (1C)')
    assert names(pasted(text).armor) == ['Mail (S2), "Helm"']


ODD_NAMES = [
    *("Weapons Harness", "Armors Bane", "Wears Thin", "Attack - Bite", "Gear: Hat", "Special: Hat", "it that bites"),
    *("Boots x2", "Boots (worn)", "Shield [2]", "*Star*", "#1 Fan", "Saint. Mail", "Rope, Torch", "Parrying weapon"),
    *('"Boots x2"', "⚔️ Sash", "10x Scope", "Armor, Leather", "R&amp;D vest"),
]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_in_the_plain_shorthand_all_that_stands_before_the_values_is_the_name(name):
    trine = pasted(f"B4(5/3/4)\n- {name} (S2)\nWeapons: Axe (H1), {name} (S2)\n{name} (S2)\nWeapon - Dirk (P1)")
    assert (names(trine.armor), names(trine.weapons)) == ([name, name], ["Axe", name, "Dirk"])


@pytest.mark.parametrize("name", ["2 x Dagger", "**Star**", "Weapon - Sabre", "• Dot", "Armor: Hat"])
def test_a_line_just_as_a_sheet_writes_it_keeps_any_name(name):
    assert names(pasted(f"Armor: {name} (2S)").armor) == [name]


@pytest.mark.parametrize("lenient", [False, True])
def test_the_sheet_marks_with_sic_a_name_that_a_person_would_read_otherwise(lenient):
    worn = [*ODD_NAMES, *["," * 120] * 13]
    text = write_sheet(Game(trine={"armor": [armor(name, body=1) for name in worn]}).ada.trine, ())
    assert "Armor: Boots x2 (Body 1) [sic]" in text.splitlines()
    assert names(pasted(text, lenient=lenient).armor) == worn


@pytest.mark.parametrize(("option", "name"), [({}, "Gear: Hat"), ({"lenient": True}, "Hat")])
def test_a_new_characters_stat_block_is_read_to_the_letter_unless_lenient(option, name):
    game = Game()
    game.do("add_character", character={"name": "Orc", "trine": {}}, stat_block="Gear: Hat (S1)", **option)
    assert names(game.table.characters[-1].trine.armor) == [name]


def test_a_type_out_of_play_is_read_only_by_its_full_name_and_with_a_warning():
    game = Game(trine={}, settings={"damage_types": ["slashing"]})
    assert game.do("paste", text="Robe (Heat 2)")[-1] == "Warning: Heat is not in play at this table."
    assert game.refused("paste", text="Robe (<He>2)").startswith("“<He>” is neither")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no stat block"),
        ("Cloak (2Q)", "“Q” is neither an Aspect nor a damage type"),
        ("Helm (C1)\nCloak (<Zz>2)", "“<Zz>” is neither"),
        ("Cloak (Q2) Helm (C1)", "“Q” is neither"),
        ("Cloak", "“Cloak” is not a stat block"),
        ("Cloak (S1", "lacks its closing parenthesis"),
        ("(S1)", "is not a stat block"),
        ("Cloak ()", "nothing in its parentheses"),
        ("Weapons:", "no stat block"),
        ("Cloak (S)", "“S” needs one type and one number"),
        ("Cloak (1S2)", "one type and one number"),
        ("Cloak (S1.5)", "one type and one number"),
        ("Cloak (S-1)", "“S-” is neither"),
        ("Cloak (S1/Slashing 2)", "Slashing is there twice"),
        ("Cloak (S1000)", "the most is 999"),
        ("x" * 121 + " (S1)", "the limit is 120"),
        ("Helm (C1)\n" + "x\n" * 500, "501 lines, and a stat block can have at most 500"),
        ("Helm (C1) " + "()," * 750, "at most 1,500 commas, cells and brackets"),
        ("Helm (C1) " * 121, "at most 120 pieces"),
        ("Helm (C1)\nSabre (Slahsing 2)", "“Slahsing” is neither"),
        ("Helm (C1)\nSabre (S2\nAxe (H1)", "“Sabre (S2” lacks its closing parenthesis"),
        ("M3(3/3/3)-B4 5/3/4", "“B4 5/3/4” should be an Aspect"),
        ("M3(3/3/3)-B4(5.3.4)", "“B4(5.3.4)” should be an Aspect"),
        ("M3(2/3)", "Mind needs three Attributes, but “2/3” has 2"),
        ("M3(3/3/101)", "“101” is not an Attribute's value"),
        ("M3(3/x/3)-B4(5/3/4)", "“X” is not an Attribute's value"),
        ("M3(3/3/3)-Q4(5/3/4)", "“Q4(5/3/4)” should be an Aspect"),
        ("M3(3/3/3)\nM4(4/4/4)", "one character at a time"),
        ("R1(1)-M3(3/3/3)\nR1(1)-B4(4/4/4)", "one character at a time"),
        ("R1/1(27/0)", "needs an Aspect after it"),
        ("R" + "1" * 40 + "-M3(3/3/3)", "at most 40"),
        ("Guard: M3(3/3/3)\nOrc: B4(5/3/4)", "“Orc” starts a second character"),
    ],
)
@pytest.mark.parametrize("lenient", [False, True])
def test_what_cannot_be_read_is_refused_with_the_cause(text, cause, lenient):
    assert cause in Game(trine={}).refused("paste", text=text, lenient=lenient)


def test_an_unclosed_parenthesis_before_the_values_is_part_of_the_name_unless_lenient():
    assert names(pasted("Sabre (S2 Dagger (P1)").armor) == ["Sabre (S2 Dagger"]
    assert "lacks its closing parenthesis" in Game(trine={}).refused("paste", text="Sabre (S2 Dirk (P1)", lenient=True)


def test_the_sheet_writes_itself_in_the_same_notation():
    text = "R1/1(27/0)-M35(3/3/@)-B4(5/3/4)-S-(-/-/-)\nArmor: Mail (2H/<Fi>1/Body 1)\nWeapon: Sabre (2S)"
    assert write_sheet(pasted(text), Game().table.settings.damage_types) == text
