"""T11: what the sheet writes it reads back, and no text can make the reader do anything but read or refuse."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, example, given, reject, settings
from hypothesis import strategies as st

from tests.playing import Game
from webapp.engine.refusal import Refusal
from webapp.games.trine.rules.attributes import Aspect, Attribute
from webapp.games.trine.rules.damage_types import STANDARD_TYPES
from webapp.games.trine.rules.stat_blocks.writer import write_sheet

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

STANDARD = [kind.name for kind in STANDARD_TYPES]
NOTATION = [*"()（）/,;:<>-–@+.• \n\u00a0\u200b0129MBSRx", "Armor:", "Weapons:", "(S2)", "M3(3/3/3)", "R1/1(27/0)"]
NOTATION += ['"', "**", " and ", "2 (Mind)", "Body", "<Fi>", "not worn", "½", "٣", "9" * 30]
NOTATION += [
    *"|\t_`\\[]~#",
    "Rope, ",
    "2 x ",
    " x2",
    "[2]",
    " - ",
    "Notes:",
    "Damage",
    " wears ",
    "&lt;",
    "<br>",
    "1. ",
]
scraps = st.lists(st.sampled_from(NOTATION) | st.characters(codec="utf-8"), min_size=1, max_size=12).map("".join)
letters = st.sampled_from("abceßıİﬁǆŉéΣς火") | st.characters(categories=["L"])
words = st.text(letters, min_size=1, max_size=4)


@st.composite
def house_types(draw):
    """Some of the game's types, and some of the GM's own, the last of which may oppose the first."""
    joined = st.tuples(words, st.sampled_from(" '-"), words).map("".join)
    own = draw(st.lists(st.fixed_dictionaries({"name": words | joined, "short": words | st.just("")}), max_size=3))
    if len(own) > 1 and draw(st.booleans()):
        own[-1]["opposite"] = own[0]["name"]
    return draw(st.lists(st.sampled_from(STANDARD), unique=True)), own


@st.composite
def sheets(draw):
    in_play, own = draw(house_types())
    keys = st.sampled_from([*Aspect, *STANDARD]) | st.sampled_from([kind["name"] for kind in own] or STANDARD)
    values = st.dictionaries(keys, st.integers(0, 999), max_size=4)
    trine = {
        "rank": draw(st.sampled_from(["", "R1", "R1/1(27/0)", "R12/(-/)", "R3()"])),
        "base": {each: draw(st.none() | st.just(100) | st.integers(0, 100)) for each in Attribute},
        "armor": draw(
            st.lists(st.fixed_dictionaries({"name": scraps, "worn": st.booleans(), "against": values}), max_size=3)
        ),
        "weapons": draw(st.lists(st.fixed_dictionaries({"name": scraps, "deals": values}), max_size=2)),
    }
    return trine, {"damage_types": in_play + own}


def without_ids(trine):
    armor, weapons = ([replace(each, id="") for each in gear] for gear in (trine.armor, trine.weapons))
    return replace(trine, armor=armor, weapons=weapons)


@settings(seeded, max_examples=100)
@given(sheets())
@example(({"armor": [{"name": "Mk 2"}, {"name": "Axe (S2), Dirk", "against": {"heat": 1}}]}, {"damage_types": []}))
@example(({"weapons": [{"name": "\u200b", "deals": {"ßı": 1}}]}, {"damage_types": [{"name": "ßı"}]}))
def test_what_the_sheet_writes_it_reads_back_the_same(sheet):
    trine, house = sheet
    try:
        written = Game(trine=trine, settings=house)
    except Refusal:
        reject()
    text = write_sheet(written.ada.trine, written.table.settings.damage_types)
    for lenient in (False, True):
        blank = Game(trine={}, settings=house)
        steps = blank.do("paste", text=text, lenient=lenient)
        assert without_ids(blank.ada.trine) == without_ids(written.ada.trine)
        assert not [step for step in steps if step.startswith("Warning: the block")]


@st.composite
def garbled(draw):
    """A good block with a stretch of it replaced, which gets further into the reader than noise does."""
    text = "R1/1(27/0)-M3(3/3/3)-B4(5/3/4)-S-(-/-/-)\nArmor: Mail (2H/<Fi>1)\nDamage 2 (Mind), Sabre(S2)"
    start = draw(st.integers(0, len(text)))
    return text[:start] + draw(scraps | st.just("")) + text[start + draw(st.integers(0, 8)) :]


@settings(seeded, max_examples=250)
@given(scraps | garbled(), st.booleans())
def test_any_text_is_refused_or_gives_a_sheet_that_reads_back(text, lenient):
    game, blank = Game(trine={}), Game(trine={})
    with suppress(Refusal):
        game.do("paste", text=text, lenient=lenient)
    blank.do("paste", text=write_sheet(game.ada.trine, STANDARD_TYPES))
    assert without_ids(blank.ada.trine) == without_ids(game.ada.trine)


@pytest.mark.parametrize("run", ["(", ")", "1", "1 ", "-", "R1/", "M3(", "(1/", "a(S1", "), ", "\u200b", "ﷺ"])
@pytest.mark.parametrize("frame", ["{}!", "x ({}!)", "R1{}!", "M3({}!", "Armor: {} (!)"])
def test_the_longest_line_of_any_one_repeated_thing_is_refused_in_a_short_message(frame, run):
    refusal = Game(trine={}).refused("paste", text=frame.format(run * (2980 // len(run))))
    assert len(refusal) < 200
