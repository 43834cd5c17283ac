"""Editors store the field that changed, and nothing else."""

import json

import pytest

from tests.tables import game
from tests.web.cases import CASES, FORMS, at, busy_table
from tests.web.visitor import Form, button, parsed
from webapp.web.forms.editor import Editor

EDITORS = [name for name, form in FORMS.items() if issubclass(form, Editor)]


def odd_table():
    table = busy_table()
    types = ["heat", {"name": "witch's fire", "short": "Wf"}]
    table["settings"] = {"damage_types": types, "harm_types": ["salt, iron"]}
    table["aspects"][0]["resists"] = ["salt, iron", "a_b"]
    ada, bram, cosima, *_ = table["characters"]
    ada |= {"notes": "\n\n  Two lines down \t\n\u2028", "gm_notes": "</textarea>&amp;\n"}
    ada["trine"]["rank"] = "R1/1(27/0)"
    ada["trine"]["armor"][1]["against"] = {"witch's fire": 0, "holy": 2, "body": 1}
    ada["trine"]["weapons"][0]["deals"] = {}
    ada["merits"]["tracks"][0] |= {"text": "\nWaxed", "resists": ["z, y", "İ", "cold"], "antidote": True}
    ada["pulp"] |= {"state": "taken_out", "defeat_condition": "broken", "surge": 0, "knacks": ["bamboozled"]}
    bram["merits"]["poisons"][0] |= {"harm": "salt, iron", "latest": "nothing"}
    notes = {"frozen": "boot\nto " + "step; " * 200, "st. vitus": "dancing"}
    cosima["merits"] |= {"effects": list(notes), "effect_notes": notes, "stripped": ["x,y"]}
    return table


def leaves(value, path=""):
    if isinstance(value, list) and value and isinstance(value[0], dict):
        value = {item.get("id", item.get("name")): item for item in value}
    if not isinstance(value, dict) or not value or path.endswith((".against", ".deals")):
        return {path[1:]: value}
    return {where: leaf for key, item in value.items() for where, leaf in leaves(item, f"{path}.{key}").items()}


@pytest.mark.parametrize("table", [busy_table, odd_table])
def test_every_editor_sent_back_untouched_closes_and_changes_nothing(seated_at, table):
    screen = seated_at(table())
    forms = [Form(screen, reply, "form[data-form=saves]") for reply in screen.crawl().values()]
    forms = [form for form in forms if form.node]
    assert len(forms) > 50
    for form in forms:
        done = form.submit()
        assert done.status == 200, done.errors
        assert screen.api.table()["revision"] == 0, form.node.attributes["action"]


@pytest.mark.parametrize("name", EDITORS)
def test_an_editor_changes_one_stored_value(seated_at, name):
    screen, case = seated_at(odd_table()), CASES[name]
    before = leaves(game(screen.api.table()))
    typed = {"against": "Heat 3"} if name == "armor" else {"vulnerable": ["x"]} if name == "merits" else case.typed
    case.open(screen, name).change(typed)
    changed = [path for path, value in leaves(game(screen.api.table())).items() if before.get(path) != value]
    if name == "condition":  # Its note is also the story of its scar.
        changed = [path for path in changed if ".scars." not in path]
    assert len([path for path in changed if not any(word in path for word in DERIVED)]) == 1, changed


DERIVED = (".current.", ".bids.", ".scores.", ".ranks.", ".cut", ".stress_boxes", ".incapacitated")


def test_every_stored_value_has_a_field_in_some_editor(screen):
    within = {
        "abilities": "pulp.", "attributes": "trine.", "merits": "merits.", "about": "",
        "armor": "trine.armor.{}.", "weapons": "trine.weapons.{}.", "merit": "merits.tracks.{}.",
        "injury": "merits.injuries.{}.", "poison_track": "merits.poisons.{}.", "condition": "pulp.conditions.{}.",
        "hero_aspect": "pulp.aspects.{}.", "foe": "pulp.", "skill": "merits.skills.{}.", "reactions": "merits.",
        "house_rules": "", "clock": "clock.", "aspect": "aspects.{}.", "titles": "clock.titles.", "table_notes": "",
        "concept": "", "notes": "", "item": "items.{}.", "scar": "scars.{}.",
    }  # fmt: skip
    assert set(within) == set(EDITORS)
    editable = set()
    for reply in screen.crawl().values():
        for node in parsed(reply).css("form[data-form=saves]"):
            name, _, query = node.attributes["action"].split("/")[-1].partition("?")
            asked = dict(pair.split("=") for pair in query.split("&"))
            start = (f"characters.{asked['who']}." if "who" in asked else "") + within[name].format(asked["item"])
            editable |= {start + control.attributes["name"] for control in node.css("[name]")}
    stored = leaves(game(screen.api.table()))
    rest = [path for path in stored if path not in editable and not any(word in path for word in DERIVED)]
    # Of a scar, only the name and the story are anyone's to write.
    rest = [path for path in rest if ".scars" not in path]
    # Turns are given and tags put on by moves, and only an NPC is asked whether it takes turns.
    rest = [path for path in rest if not (path.startswith("turns.") or path.endswith((".tags", ".inert")))]
    # Prepare's forms and buttons are moves too.
    rest = [path for path in rest if not (path.startswith("encounters") or path.endswith((".benched", ".encounter")))]
    # A foe uses nothing of its part but its rank, its boxes and its state.
    rest = [path for path in rest if ".baron.pulp." not in path or ".foe." in path]
    kinds = {path.split(".")[-1] for path in rest if ".waiting" not in path and "damage_types" not in path}
    lists = {"armor", "weapons", "injuries", "poisons", "lost_words", "conditions", "effect_notes", "harm_types"}
    # These three are set by a merit's Kind, and by making a hero an NPC.
    by_a_button = {"items", "portrait", "parts", "foe", "hand", "insight", "perception", "physique", "resolve"}
    lists |= {"aspects", "skills", "secret_types"}
    by_a_button |= {"attack", "skill"}  # A merit's editor asks for these once it is given a level of attack.
    assert kinds - lists - by_a_button == {"format", "id", "poison", "antidote", "shown"}


def test_a_value_can_be_changed_and_changed_back(screen):
    screen.form("about", "ada").change({"name": "Ada Reed"}).change({"name": "Ada Quill"})
    assert (screen.api.sheet("ada")["name"], screen.api.table()["revision"]) == ("Ada Quill", 2)


def test_an_editor_shows_what_a_save_did_to_its_other_fields(screen):
    form = screen.form("attributes", "cosima").change({"base.QUI": "1"})
    assert form.values["damage.QUI"] == "1"
    assert form.submit().closed
    assert screen.api.table()["revision"] == 1


def test_a_merit_can_be_made_a_vial_an_antidote_and_a_merit_again(screen):
    def otter():
        return [at(screen.api.sheet("ada"), f"merits.tracks.otter.{key}") for key in ("poison", "antidote")]

    form = screen.form("merit", "ada", item="otter").change({"kind": "vial"}).change({"poison.boxes": "6"})
    assert otter()[0]["boxes"] == 6
    form = form.change({"kind": "antidote"}).change({"antidote": "Eel bite"})
    assert otter() == [None, "Eel bite"]
    form = form.change({"antidote": ""})
    assert otter() == [None, True]
    assert form.submit({"kind": "merit"}).closed
    assert otter() == [None, False]


def test_a_new_side_effect_brings_a_box_for_its_note(screen):
    form = screen.form("merits", "ada").change({"effects": ["St. Vitus"]})
    form.change({"effect_notes.st. vitus": "dancing"}).change({"effect_notes.st. vitus": "still dancing"})
    assert screen.api.sheet("ada")["merits"]["effect_notes"] == {"st. vitus": "still dancing"}


def test_a_good_field_is_stored_while_a_wrong_one_keeps_its_error(screen):
    form = screen.form("attributes", "ada").change({"base.STR": "lots"}).change({"base.FIT": "6"})
    assert (list(form.errors), form.values["base.STR"]) == (["base.STR"], "lots")
    assert [screen.api.sheet("ada")["trine"]["base"][each] for each in ("STR", "FIT")] == [5, 6]


def test_the_house_rules_never_take_a_ticked_character_for_the_table(screen):
    screen.form("house_rules", "ada").change({"name": "The Dry Abbey"})
    assert (screen.api.table()["name"], screen.api.sheet("ada")["name"]) == ("The Dry Abbey", "Ada Quill")


def test_the_longest_notes_in_the_widest_letters_can_be_rewritten(screen):
    screen.api.do("edit", who="ada", set={"notes": "🎲" * 20_000, "gm_notes": "🎲" * 20_000})
    assert screen.form("about", "ada").submit({"notes": "🐉" * 20_000}).closed
    assert screen.api.sheet("ada")["notes"] == "🐉" * 20_000


def test_ticking_a_chip_keeps_what_a_hit_added_to_the_list_meanwhile(screen):
    editor = screen.form("merits", "bram")
    screen.api.do("harm", who="bram", boxes=0, types=["cold"], six=True)
    editor.change({"effects": ["brutalized", ""]})
    assert screen.api.sheet("bram")["merits"]["effects"] == ["frozen", "brutalized"]


def test_a_stale_tap_on_a_condition_does_not_wipe_what_someone_has_just_marked(screen):
    stale = button(screen.get(f"{screen.base}/sheet/ada"), "Mark Battered")
    screen.api.do("edit", who="ada", set={"pulp.conditions.battered": {"note": "Keelhauled"}})
    assert screen.press(stale).status_code == 409
    assert screen.api.sheet("ada")["pulp"]["conditions"]["battered"]["note"] == "Keelhauled"


def base_and_damage(screen, attribute="STR"):
    trine = screen.api.sheet("ada")["trine"]
    return trine["base"][attribute], trine["damage"][attribute]


def test_correcting_a_base_in_the_same_editor_gives_back_the_damage_that_the_slip_removed(screen):
    screen.api.do("edit", who="ada", set={"trine.damage.STR": 4})
    form = screen.form("attributes", "ada")
    for base, damage in ((2, 2), (3, 3), (None, 0), (6, 4), (1, 1), (5, 4)):
        form = form.change({"base.STR": str(base or "")}).change({"base.AGI": str(3 + (base or 0))})
        assert base_and_damage(screen) == (base, damage)
        assert form.values["damage.STR"] == str(damage)


def test_a_slip_is_not_taken_back_over_what_play_has_done_since_or_from_another_editor(screen):
    screen.api.do("edit", who="ada", set={"trine.damage.STR": 4})
    form = screen.form("attributes", "ada").change({"base.STR": "2"})
    screen.api.do("heal", who="ada", points={"STR": 1})
    form.preview().change({"base.STR": "5"})
    assert base_and_damage(screen) == (5, 1)
    screen.form("attributes", "ada").change({"base.STR": "0"})
    screen.form("attributes", "ada").change({"base.STR": "5"})
    assert base_and_damage(screen) == (5, 0)


@pytest.mark.parametrize(
    ("name", "who", "item", "slip", "correction"),
    [
        ("abilities", "ada", "", {"abilities.courage": "terrible"}, {"abilities.courage": "great"}),
        ("merit", "cosima", "vial", {"kind": "merit"}, {"kind": "vial"}),
        ("merits", "cosima", "", {"effects": [""]}, {"effects": ["frozen"]}),
    ],
)
def test_any_slip_that_is_corrected_leaves_the_sheet_as_it_was(screen, name, who, item, slip, correction):
    screen.api.do("edit", who="ada", set={"pulp.stress": 3})
    before = screen.api.sheet(who)
    form = screen.form(name, who, item=item).change(slip)
    assert screen.api.sheet(who) != before
    form.change(correction)
    assert screen.api.sheet(who) == before


def test_a_forged_trail_takes_back_nobody_elses_entry(screen, player):
    screen.api.do("edit", who="ada", set={"trine.base.AGI": 9})
    for entry in (1, 99):
        trail = json.dumps([["base.STR", entry, 1], "odd", ["base.STR", 2**40, 1]])
        assert player.form("attributes", "ada").change({"base.STR": str(entry), "trail": trail}).status == 200
        assert base_and_damage(screen, "AGI") == (9, 0)


def test_a_field_that_a_rule_refuses_and_one_that_clashes_hold_up_no_other(screen):
    form = screen.form("merit", "ada", item="cloak")
    screen.api.do("edit", who="ada", set={"merits.tracks.cloak.name": "Cape"})
    form = form.change({"name": "Mantle", "boxes": "1", "text": "Waxed."})
    assert (list(form.errors), form.values["boxes"], form.values["name"]) == (["boxes"], "1", "Mantle")
    assert at(screen.api.sheet("ada"), "merits.tracks.cloak.text") == "Waxed."
    assert form.change({"marked": "1"}).errors == {}
    assert at(screen.api.sheet("ada"), "merits.tracks.cloak.boxes") == 1


def test_a_stray_control_character_in_a_paste_is_dropped_and_the_rest_is_stored(screen):
    assert screen.form("about", "ada").submit({"notes": "One\x02\r\ntwo", "name": "\u202eAda\x00"}).closed
    assert [screen.api.sheet("ada")[key] for key in ("name", "notes")] == ["Ada", "One\ntwo"]
