"""The pages of rules are also the Rules screen, so their shape is something that the app relies on."""

import re
from dataclasses import fields
from pathlib import Path

from webapp.games import BOOK
from webapp.web.screens.manual import rules_text

ROOT = Path(__file__).parents[2]
MANUAL = rules_text(BOOK, frozenset(BOOK.games))
CODES = re.findall(r"^### (\w+) \S", MANUAL, re.MULTILINE)


def test_there_is_a_section_for_each_part():
    sections = re.findall(r"^## (.*)", MANUAL, re.MULTILINE)
    assert sections == [
        "Attributes",
        "Merits",
        "Stress & Conditions",
        "Basics",
        "The clock",
        "Running the table",
        "Credits",
    ]


def test_each_rule_has_one_heading_in_order():
    counts = {"T": 16, "M": 17, "P": 16, "G": 11, "C": 6, "R": 6}
    expected = [f"{letter}{number}" for letter, last in counts.items() for number in range(1, last + 1)]
    assert expected == CODES


def test_every_rule_that_a_step_a_refusal_or_a_screen_cites_has_its_heading():
    sources = [*ROOT.glob("webapp/**/*.py"), *ROOT.glob("templates/**/*.html")]
    cited = {code for path in sources for code in re.findall(r"""["']([GTMPCR]\d+)["']""", path.read_text("utf-8"))}
    assert {"G3", "T4", "M6", "P9", "C1", "R2"} <= cited <= set(CODES)


def test_every_setting_ends_one_house_rule():
    house_rules = [text for text in MANUAL.split("\n\n") if text.startswith("**House rule:**")]
    named = [re.search(r"`(\w+)`$", text)[1] for text in house_rules]
    assert sorted(named) == sorted(field.name for field in fields(BOOK.settings))


def test_tables_are_narrow_enough_for_a_phone():
    assert max(line.count("|") - 1 for line in MANUAL.splitlines() if line.startswith("|")) == 3


def test_the_common_rules_link_to_every_games_own():
    links = re.findall(r"\]\((.*\.md)\)", (ROOT / "docs/rules.md").read_text("utf-8"))
    assert links == [f"../webapp/games/{key}/rules.md" for key in BOOK.games]


def test_what_a_game_adds_to_a_common_rule_follows_it_at_that_games_tables_only():
    def fresh_scene(*keys):
        return re.search(r"### C1 Fresh scene(.*?)###", rules_text(BOOK, frozenset(keys)), re.DOTALL)[1].split()

    assert " ".join(fresh_scene("trine")) == "The next scene begins. The Conflict ends, and spent tokens return (T13)."
    assert " ".join(fresh_scene("pulp")).startswith("The next scene begins. Everyone clears all their Stress")
