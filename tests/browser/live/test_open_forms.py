"""A field is untouched, and follows what is stored, or typed, and is kept until it is stored."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import build, button, edit, finish, from_menu, go, panel, pick, press, type_in, unfold
from tests.browser.live.ada import damage_taken, entries, fill_in_hit, not_saved, open_notes
from tests.browser.live.network import NextReply, until_caught_up, until_idle, until_listening

OLD_NOTES = "Diver and salvager. Owes the harbourmaster a boat."


def field(page, label):
    return page.get_by_label(label, exact=True)


def enter(page, label, text):
    """Type in a field and leave it."""
    type_in(page, label, text)
    field(page, label).blur()
    until_idle(page)


def cloak(gm):
    return gm.sheet("ada")["merits"]["tracks"][0]


def open_harm(page):
    press(page, "I’m hit")
    press(panel(page), "Merits")
    expect(panel(page).get_by_label("High")).to_be_visible()


def test_notes_are_saved_at_each_pause_and_one_undo_takes_back_the_lot(gm, phone):
    notes = open_notes(phone)
    notes.fill("Paid")
    for words in (" for", " the boat. "):
        with phone.expect_response("**/forms/about*"):
            phone.keyboard.type(words)
        until_idle(phone)
    expect(notes).to_be_focused()
    assert gm.sheet("ada")["notes"] == notes.input_value() == "Paid for the boat. "
    press(phone, "Undo")
    expect(notes).to_have_value(OLD_NOTES)


@pytest.mark.parametrize(("label", "key"), [("Notes", "notes"), ("Name", "name")])
def test_what_is_typed_just_before_a_reload_is_stored(gm, phone, label, key):
    open_notes(phone)
    type_in(phone, label, "Half a thought")
    phone.reload()
    expect(phone.locator(f"#{key}")).to_contain_text("Half a thought")
    assert gm.sheet("ada")[key] == "Half a thought"


def test_typing_on_while_offline_is_stored_whole_and_clashes_with_nobody(gm, phone):
    notes = open_notes(phone)
    reply = NextReply(phone, "*/forms/about*")
    notes.fill("One")
    reply.wait()
    phone.context.set_offline(True)
    reply.lose()
    phone.keyboard.type(", two")
    expect(phone.locator("#offline")).to_be_visible()
    finish(phone, "Done")
    phone.context.set_offline(False)
    expect(phone.locator("#notes")).to_contain_text("One, two")
    expect(not_saved(phone)).to_be_hidden()


def test_a_refused_field_keeps_its_message_holds_up_no_other_and_comes_back_after_a_reload(gm, phone):
    edit(phone, "Oilskin cloak")
    enter(phone, "Boxes", "1")
    unfold(phone, "Text, resistances")
    enter(phone, "What it does", "Keeps the rain off.")
    gm.do("mark", who="ada", merit="lungs", by=1)
    until_caught_up(phone, gm)
    until_idle(phone)
    assert (cloak(gm)["boxes"], cloak(gm)["text"]) == (5, "Keeps the rain off.")
    for reopened in (False, True):
        if reopened:
            phone.reload()
            edit(phone, "Oilskin cloak")
        expect(field(phone, "Boxes")).to_have_value("1")
        expect(field(phone, "Boxes")).to_have_accessible_description(re.compile("marked"))
    finish(phone, "Discard")
    edit(phone, "Oilskin cloak")
    expect(field(phone, "Boxes")).to_have_value("5")


def test_an_injury_outlasts_a_level_that_has_no_room_for_one(gm, phone):
    open_harm(phone)
    pick(panel(phone), "Medium")
    unfold(panel(phone), "Take an injury instead")
    panel(phone).get_by_label("name the injury").fill("Split lip")
    pick(panel(phone), "Limited")
    expect(panel(phone).get_by_label("name the injury")).to_have_count(0)
    pick(panel(phone), "High")
    expect(panel(phone).get_by_label("name the injury")).to_have_value("Split lip")
    finish(phone)
    assert gm.sheet("ada")["merits"]["injuries"][-1]["name"] == "Split lip"


def test_each_tab_of_a_hit_keeps_what_was_typed_until_the_hit_is_made(gm, phone):
    fill_in_hit(phone, "Cold", "2 Cold")
    press(panel(phone), "Stress")
    unfold(panel(phone), "More")
    type_in(panel(phone), "How they narrowly got away", "Under the pews")
    press(panel(phone), "Attributes")
    expect(button(panel(phone), "2 Cold")).to_have_attribute("aria-pressed", "true")
    press(panel(phone), "Stress")
    expect(field(phone, "How they narrowly got away")).to_have_value("Under the pews")
    pick(panel(phone), "Good: 1 Stress")
    finish(phone)
    assert "Under the pews" in gm.get("/log").text
    press(phone, "I’m hit")
    press(panel(phone), "Attributes")
    expect(button(panel(phone), "1 Mind")).to_be_visible()
    expect(button(panel(phone), "2 Cold")).to_have_count(0)


def test_a_hit_comes_back_after_a_reload_with_its_weapon_and_its_spread(gm, phone):
    fill_in_hit(phone, "Cold", "1 Cold")
    unfold(panel(phone), "More")
    panel(phone).get_by_role("button", name="Cutting remark").click()
    expect(button(panel(phone), "2 Mind")).to_be_focused()
    panel(phone).get_by_role("button", name="Move a point to Knowledge").click()
    until_idle(phone)
    phone.reload()
    press(phone, "I’m hit")
    expect(field(phone, "Damage to Knowledge")).to_have_value("1")
    expect(button(panel(phone), "1 Cold")).to_have_count(0)
    finish(phone)
    assert (gm.sheet("ada")["trine"]["damage"]["KNO"], damage_taken(gm)) == (1, 3)


def test_a_new_merits_text_outlasts_a_change_of_kind(gm, phone):
    build(phone, "+ Merit")
    type_in(phone, "Name", "Lantern")
    unfold(phone.locator("#merits"), "More")
    type_in(phone, "What it does", "Burns under water.")
    pick(phone, "Temporary", "Antidote")
    expect(field(phone, "What it does")).to_have_count(0)
    field(phone, "Merit").check()
    expect(field(phone, "What it does")).to_have_value("Burns under water.")
    finish(phone, "Add")
    lantern = gm.sheet("ada")["merits"]["tracks"][-1]
    assert (lantern["text"], lantern["temporary"]) == ("Burns under water.", True)


def test_a_value_that_is_undone_shows_in_its_editor_and_can_be_typed_again(gm, phone):
    build(phone, "Edit Attributes")
    enter(phone, "Reason", "7")
    press(phone, "Undo")
    expect(field(phone, "Reason")).to_have_value("4")
    type_in(phone, "Reason", "7")
    finish(phone, "Done")
    assert gm.sheet("ada")["trine"]["base"]["REA"] == 7


def test_untouched_fields_of_every_kind_follow_a_hit_and_a_burn_while_another_is_typed_in(gm, phone):
    edit(phone, "Oilskin cloak")
    unfold(phone, "Text, resistances")
    press(phone, "Burn a box")
    expect(field(phone, "Burned")).to_have_value("1")
    type_in(phone, "Name", "Sealskin ")
    changed = {"text": "Patched.", "temporary": True, "resists": ["flame"], "marked": 0}
    gm.do("edit", who="ada", set={f"merits.tracks.cloak.{name}": value for name, value in changed.items()})
    expect(field(phone, "What it does")).to_have_value("Patched.")
    expect(field(phone, "Temporary")).to_be_checked()
    expect(phone.get_by_role("group", name="Resists").get_by_label("Cold")).not_to_be_checked()
    phone.keyboard.type("cloak")
    finish(phone, "Done")
    assert cloak(gm).items() >= (changed | {"name": "Sealskin cloak"}).items()


def test_the_house_rules_follow_an_undo_and_another_device(gm, sit):
    laptop = sit(gm)
    go(laptop, "Table")
    enter(laptop, "Injury slots", "5")
    pick(laptop, "To the nearest")
    until_idle(laptop)
    press(laptop, "Undo")
    expect(field(laptop, "Down")).to_be_checked()
    gm.do("edit", set={"settings.injury_slots": 2})
    expect(field(laptop, "Injury slots")).to_have_value("2")
    enter(laptop, "Injury slots", "5")
    enter(laptop, "Major", "many")
    laptop.reload()
    until_listening(laptop)
    expect(field(laptop, "Major")).to_have_value("many")
    press(laptop, "Discard")
    expect(field(laptop, "Major")).to_have_value("5")
    assert gm.table()["settings"]["injury_slots"] == 5


def test_an_open_hit_follows_the_sheet(gm, phone):
    fill_in_hit(phone, "3 Body")
    gm.do("add", who="ada", to="trine.armor", item={"name": "Shield", "against": {"body": 1}})
    gm.do("edit", who="ada", set={"name": "Ada Finch", "trine.damage.STR": 5})
    expect(panel(phone)).to_contain_text("Hit Ada Finch")
    expect(panel(phone)).to_contain_text("2 Body damage")
    expect(field(phone, "Damage to Strength")).to_have_value("0")
    finish(phone)
    assert damage_taken(gm) == 7


def test_an_open_question_follows_the_table(gm, sit):
    laptop = sit(gm)
    from_menu(laptop, "Clock", "Night")
    expect(panel(laptop)).to_contain_text("Eel bite")
    gm.do("purge", who="bram", poison="eel")
    expect(laptop.locator("#panel-body")).not_to_contain_text("Eel bite")
    finish(laptop)
    until_idle(laptop)
    assert entries(gm) == 2
