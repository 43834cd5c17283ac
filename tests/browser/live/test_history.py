"""Back, Forward and reload."""

from playwright.sync_api import expect

from tests.browser.hands import from_menu, go, link, panel, press
from tests.browser.live.ada import expect_marks, fill_in_hit, first_box, marks, open_notes
from tests.browser.live.network import NextReply, offline_banner, until_idle


def expect_screen(page, heading):
    expect(page.get_by_role("heading", level=1)).to_contain_text(heading)


def test_back_and_forward_reach_every_screen_without_loading_the_document_again(gm, sit):
    laptop = sit(gm)
    documents = []
    laptop.on("request", lambda sent: sent.resource_type == "document" and documents.append(sent.url))
    links = ["Ada Quill", "Log", "Table", "Rules", "The Drowned Abbey: Start screen"]
    headings = ["The Drowned Abbey", "Ada Quill", "Log", "Table", "Rules", "Which game?"]
    for name, heading in zip(links, headings[1:], strict=True):
        go(laptop, name)
        expect_screen(laptop, heading)
    for heading in reversed(headings[:-1]):
        laptop.go_back()
        expect_screen(laptop, heading)
    for heading in headings[1:]:
        laptop.go_forward()
        expect_screen(laptop, heading)
    assert documents == []
    for heading in reversed(headings):
        expect_screen(laptop, heading)
        laptop.reload()
        expect_screen(laptop, heading)
        laptop.go_back()


def test_back_shows_the_sheet_as_it_is_now_and_keeps_it_live(gm, phone):
    go(phone, "All my tables")
    gm.do("mark", who="ada", merit="lungs", by=2)
    phone.go_back()
    expect_marks(phone, 2)
    gm.do("mark", who="ada", merit="lungs", by=1)
    expect_marks(phone, 3)
    first_box(phone).tap()
    expect_marks(phone, 2)


def test_back_saves_what_was_being_typed(gm, phone):
    go(phone, "Party")
    go(phone, "Ada Quill")
    open_notes(phone).fill("Half a thought")
    phone.go_back()
    expect_screen(phone, "The Drowned Abbey")
    until_idle(phone)
    assert gm.sheet("ada")["notes"] == "Half a thought"


def test_back_closes_an_open_dialog_and_stays_on_the_screen(phone):
    go(phone, "Party")
    fill_in_hit(phone, "3 Mind", opener="Hit Ada Quill")
    phone.go_back()
    expect(panel(phone)).to_be_hidden()
    expect_screen(phone, "The Drowned Abbey")
    phone.go_back()
    expect_screen(phone, "Ada Quill")


def open_and_close_a_dialog(page):
    from_menu(page, "Menu", "Dice")
    press(page, "Close")


def test_a_dialog_that_was_closed_takes_no_extra_back(phone):
    go(phone, "Party")
    for _ in range(2):
        open_and_close_a_dialog(phone)
    go(phone, "Log")
    open_and_close_a_dialog(phone)
    for heading in ("The Drowned Abbey", "Ada Quill"):
        phone.go_back()
        expect_screen(phone, heading)


def test_back_while_offline_arrives_once_the_network_is_back(phone):
    go(phone, "Log")
    phone.context.set_offline(True)
    with phone.expect_event("requestfailed", lambda failed: failed.url.endswith("/sheet/ada")):
        phone.go_back()
    expect(offline_banner(phone)).to_be_visible()
    phone.context.set_offline(False)
    expect_screen(phone, "Ada Quill")
    expect(offline_banner(phone)).to_be_hidden()


def test_back_to_a_foe_who_has_since_been_hidden_shows_no_sheet(gm, phone):
    go(phone, "Party")
    go(phone, "Crypt door")
    go(phone, "Log")
    gm.do("edit", who="door", set={"shown": "nothing"})
    phone.go_back()
    expect_screen(phone, "No such sheet")


def test_going_back_past_a_link_within_a_screen_shows_that_screen(phone):
    link(phone, "Skip to Hit").press("Enter")
    phone.wait_for_url("**#hit-button")
    go(phone, "Log")
    phone.evaluate("history.go(-2)")
    expect_screen(phone, "Ada Quill")


def test_the_last_link_tapped_wins_though_an_earlier_one_answers_later(phone):
    reply = NextReply(phone, "*/log")
    link(phone, "Log").click()
    reply.wait()
    go(phone, "Rules")
    reply.deliver()
    expect_screen(phone, "Rules")
    assert phone.url.endswith("/rules")


def test_a_late_reply_for_one_sheet_is_not_drawn_on_another(gm, sit):
    laptop = sit(gm)
    go(laptop, "Ada Quill")
    reply = NextReply(laptop, "*/do")
    first_box(laptop).click()
    reply.wait()
    go(laptop, "Play")
    go(laptop, "Brother Bram")
    reply.deliver()
    until_idle(laptop)
    expect_screen(laptop, "Brother Bram")
    expect(laptop.locator("#merits")).to_contain_text("Herb lore")
    assert marks(gm) == 1


def test_a_form_that_arrives_after_its_screen_has_gone_does_not_open(phone):
    reply = NextReply(phone, "*/forms/hit*")
    press(phone, "I’m hit")
    reply.wait()
    go(phone, "Log")
    reply.deliver()
    expect(panel(phone)).to_be_hidden()
