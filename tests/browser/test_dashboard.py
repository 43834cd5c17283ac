"""The GM's side of a fight, and the Table screen."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, finish, from_menu, gauge, go, panel, pick, press, type_in, unfold
from tests.tables import ApiSeat, example


@pytest.fixture
def page(window, gm):
    return window(gm)


def names(gm):
    return [who["name"] for who in gm.table()["characters"]]


def test_in_a_group_hit_foes_take_the_suggestion_and_a_player_gets_a_card(page, gm):
    gm.seat("Player", "ada")
    pick(page, "Tick Ada Quill", "Tick Crypt eel")
    press(page, "Hit everyone ticked", "2 Body", "Move a point to Fitness")
    expect(panel(page)).to_contain_text("Fitness 2 → 1, Agility 5 → 4")
    finish(page)
    assert len(gm.sheet("ada")["waiting"]) == 1
    assert gm.sheet("eel")["trine"]["current"]["FIT"] == 1
    assert gm.table()["revision"] == 1


def test_after_a_fight_damage_heals_marks_clear_and_defeated_foes_go_each_as_one_entry(page, gm):
    gm.do("mark", who="eel", merit="coils", by=3)
    expect(page.locator("#fallen-eel")).to_contain_text("Defeated")
    from_menu(page, "Group", "Tick all foes")
    expect(page.locator("#foes .cards .pick").first).to_be_checked()
    expect(page.locator("#pick-eel")).not_to_be_checked()
    press(page, "Clear away")
    expect(page.locator("#fallen-eel")).to_have_count(0)
    from_menu(page, "Group", "Tick all heroes")
    from_menu(page, "Group", "Heal all damage")
    from_menu(page, "Group", "Clear all marks")
    expect(gauge(page, "ada", "Oilskin cloak, 0 of 5 marked")).to_be_visible()
    assert gm.sheet("eel")["benched"]
    assert gm.sheet("cosima")["trine"]["current"]["QUI"] == 5
    assert gm.table()["revision"] == 4


def test_a_scene_aspect_is_put_on_those_ticked_and_taken_away(page, gm):
    pick(page, "Tick Brother Bram")
    press(page, "+ Scene aspect")
    type_in(page, "A fact of the scene", "Incense smoke")
    finish(page, "Add")
    assert gm.table()["aspects"][-1]["on"] == ["bram"]
    press(page, "Incense smoke", "Remove it")
    expect(button(page, "Incense smoke")).to_have_count(0)


def test_dice_are_rolled_into_the_log(page):
    from_menu(page, "Menu", "Dice")
    press(page, "Roll 3d6")
    expect(page.locator("#recent")).to_contain_text("the best die of 3d6")


def test_house_rules_save_as_they_change_and_show_on_the_rules_screen(page, gm):
    go(page, "Table")
    pick(page, "To the nearest")
    unfold(page, "Rename the Conditions")
    press(page, "Use Trifling, Grievous, Mortal")
    page.get_by_role("checkbox", name="Cold").click()
    expect(page.get_by_role("checkbox", name="Cold")).not_to_be_checked()
    assert gm.table()["settings"]["condition_names"]["battered"] == "Mortal"
    go(page, "Rules")
    expect(page.get_by_role("main")).to_contain_text("At this table: nearest.")


def test_a_step_links_to_its_rule(page, gm):
    gm.do("damage", who="ada", deals={"cold": 1}, auto=True)
    go(page, "Log")
    unfold(page, "Why")
    go(page, "Typed armor")
    expect(page.locator("h3#T4")).to_be_in_viewport()


def test_an_export_is_shown_and_then_imported_as_a_new_table(page, gm, tmp_path):
    go(page, "Table")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the table").click()
    assert download.value.suggested_filename == "The Drowned Abbey.json"
    download.value.save_as(file := tmp_path / "abbey.json")
    assert json.loads(file.read_bytes())["format"] == 1
    go(page, "The Drowned Abbey: Start screen")
    unfold(page, "Bring a table from a file")
    page.get_by_label("A table or character file").set_input_files(file)
    expect(page.locator("#import")).to_contain_text("chapter 2, session 3, 6 characters")
    press(page, "Import as a new table")
    expect(page.locator(".cast .card")).to_have_count(6)
    assert gm.table_id not in page.url


def test_a_character_is_imported_beside_their_namesake(page, gm):
    go(page, "Table")
    press(page, "Import a character")
    file = {"name": "ada.json", "mimeType": "application/json", "buffer": json.dumps(example()).encode("utf-16")}
    panel(page).locator("[type=file]").set_input_files(file)
    expect(panel(page)).to_contain_text("Ada Quill")
    finish(page, "Import")
    assert names(gm).count("Ada Quill") == 2


def test_the_first_foe_brings_group_and_a_tick_brings_hit_into_the_bar(window, server):
    page = window(ApiSeat.at_new_table(server, {"name": "Empty"}))
    group = page.locator("summary", has_text="Group")
    expect(group).to_have_count(0)
    press(page, "+ Foe")
    type_in(page, "Name", "Goblin")
    finish(page, "Add")
    expect(group).to_be_visible()
    expect(button(page, "Hit everyone ticked")).to_have_count(0)
    pick(page, "Tick Goblin")
    press(page, "Hit everyone ticked")
    expect(panel(page)).to_contain_text("Goblin")
