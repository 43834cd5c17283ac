"""News comes and goes by itself, and a device rings once for each new need."""

from playwright.sync_api import expect

from tests.browser.live.network import fall_asleep, until_caught_up, until_listening, wake

_COUNT_RINGS = """
    window.rings = { buzzes: 0, notes: 0 };
    navigator.vibrate = () => ++rings.buzzes;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) { rings.notes++; start.call(this, at); };
"""


def reopen(phone):
    """With the menu open, which is also the tap that lets the page make a sound."""
    phone.reload()
    until_listening(phone)
    phone.locator("#more > summary").click()


def test_news_stands_above_the_thumb_bar_is_announced_and_goes(gm, phone):
    phone.clock.install()
    gm.do("concede", who="bram")
    expect(phone.locator("#told .loud")).to_contain_text("Brother Bram concedes.")
    expect(phone.locator("#announcer")).to_contain_text("Brother Bram concedes.")
    strip, undo = (phone.locator(each).bounding_box() for each in ("#told", "#undo"))
    assert strip["y"] + strip["height"] <= undo["y"]
    phone.clock.fast_forward(9000)
    expect(phone.locator("#told")).to_be_empty()


def test_each_new_need_rings_once_even_in_a_hidden_tab_until_that_is_turned_off(gm, phone):
    def hit():
        gm.do("damage", who="ada", deals={"mind": 2})

    phone.context.add_init_script(_COUNT_RINGS)
    hit()
    reopen(phone)
    fall_asleep(phone)
    assert phone.evaluate("rings") == {"buzzes": 0, "notes": 0}
    hit()
    expect(phone).to_have_title("(2) You’re needed · Ada Quill · Scarbook")
    wake(phone)
    until_caught_up(phone, gm)
    assert phone.evaluate("rings") == {"buzzes": 1, "notes": 2}

    phone.get_by_role("switch").click()
    reopen(phone)
    hit()
    until_caught_up(phone, gm)
    expect(phone.get_by_role("switch")).not_to_be_checked()
    assert phone.evaluate("rings") == {"buzzes": 0, "notes": 0}


def test_the_offline_line_stands_clear_of_news(gm, phone):
    phone.clock.install()
    gm.do("concede", who="bram")
    expect(phone.locator("#told .loud")).to_contain_text("concedes")
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_be_visible()
    line, strip = (phone.locator(each).bounding_box() for each in ("#offline", "#told .loud"))
    assert line["y"] + line["height"] <= strip["y"]
