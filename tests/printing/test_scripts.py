"""Right-to-left text keeps its place, and a script with no font is named."""

import os
import re
import shutil
import subprocess
from types import SimpleNamespace

import pytest

from tests.printing.cast import hero_writing
from tests.printing.reading import printed
from webapp.games import BOOK
from webapp.games.merits.rules.part import Injury, Merits
from webapp.play import tables
from webapp.printing import printouts
from webapp.printing.pdf import PdfMaker
from webapp.printing.scripts import letters_by_script

SWORD, SHIELD, GREETING = "חרב", "מגן", "שלום Bob מה נשמע?"
WARNING = "Some letters print as boxes"
RIGHT_TO_LEFT = {
    "name": "Ada",
    "notes": f"{GREETING}\nThen 12 coins",
    "gm_notes": f"{GREETING}\nThen 12 coins",
    "trine": {"weapons": [{"name": SWORD, "deals": {SHIELD: 7}}]},
    "merits": {
        "tracks": [
            {"name": SWORD, "text": "First line\nSecond line", "resists": ["cold"]},
            {"name": "Vial", "poison": {"name": SHIELD, "boxes": 4}},
        ],
        "injuries": [{"name": SWORD, "severity": 2}, {"name": SHIELD, "severity": 3}],
    },
}
HOUSE_TYPE = {"damage_types": ["cold", {"name": SHIELD, "aspect": "body"}]}


def as_seen(pdf):
    """Each line's letters as they stand on the page from left to right, without spaces."""
    if not shutil.which("pdftotext"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Poppler's pdftotext is not installed")
    boxes = subprocess.run(["pdftotext", "-bbox", "-", "-"], input=pdf.data, capture_output=True, check=True).stdout
    words = re.findall(r'xMin="([\d.]+)" yMin="([\d.]+)" xMax="[\d.]+" yMax="([\d.]+)">([^<]*)<', boxes.decode())
    lines, latest = [], 0
    for middle, left, word in sorted(((float(a) + float(b)) / 2, float(x), word) for x, a, b, word in words):
        if middle > latest + 3:
            lines.append([])
        lines[-1].append((left, word))
        latest = middle
    return [re.sub("[\u200b\u2068\u2069\\s]", "", "".join(word for _, word in sorted(line))) for line in lines]


def missing(lines, *phrases):
    return [phrase for phrase in phrases if not any(phrase.replace(" ", "") in line for line in lines)]


def turned(word):
    return word[::-1]


GREETING_AS_SEEN = f"?{turned('נשמע')} {turned('מה')} Bob {turned('שלום')}"


def test_on_a_sheet_numbers_stay_beside_right_to_left_names_and_text_keeps_its_lines(app):
    lines = as_seen(printed(app, RIGHT_TO_LEFT, settings=HOUSE_TYPE))
    sword, shield = turned(SWORD), turned(SHIELD)
    assert not missing(lines, f"{sword} {shield} 7", f"doses of {shield}: 4 ticks", f"cold ({sword})", GREETING_AS_SEEN)
    assert "Then12coins" in lines
    assert missing(lines, "First line", "Second line", "First line Second") == ["First line Second"]


def test_in_the_summary_numbers_stay_beside_right_to_left_names(app):
    lines = as_seen(printed(app, RIGHT_TO_LEFT, query="summary=1", settings=HOUSE_TYPE))
    sword, shield = turned(SWORD), turned(SHIELD)
    assert not missing(lines, f"{sword} 2, {shield} 3", f"{sword} ({shield} 7)", f"{GREETING_AS_SEEN} Then 12 coins")


@pytest.mark.parametrize("compose", [printouts.party, printouts.summary])
def test_a_stored_override_of_direction_turns_nothing_round(app, compose):
    injury = Injury(id="knee", name="Knee\u202e 12", severity=3)
    hero = BOOK.character(id="ada", name="Ada \u202eQuill", merits=Merits(injuries=(injury,)))
    host = app.extensions["scarbook.host"]
    gm, _ = tables.create(host, BOOK.table(name="Trial", characters=(hero,)))
    _, made = PdfMaker().pdf(lambda: compose(tables.look(host, gm)), "a4")
    assert not missing(as_seen(SimpleNamespace(data=made)), "Ada Quill", "Knee 12")


@pytest.mark.parametrize("query", ["", "summary=1"])
def test_a_script_with_no_font_is_named_and_those_with_one_are_not(app, query):
    if not shutil.which("fc-list") or subprocess.check_output(["fc-list", ":charset=12000"]):
        pytest.skip("This host may have a font for cuneiform.")
    pdf = printed(app, hero_writing("Þórunn Ωμέγα Жанна \U00012000"), query=query)
    assert not pdf.lacks(WARNING, "lacks a font for Cuneiform. Install")


def test_only_the_sheet_that_lacks_a_font_warns_and_the_gms_notes_give_no_hint(app):
    unknown = "\U0010fffc"
    pdf = printed(app, {"name": "Łęcka Đặng Ωμέγα Жанна − ’", "gm_notes": unknown}, {"name": f"Bram {unknown}"})
    assert [WARNING in text for text in pdf.texts] == [False, True]


def test_scripts_go_by_the_names_that_people_use():
    found = letters_by_script({"name": "李 ひ 한 ไ 🐉", "notes": ["e\u0301\u2068\u00a0"]})
    assert found == {
        "Thai": "ไ",
        "Japanese": "ひ",
        "Chinese characters": "李",
        "Korean": "한",
        "emoji or symbols": "🐉",
    }
