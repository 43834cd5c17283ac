"""The two forms that read stat blocks."""

from tests.web.cases import at
from tests.web.visitor import words

B = "M3(3/3/3)-B4(5/3/4)"


def switches(form):
    """Each piece of gear that has a switch, with the switch's name."""
    rows = form.node.css("fieldset:has([name^='into.'])")
    return [(words(row.css_first("legend")), row.css_first("input").attributes["name"]) for row in rows]


def switched(form):
    return [(gear, form.values.get(name)) for gear, name in switches(form)]


def choose(form, **kinds):
    return form.preview({name: kinds[gear] for gear, name in switches(form) if gear in kinds})


def test_each_piece_of_a_pasted_block_can_be_switched_between_armor_and_weapon(screen):
    text = "• M3(3/3/3)–B9(5/3/4)\r\n• Helm (C2), Axe (H3)\r\nArmor: Cape (S1/\r\nP1), not worn\r\nWeapon: Buckler (S1)"
    form = screen.form("paste", "bram").preview({"text": f"{text}, Rope"})
    assert switched(form) == [("Helm", None), ("Axe", None), ("Cape", "armor"), ("Buckler", "weapons")]
    assert "Skipped: “Rope”." in words(form.node)
    form = choose(form, Helm="armor", Axe="weapons", Buckler="armor")
    assert "Warning: the block gives Body a score of 9, but its values make 4." in form.steps
    assert form.steps[-1].startswith("Skipped “Rope”")
    assert form.submit().closed
    trine = screen.api.sheet("bram")["trine"]
    assert [(each["name"], each["worn"]) for each in trine["armor"][2:]] == [("Helm", 1), ("Cape", 0), ("Buckler", 1)]
    assert (at(trine, "weapons.Axe.deals"), trine["base"]["STR"], trine["base"]["WIL"]) == ({"hacking": 3}, 5, None)


def test_gear_of_no_stated_kind_is_not_applied_until_one_is_chosen(screen):
    form = screen.form("paste", "bram").preview({"text": "Helm (C2), Axe (H3), Damage 2 (Mind)"})
    assert (form.steps, form.errors) == ([], {})
    assert "Choose Armor or Weapon for Helm and Axe." in words(form.node)
    back = choose(form, Helm="armor").submit()
    assert (back.status, back.errors) == (422, {dict(switches(back))["Axe"]: "Say whether this is armor or a weapon."})
    assert screen.api.table()["revision"] == 0


def test_a_switch_stays_with_its_gear_while_the_text_is_edited(screen):
    form = choose(screen.form("paste", "bram").preview({"text": "Axe (H3)\nHelm (C2)"}), Axe="weapons", Helm="armor")
    form = form.preview({"text": "Cape (S\nAxe (H3)\nHelm (C2)"})
    assert list(form.errors) == ["text"]
    form = form.preview({"text": "Cape (S1)\nAxe (H1)\nAxe (H3)\nHelm (C2)"})
    assert switched(form) == [("Cape", None), ("Axe", None), ("Axe", "weapons"), ("Helm", "armor")]
    form = form.preview({"text": "Helm (C4)\nWar axe (H3)"})
    assert switched(form) == [("Helm", "armor"), ("War axe", "weapons")]
    assert switched(form.preview({"text": "Weapon: Helm (C4)"})) == [("Helm", "weapons")]


def test_the_sheets_own_block_with_one_number_changed_makes_that_one_change(player):
    before, form = player.api.sheet("ada")["trine"], player.form("paste", "ada")
    written = form.node.css_first("pre").text()
    assert form.submit({"text": written.replace("Sabre (2S)", "Sabre (3S)")}).closed
    at(before, "weapons.Sabre.deals")["slashing"] = 3
    assert player.api.sheet("ada")["trine"] == before


def test_the_stat_block_that_a_sheet_writes_makes_a_foe_like_it(screen):
    screen.api.do("edit", who="ada", set={"trine.armor.robe.worn": False, "trine.damage.STR": 0})
    written = screen.form("paste", "ada").node.css_first("pre").text()
    shown = screen.form("new_foe").preview({"name": "Double", "count": "2", "stat_block": written})
    assert "Double carries Sabre as a weapon: Slashing 2." in shown.steps
    assert shown.submit().closed
    for name in ("Double", "Double 2"):
        id = at(screen.api.table(), f"characters.{name}.id")
        assert screen.form("paste", id).node.css_first("pre").text() == written


def test_a_foe_takes_its_name_from_the_paste_unless_one_is_typed(screen):
    for typed in ("", "", "Snik"):
        assert screen.form("new_foe").submit({"name": typed, "stat_block": f"**Goblin**\n{B}"}).closed
    assert [who["name"] for who in screen.api.table()["characters"][-3:]] == ["Goblin", "Goblin 2", "Snik"]


def test_a_foes_stat_block_is_checked_as_it_is_typed_and_a_name_is_still_needed(screen):
    form = screen.form("new_foe").preview({"stat_block": "Rod (Zz2)"})
    assert list(form.errors) == list(form.submit().errors) == ["stat_block"]
    form = form.preview({"stat_block": B})
    assert "Name the foe" in words(form.node)
    assert list(form.submit().errors) == ["name"]


def test_what_is_skipped_from_a_hidden_foes_block_is_kept_from_the_players(screen, player):
    foe = {"name": "Stranger", "kind": "npc", "shown": "name"}
    screen.api.do("add_character", character=foe, stat_block=f"Vampire\n{B}\nNotes: fears garlic")
    gms, players = (visitor.get(f"{screen.base}/log").text for visitor in (screen, player))
    assert [(word in gms, word in players) for word in ("Vampire", "garlic")] == [(True, False)] * 2


def test_one_number_makes_a_no_dice_foe_until_a_stat_block_gives_the_attributes(seated_at):
    gm = seated_at({"name": "Keep", "settings": {"parts": ["trine"]}})
    assert not gm.form("new_foe").preview({"stat_block": "M3(3/3/3)"}).controls("every")
    assert gm.form("new_foe").submit({"name": "Ogre", "every": "5", "stat_block": "Weapon: Axe (H2)"}).closed
    ogre = gm.api.table()["characters"][0]["trine"]
    assert (set(ogre["base"].values()), ogre["weapons"][0]["name"]) == ({5}, "Axe")
