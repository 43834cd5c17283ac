"""A table shows only its games: no screen or form has a word of another, beyond the control that adds one."""

import json
import re
from pathlib import Path

import pytest

from tests.web.visitor import Visitor, button, parsed, words
from webapp.games import BOOK

# Those that belong to one game alone. Two of them have aspects, and two have a kind of stress.
WORDS = {
    "trine": r"No-Dice|Attribute|[Ss]tat block|damage type|\bSpirit\b|\bArmor\b|Willpower|[Bb]uild point|Incapacit",
    "merits": r"(?i:Witchgates|\bmerit|injur|poison|antidote|\bvial|harm type|side-effect|lost word|\bpool\b)",
    "pulp": r"Carrington|Stress &|Stress box|Condition|Sacrifice|Conce[ds]|Courage|Knack|Manifest|Advance|Fate dice",
}
SAID_ALOUD = ("aria-label", "placeholder", "title", "alt", "data-title", "data-ask")


def all_said(reply):
    page = parsed(reply)
    for control in page.css("#add-game"):
        control.decompose()
    labels = [node.attributes[name] or "" for name in SAID_ALOUD for node in page.css(f"[{name}]")]
    return " ".join([page.text(separator=" "), *labels])


@pytest.mark.parametrize("key", WORDS)
def test_no_screen_or_form_has_a_word_of_another_game(app, seated_at, key):
    file = json.loads(Path(BOOK.games[key].folder / "example.json").read_bytes())
    gm = seated_at(file)
    hero = next(who for who in file["characters"] if who.get("waiting"))
    replies = {("GM", path): reply for path, reply in gm.crawl().items()}
    replies |= {("player", path): reply for path, reply in Visitor(app, gm.api.seat("Ann", hero["id"])).crawl().items()}
    replies["newcomer", "/join"] = Visitor(app).load(gm.invitation())
    said = {place: all_said(reply) for place, reply in replies.items() if reply.mimetype == "text/html"}
    assert re.search(WORDS[key], said["player", f"{gm.base}/rules"]) and ("GM", f"{gm.base}/forms/new_foe") in said
    others = re.compile("|".join(pattern for other, pattern in WORDS.items() if other != key))
    found = {place: {each[0] for each in others.finditer(text)} for place, text in said.items()}
    assert {place: offences for place, offences in found.items() if offences} == {}


def test_a_game_that_is_added_brings_its_house_rules_its_dice_and_its_rules(seated_at):
    gm = seated_at({"name": "Keep", "settings": {"parts": ["trine"]}})
    table = gm.load(f"{gm.base}/table")
    assert "Dice" not in map(words, parsed(table).css("button"))
    assert gm.press(button(table, "Witchgates Merits")).status_code == 200
    assert "tap Edit" not in table.text and "tap Edit" in gm.load(f"{gm.base}/table").text
    assert gm.form("house_rules").controls("settings.injury_slots")
    assert "Roll the pool" in gm.form("dice").reply.text
    assert parsed(gm.load(f"{gm.base}/rules?of=merits")).css("#M1")


def test_importing_does_not_speak_of_types_at_a_table_that_has_none(seated_at):
    gm = seated_at({"name": "Keep", "settings": {"parts": ["pulp"]}})
    for form in ("import_character", "import_encounter"):
        said = gm.form(form).reply.text
        assert "Import a" in said and "types" not in said
