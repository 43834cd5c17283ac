"""What a player may not see is in nothing that they can fetch."""

import re

import pytest

from tests.web.cases import CASES, busy_table
from tests.web.visitor import Visitor
from webapp.web.forms.routes import FORMS

SECRETS = re.compile(r"lurker|classified|(?<![\w-])87(?![\w-])", re.IGNORECASE)
"""The hidden foe is a lurker. All else that is secret is called classified, or is the number 87."""


def _foe(id, name, shown):
    return {
        "id": id, "name": name, "kind": "npc", "shown": shown, "notes": "Classified",
        "trine": {"base": {"STR": 87}, "weapons": [{"id": "w", "name": "Classified", "deals": {"body": 87}}]},
        "merits": {
            "tracks": [{"id": "m", "name": "Classified"}, {"id": "n", "name": "Classified too"}],
            "resists": ["classified"], "effects": ["classified"], "injuries": [{"name": "Classified"}],
            "poisons": [{"id": "p", "name": "Classified", "harm": "cold"}],
        },
        "pulp": {"xp": 87},
    }  # fmt: skip


@pytest.fixture
def spy(app, seated_at):
    """A player, at a table where the GM has been busy with a hidden foe and with one shown by name."""
    table = busy_table()
    table["characters"] = [who for who in table["characters"] if who["id"] != "dov"]
    table["characters"] += [_foe("lurker", "The Lurker", "nothing"), _foe("masked", "The Mask", "name")]
    table["aspects"][0]["on"] += ["lurker"]
    for who in table["characters"]:
        who["gm_notes"] = "Classified"
    gm = seated_at(table).api
    visitor = Visitor(app, gm.seat("Ann", "ada", "bram", "cosima"))
    everyone = ["ada", "masked", "lurker"]
    gm.do("damage", who=everyone, deals={"body": 1})
    gm.do("harm", who="ada", level="medium", types=["blast"], six=True, splash=everyone[1:], auto=True)
    gm.do("edit", who="ada", set={"gm_notes": "Classified again"})
    gm.do("copy", who="lurker")
    gm.do("aspect", name="Mist", on=everyone)
    gm.do("undo", entry=gm.do("delete", who=["lurker"])["entry"])
    gm.do("night")
    return visitor


def leaks(reply):
    text = re.sub(r"<path[^>]*>|hx-headers=\S+", "", reply.text)
    return [text[max(0, found.start() - 80) : found.end() + 40] for found in SECRETS.finditer(text)]


def test_the_gms_own_screens_do_hold_every_kind_of_secret(seated_at):
    screen = seated_at({"name": "T", "characters": [_foe("lurker", "The Lurker", "nothing")]})
    found = SECRETS.findall(screen.get(f"{screen.base}/sheet/lurker").text)
    assert {word.lower() for word in found} == {"lurker", "classified", "87"}


def test_no_page_form_export_or_log_holds_a_secret(spy):
    pages = spy.crawl() | {path: spy.get(spy.base + path) for path in ("/export.json", "/log/masked", "/sheet/masked")}
    assert len(pages) > 80
    assert "The Mask" in pages[f"{spy.base}/log.md"].text
    assert {path: leaks(reply) for path, reply in pages.items() if leaks(reply)} == {}


@pytest.mark.parametrize("screen", ["", "/log", "/table", "/sheet/ada", "/sheet/masked", "/sheet/lurker"])
def test_no_update_holds_a_secret(spy, screen):
    spy.address = f"http://localhost{spy.base}{screen}"
    for spy.revision in ("", "0", "3", "7"):
        assert leaks(spy.get(f"{spy.base}/news")) == []


def test_no_hit_on_a_foe_shown_by_name_gives_a_secret_away(spy):
    typed = {"damage": {"deals.body": "99"}, "defeat": {"margin": "legendary 3"}}
    typed["harm"] = {"level": "major", "types": ["acidic", "blast", "cold"], "six": True}
    for name, values in typed.items():
        for who in (["masked"], ["ada", "masked"]):
            shown = spy.form(name, who).preview(values)
            assert (shown.errors, leaks(shown.reply), leaks(shown.submit().reply)) == ({}, [], [])
    dosed = spy.form("dose", "cosima", item="vial").preview({"victim": "masked"})
    assert leaks(dosed.reply) + leaks(dosed.submit().reply) == []


def test_no_form_tells_a_hidden_foe_from_nobody_or_opens_one_shown_by_name(spy):
    for name in (*FORMS, "hit"):
        for item in ("m", "w", "p"):
            hidden, absent, named = (spy.form(name, id, item=item).reply for id in ("lurker", "nobody", "masked"))
            if hidden.status_code != 200 or absent.status_code != 200:
                assert (hidden.status_code, hidden.text.replace("lurker", "nobody")) == (
                    absent.status_code,
                    absent.text,
                )
            assert leaks(named) == []
            assert (named.status_code == 200) == (name in ("hit", "damage", "harm", "defeat", "dice", "new_hero"))


@pytest.mark.parametrize("path", ["/sheet/{}", "/log/{}", "/export.json?who={}", "/print.pdf?who={}"])
def test_no_address_tells_a_hidden_foe_from_nobody(spy, path):
    hidden, absent = (spy.get(spy.base + path.format(id)) for id in ("lurker", "nobody"))
    assert (hidden.status_code, hidden.text.replace("lurker", "nobody")) == (absent.status_code, absent.text)


def test_no_reply_to_a_players_own_forms_or_undos_holds_a_secret(spy):
    for name, case in CASES.items():
        if (form := case.open(spy, name)).status == 200:
            assert leaks(form.preview(case.typed).reply) + leaks(form.submit(case.typed).reply) == []
    for entry in range(1, 12):
        assert leaks(spy.tap({"do": "undo", "entry": entry})) == []
