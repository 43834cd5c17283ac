"""A group move is for those whom the GM means."""

from playwright.sync_api import expect

from tests.browser.hands import build, button, finish, from_menu, go, panel, pick, press
from tests.browser.live.ada import fill_in_hit
from tests.browser.live.network import until_idle


def damage(gm):
    return {who["id"]: sum(who["trine"]["damage"].values()) for who in gm.table()["characters"]}


def test_with_nobody_ticked_healing_is_for_the_heroes_and_the_beaten_can_still_be_removed(gm, window):
    gm.do("damage", who="eel", deals={"body": 20}, auto=True)
    gm.do("mark", who="door", merit="oak", by=8)
    laptop = window(gm)
    for move in ("Heal all damage", "Clear all marks"):
        from_menu(laptop, "Group", move)
        until_idle(laptop)
    press(laptop, "Clear away")
    until_idle(laptop)
    assert [id for id, points in damage(gm).items() if points] == ["eel"]
    assert [who["id"] for who in gm.table()["characters"] if who["benched"]] == ["eel", "door"]


def test_ticks_go_once_their_move_is_made_and_stay_if_it_is_called_off(gm, window):
    laptop = window(gm)
    pick(laptop, "Tick Crypt eel")
    press(laptop, "Hit everyone ticked", "Close")
    fill_in_hit(laptop, "1 Body", opener="Hit The Drowned Abbot")
    finish(laptop)
    expect(laptop.get_by_label("Tick Crypt eel")).to_be_checked()
    for name in ("Crypt eel", "The Drowned Abbot"):
        pick(laptop, f"Tick {name}")
        fill_in_hit(laptop, "1 Body", opener="Hit everyone ticked")
        finish(laptop)
        expect(laptop.locator(".pick:checked")).to_have_count(0)
    assert (damage(gm)["eel"], damage(gm)["abbot"]) == (1, 2)


def test_a_copy_of_a_beaten_foe_arrives_unhurt(gm, window):
    gm.do("damage", who="eel", deals={"body": 20}, auto=True)
    laptop = window(gm)
    go(laptop, "Crypt eel")
    build(laptop, "Name and notes")
    press(laptop, "Make a copy")
    go(laptop, "Play")
    expect(laptop.locator(".cast .card", has_text="Crypt eel 2")).not_to_contain_text("Incapacitated")
    assert list(damage(gm).values())[-1] == 0


def test_a_long_question_leaves_its_buttons_in_view(gm, window):
    gm.do("copy", who="cosima", count=30)
    laptop = window(gm)
    from_menu(laptop, "Clock", "Fresh scene")
    expect(button(panel(laptop), "Apply")).to_be_in_viewport(ratio=1)
