"""What a player's browser receives, and how soon it follows what the GM allows."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.hands import button, finish, go, link, panel, pick, press, track, turn_to, unfold
from tests.browser.live.ada import fill_in_hit, first_box
from tests.browser.live.network import until_caught_up, until_idle
from tests.tables import ApiSeat, example

LURKER = {
    "id": "xyzzy",
    "name": "Grimwater Lurker",
    "kind": "npc",
    "trine": {"base": {"STR": 87, "FIT": 87, "AGI": 87}, "weapons": [{"name": "Gaff", "deals": {"piercing": 2}}]},
    "merits": {
        "tracks": [
            {"id": "plugh", "name": "Carapace"},
            {"id": "gland", "name": "Spines", "boxes": 2, "temporary": True, "poison": {"name": "Numbness"}},
        ]
    },
}
SECRETS = ("xyzzy", "Grimwater", "Lurker", "plugh", "Carapace", "Spines", "Gaff", ">87", "87 →", "rang the abbey bell")

_RECORD_ALL_THAT_ARRIVES = """
    window.received = [];
    document.addEventListener("DOMContentLoaded", () => received.push(document.documentElement.outerHTML));
    const send = XMLHttpRequest.prototype.send;
    XMLHttpRequest.prototype.send = function (body) {
        this.addEventListener("load", () => received.push(this.getAllResponseHeaders() + this.response));
        send.call(this, body);
    };
    const listenTo = EventSource.prototype.addEventListener;
    EventSource.prototype.addEventListener = function (name, react) {
        listenTo.call(this, name, (event) => { received.push(`event ${name} ${event.data}`); react(event); });
    };
"""


def test_a_hidden_foe_is_in_nothing_that_a_players_browser_receives(server, sit):
    table = example()
    table["characters"].append(LURKER)
    gm = ApiSeat.at_new_table(server, table)
    phone = sit(gm.seat("Pat", "ada"), PHONE)
    phone.add_init_script(_RECORD_ALL_THAT_ARRIVES)
    phone.reload()
    for name in ("Party", "Log", "Sheet"):
        go(phone, name)
        for do, fields in (
            ("damage", {"who": ["ada", "xyzzy"], "deals": {"body": 1}, "auto": True}),
            ("harm", {"who": ["xyzzy", "ada"], "level": "medium"}),
            ("aspect", {"name": f"Fog over the {name}", "on": ["ada", "xyzzy"], "resists": ["flame"]}),
            ("rest", {}),
        ):
            gm.do(do, **fields)
            until_caught_up(phone, gm)
    entry = gm.do("poison", who="ada", merit="gland", holder="xyzzy")["entry"]
    gm.do("undo", entry=entry)
    gm.do("poison", who="ada", merit="gland", holder="xyzzy")
    until_caught_up(phone, gm)
    press(phone.locator(".prompt").first, "Take it")
    fill_in_hit(phone, "3 Mind")
    press(panel(phone), "Merits")
    pick(panel(phone), "High")
    unfold(panel(phone), "More")
    pick(panel(phone), "Blast", "was a 6")
    expect(panel(phone)).to_contain_text("Bystanders")
    finish(phone)
    go(phone, "Log")
    until_idle(phone)
    received = "\n".join(phone.evaluate("received")).replace("\u00a0", " ")
    assert all(seen in received for seen in ("Fog over the Log", "Numbness", "event message", "<html"))
    assert [secret for secret in SECRETS if secret in received] == []


def test_a_foe_who_is_hidden_again_leaves_every_open_screen(gm, pat, sit):
    gm.do("damage", who="door", deals={"body": 5}, auto=True)
    party, sheet, log = (sit(pat) for _ in range(3))
    for page, links in ((party, ["Party"]), (sheet, ["Party", "Crypt door"]), (log, ["Log"])):
        for name in links:
            go(page, name)
        expect(page.locator("body")).to_contain_text("Crypt door")
    gm.do("damage", who="door", deals={"body": 3}, auto=True)
    for page in (party, sheet, log):
        until_caught_up(page, gm)
    gm.do("edit", who="door", set={"shown": "nothing"})
    for page in (party, sheet, log):
        expect(page.locator("body")).not_to_contain_text("Crypt door")
    gm.do("edit", who="door", set={"shown": "everything"})
    for page in (party, sheet, log):
        expect(page.locator("main, h1").filter(has_text="Crypt door")).not_to_have_count(0)


def test_a_character_that_changes_hands_changes_both_players_screens(gm, sit, phone):
    first_box(phone).tap()
    sam = sit(gm.seat("Sam"), PHONE)
    go(sam, "Ada Quill")
    turn_to(sam, "Merits")
    expect(track(sam, "Diver's lungs")).to_be_visible()
    expect(button(sam, "Mark one")).to_have_count(0)
    go(phone, "Log")
    expect(button(phone, "Undo entry 1")).to_be_visible()
    laptop = sit(gm)
    go(laptop, "Table")
    laptop.get_by_label("Ada Quill").select_option(label="Sam")
    expect(button(sam, "Mark one").first).to_be_visible()
    expect(button(phone, "Undo entry 1")).to_have_count(0)
    expect(link(sam, "Sheet")).to_be_visible()
    expect(phone.get_by_role("link", name="Sheet", exact=True)).to_have_count(0)
    laptop.get_by_label("Ada Quill").select_option(label="Nobody")
    expect(button(sam, "Mark one")).to_have_count(0)
