"""Each part, played from a phone and a dashboard to its worst outcome and back."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.hands import (
    build,
    button,
    edit,
    finish,
    from_menu,
    go,
    panel,
    pick,
    press,
    track,
    turn_to,
    type_in,
    unfold,
)


@pytest.fixture
def dashboard(window, gm):
    return window(gm)


@pytest.fixture
def phone_of(window, gm):
    return lambda id: window(gm.seat("Player", id), PHONE)


def state(page):
    """How they fare, which is the first tag under their name."""
    return page.locator("#state .tag").first


def move_clock(dashboard, move):
    from_menu(dashboard, "Clock", move)
    finish(dashboard)


def test_attributes_run_out_and_one_healed_point_brings_the_hero_back(phone_of):
    ada = phone_of("ada")
    press(ada, "I’m hit")
    ada.get_by_role("textbox", name="Spirit").fill("40")
    expect(panel(ada)).to_contain_text("Incapacitated")
    finish(ada)
    expect(state(ada)).to_have_text("Incapacitated")

    press(ada, "Heal", "1 Presence")
    finish(ada, "Heal")
    expect(ada.locator("#PRE")).to_contain_text("1/2")
    expect(state(ada)).to_have_text("Badly hurt")
    press(ada, "Heal", "Heal everything")
    expect(button(ada, "Heal")).to_have_count(0)


def test_the_last_merit_box_kills_after_a_warning_and_the_gm_restores_the_hero(phone_of, dashboard):
    cosima = phone_of("cosima")
    press(cosima, "I’m hit", "Merits")
    pick(panel(cosima), "Major", "Silver tongue")
    finish(cosima)
    button(track(cosima, "Lockpicks"), "Mark one").last.click()
    expect(track(cosima, "Lockpicks, 2 of 3 marked")).to_be_visible()
    button(track(cosima, "Lockpicks"), "Mark one").click()
    expect(panel(cosima)).to_contain_text("last open box")
    expect(state(cosima)).to_have_text("Badly hurt")
    finish(cosima, "Yes, do it")
    expect(state(cosima)).to_have_text("Dead")
    expect(track(cosima, "Lockpicks, 0 of 3 marked, 3 burned")).to_be_visible()
    expect(button(cosima, "I’m hit")).to_have_count(0)

    go(dashboard, "Cosima Vane")
    for merit in ("Silver tongue", "Lockpicks"):
        build(dashboard, f"Restore {merit}")
    expect(track(cosima, "Lockpicks, 0 of 3 marked")).not_to_have_accessible_name("Lockpicks, 0 of 3 marked, 3 burned")
    expect(state(cosima)).to_have_text("Hurt")
    expect(button(cosima, "I’m hit")).to_be_visible()


def test_an_injury_spares_a_merit_cuts_a_check_earns_a_word_and_mends(phone_of, gm):
    bram = phone_of("bram")
    gm.do("harm", who="bram", level="high", types=["cold"], six=True, note="sleeve to the font")
    press(bram, "Injury")
    type_in(bram, "The injury", "Cracked ribs")
    expect(panel(bram)).to_contain_text("Ask before you pick one")
    finish(bram, "Take the injury")
    expect(bram.locator("#merits")).to_contain_text("sleeve to the font")
    press(bram, "Shake off", "Invoke own")
    expect(bram.locator("#cut")).to_contain_text("Next check: 2 cut")
    press(bram, "Roll Rites 3")
    unfold(bram, "I rolled real dice")
    press(bram, "Succeeded")
    type_in(bram, "The word", "Ember")
    finish(bram, "Record the success")
    expect(bram.locator("#words")).to_have_text("Lost words: Vesper, Ember")
    edit(bram, "Cracked ribs")
    press(bram, "Mend it")
    expect(bram.locator("#merits")).not_to_contain_text("Cracked ribs")
    assert gm.sheet("bram")["merits"]["effects"] == []


def test_a_dose_is_sent_taken_ticked_negated_and_purged(phone_of, dashboard, gm):
    cosima, bram = phone_of("cosima"), phone_of("bram")
    turn_to(cosima, "Merits")
    press(cosima, "Use Nightshade")
    pick(cosima, "Brother Bram")
    finish(cosima, "Give the dose")
    expect(track(cosima, "Nightshade, 1 of 2 used")).to_be_visible()
    press(bram, "Take it")
    expect(bram.get_by_role("list", name="Ticks of Nightshade").locator("li")).to_have_text(["limited"] * 3 + ["major"])

    from_menu(dashboard, "Clock", "Night")
    expect(panel(dashboard)).to_contain_text("holds an antidote")
    finish(dashboard)
    press(bram, "Tick Eel bite")
    expect(bram.locator(".prompt")).to_contain_text("Medium acidic harm from Eel bite")
    press(bram, "Use Bitter salts")
    finish(bram, "Give the dose")
    expect(bram.locator(".prompt")).to_have_count(0)
    press(bram, "Purge Eel bite")
    expect(bram.locator("#merits")).not_to_contain_text("Eel bite")
    assert [poison["ticks"] for poison in gm.sheet("bram")["merits"]["poisons"]] == [1]


def test_a_merit_is_renamed_burned_moved_and_deleted_in_place(phone_of, gm):
    ada = phone_of("ada")
    edit(ada, "Diver's lungs")
    type_in(ada, "Name", "Iron lungs")
    press(ada, "Burn a box", "Move up")
    expect(ada.locator(".merit").first).to_have_accessible_name("Iron lungs, 0 of 5 marked, 1 burned")
    finish(ada, "Done")
    edit(ada, "Pike, a tame otter")
    press(ada, "Delete", "Yes, do it")
    expect(ada.locator(".merit")).to_have_count(2)
    assert [merit["id"] for merit in gm.sheet("ada")["merits"]["tracks"]] == ["lungs", "cloak"]


def lose_by(page, margin, opener="I’m hit"):
    press(page, opener, "Stress")
    pick(panel(page), margin)
    finish(page)


def test_a_hero_concedes_sacrifices_pushes_on_dies_and_is_brought_back_by_undo(phone_of, dashboard, gm):
    ada = phone_of("ada")
    turn_to(ada, "Stress")
    press(ada, "Concede")
    finish(ada, "Concede")
    expect(state(ada)).to_have_text("Conceded")
    move_clock(dashboard, "Fresh scene")
    expect(ada.locator("#concede")).to_be_disabled()
    expect(ada.locator("#concede")).to_contain_text("Concession used this chapter")

    lose_by(ada, "Legendary")
    lose_by(ada, "Legendary")
    expect(state(ada)).to_have_text("Taken Out")
    press(dashboard, "Daring")
    expect(ada.locator("#pulp")).to_contain_text("Bloodied in session 3, impairs Daring")
    press(ada, "Sacrifice to stay in")
    type_in(ada, "What Ada Quill gives up", "Her boat")
    ada.get_by_text("Your own dice, and more").click()
    ada.get_by_label("Your dice’s sum").fill("-4")
    finish(ada, "Offer it to the GM")
    press(dashboard, "Agree")
    ada.get_by_role("button", name="Push on").click()
    expect(button(ada, "Bruised, marked")).to_be_visible()

    lose_by(ada, "Good")
    move_clock(dashboard, "Rest")
    lose_by(ada, "Legendary")
    press(ada, "I’m hit")
    pick(ada, "Legendary")
    press(ada, "Apply")
    finish(ada, "Yes, do it")
    expect(state(ada)).to_have_text("Dying")
    press(dashboard, "They die", "Yes, do it")
    expect(state(ada)).to_have_text("Dead")

    press(dashboard, "Undo", "Spare them")
    expect(state(ada)).to_have_text("Taken Out")
    press(ada, "Manifest")
    expect(button(ada, "Mark Battered")).to_be_visible()
    assert gm.sheet("ada")["pulp"]["conditions"] == {}


def test_a_successful_sacrifice_gives_a_surge_and_a_hero_may_retire(dashboard):
    go(dashboard, "Cosima Vane")
    lose_by(dashboard, "Good", "Hit Cosima Vane")
    press(dashboard, "Sacrifice to stay in")
    type_in(dashboard, "What Cosima Vane gives up", "Her good name")
    dashboard.get_by_text("Your own dice, and more").click()
    dashboard.get_by_label("Your dice’s sum").fill("2")
    finish(dashboard, "Make the Sacrifice")
    expect(dashboard.locator("#surge")).to_contain_text("Surge +2")
    press(dashboard, "Use surge")
    build(dashboard, "Edit Abilities")
    press(dashboard, "Retire…")
    press(panel(dashboard), "Retire")
    expect(state(dashboard)).to_have_text("Retired")


def test_experience_buys_an_advance_that_heals_when_the_chapter_ends(phone_of, dashboard):
    bram = phone_of("bram")
    from_menu(dashboard, "Clock", "Award experience")
    type_in(dashboard, "Experience each", "2")
    finish(dashboard, "Award")
    expect(bram.locator("#growth")).to_contain_text("Experience 8")
    turn_to(bram, "Stress")
    press(bram, "Advance")
    expect(bram.locator("#growth")).to_contain_text("Experience 3")
    move_clock(dashboard, "End the chapter")
    expect(track(bram, "Power, 3 of 3")).to_be_visible()
    expect(button(bram, "Mark Bruised")).to_be_visible()


def test_a_part_is_taken_off_and_put_back_and_a_deleted_hero_returns_by_undo(phone_of):
    ada = phone_of("ada")
    build(ada, "Edit Attributes")
    press(ada, "Take Attributes off this sheet", "Yes, do it")
    expect(ada.locator("#trine")).to_have_count(0)
    build(ada, "Add Attributes")
    expect(ada.locator("#STR")).to_contain_text("3")
    build(ada, "Delete this character")
    press(ada, "Yes, do it")
    expect(ada.get_by_role("heading", level=1)).to_have_text("No such sheet")
    press(ada, "Undo")
    turn_to(ada, "Merits")
    expect(track(ada, "Oilskin cloak, 2 of 5 marked")).to_be_visible()
