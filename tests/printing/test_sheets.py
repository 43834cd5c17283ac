import re
import shutil
import subprocess

import pytest

from tests.pictures import plain, put
from tests.printing.cast import MARKUP, full_hero, hero_writing, overfull_hero
from tests.printing.reading import Pdf, printed, squeezed

PAPERS = ["paper=a4", "paper=letter"]


@pytest.mark.parametrize(("query", "size"), [("", (595, 842)), ("paper=a4", (595, 842)), ("paper=Letter", (612, 792))])
def test_the_party_gets_a_page_each_on_the_paper_asked_for(gm, query, size):
    pdf = Pdf(gm.get(f"/print.pdf?{query}"))
    assert [squeezed(text)[:9] for text in pdf.texts] == ["AAdaQuill", "BBrotherB", "CCosimaVa"]
    assert pdf.sizes() == {size}
    assert pdf.disposition == 'inline; filename="The Drowned Abbey - party.pdf"'


@pytest.mark.parametrize("paper", PAPERS)
def test_three_parts_six_merits_gear_an_injury_and_a_poison_are_all_on_one_page(app, paper):
    pdf = printed(app, full_hero(), query=f"who=zoe&{paper}")
    assert len(pdf.pages) == 1
    assert not pdf.lacks(
        *("Zoë Ångström-Nuñez", "Chapter 1 · Session 1 · Scene 1", "Owes the harbourmaster a boat."),
        *("M3(3/3/3)-B4(7/3/3)-S2(3/-/3)", "4 Body", "Strength 7 2 2", "Willpower 3 2 3", "Presence – – –"),
        *("Brigandine Piercing 4, Fire 1 (2 of 1 points, over)", "Cotton robe Heat 2", "Harpoon Impaling 3"),
        *("Worn armor stops Piercing 4, Fire 1, Spirit 1 and worsens Water +1 Merits", "Lucky coin Good in a storm."),
        *("Resists cold", "Vulnerable sonic", "brutalized (1 cut on their next action)", "Lost words Vesper"),
        *("Wrenched knee invoked by its owner severity 2", "Cut on next check 3"),
        *("Adder bite lim none med high worsening, each night, acidic harm · 1 tick negated",),
        *("Courage Great +2", "Shenanigans +4 Terrible −2", "Surge +3", "Experience 17", "Power 3 of 3"),
        *("Bruised impairs Shenanigans · session 1 · Fell down the stair",),
    )


def test_a_sheet_that_is_a_little_too_long_still_takes_one_page(app):
    hero = full_hero() | {"waiting": [{"do": "harm", "level": "high", "types": ["flame"]}]}
    hero["pulp"] |= {"knacks": ["bamboozled", "broken"], "state": "taken_out"}
    pdf = printed(app, hero, query="paper=letter", aspects=[{"name": "Fog", "on": ["zoe"], "resists": ["flame"]}])
    assert len(pdf.pages) == 1
    assert not pdf.lacks("taken out", "Waiting high flame harm", "In this scene Fog", "flame (Fog)", "Bamboozled")


def test_vials_and_antidotes_say_what_they_hold(gm):
    assert not Pdf(gm.get("/print.pdf")).lacks(
        "doses of Nightshade: 4 ticks, countdown, each night, stress harm",
        "antidote to any poison",
        "frozen (stuck fast, left boot to the altar step)",
    )


@pytest.mark.parametrize(
    ("part", "marks"),
    [("trine", ["Quickness", "Damage."]), ("merits", ["Poisons", "Harm."]), ("pulp", ["Tinkering", "Defeat."])],
)
def test_a_sheet_of_one_part_shows_that_part_and_its_rules_alone(app, part, marks):
    pdf = printed(app, {"name": "Solo", part: {}})
    assert pdf.holds("Quickness", "Damage.", "Poisons", "Harm.", "Tinkering", "Defeat.") == marks


@pytest.mark.parametrize("query", ["", "summary=1"])
def test_a_character_with_no_part_prints(app, query):
    assert printed(app, {"name": "Bystander"}, query=query).holds("Bystander", "Damage.") == ["Bystander"]


def test_a_marked_box_is_crossed_and_a_burned_one_is_solid(app):
    def shapes(**boxes):
        return printed(app, {"name": "Ada", "merits": {"tracks": [{"name": "Cloak", **boxes}]}}).shapes()

    outlines, solids = shapes()
    assert shapes(marked=3) == (outlines + 6, solids)
    assert shapes(burned=2)[1] == solids + 2


def test_the_reminder_follows_the_house_rules(app):
    settings = {
        "rounding": "nearest",
        "damage_types": ["cold", "heat", {"name": "gossip", "aspect": "mind"}],
        "harm_boxes": {"limited": 1, "medium": 2, "high": 4, "major": 9},
        "harm_types": [{"name": "shock", "side_effect": {"name": "dazed", "text": "drops things"}}],
        "injury_slots": 0,
        "impaired_courage_shrinks_stress": True,
        "condition_names": {"bruised": "Trifling"},
        "concession_returns": "scene",
        "sacrifice_penalty": True,
        "sacrifice_spares_condition": False,
        "advance_cost": 8,
    }
    house = [
        *("to the nearest", "Mind: Gossip. Body: Cold/Heat.", "limited 1, medium 2, high 4, major 9", "Trifling"),
        *("shock: dazed (drops things)", "leaves one Stress box", "once a scene", "−1 for each", "and keep", "costs 8"),
    ]
    standard = ["left down", "Holy/Unholy", "limited 0, medium 1, high 2, major 5", "Injury.", "once a chapter"]
    hero = {"name": "Ada", "trine": {}, "merits": {}, "pulp": {}}
    assert printed(app, hero, settings=settings).holds(*house, *standard) == house
    assert printed(app, hero).holds(*house, *standard) == standard


@pytest.mark.parametrize("paper", PAPERS)
def test_an_overfull_sheet_flows_on_and_loses_nothing(app, paper):
    pdf = printed(app, overfull_hero(), query=paper)
    assert len(pdf.pages) > 3
    assert not pdf.lacks("W" * 120, "V" * 120, "I" * 120, "N" * 500, "Experience 99999", "page 2", "costs 5")
    assert not pdf.lacks(*(f"Merit{n:02}" for n in range(30)), *(f"Note{n:03}" for n in range(600)))
    # More Ws than these would run off the page.
    assert max(len(run) for run in re.findall("W+", pdf.text.replace("\u200b", ""))) <= 50


def test_conditions_that_are_taller_than_a_page_flow_on(app):
    conditions = {name: {"note": "W" * 500} for name in ("bamboozled", "bruised", "bloodied", "battered", "broken")}
    pdf = printed(app, {"name": "Ada", "pulp": {"knacks": ["bamboozled", "broken"], "conditions": conditions}})
    assert "Bamboozled" in pdf.texts[0]
    assert "Broken" in pdf.texts[1]


def test_every_track_is_whole_on_the_page_that_has_its_name(app):
    def sheet(burned):
        tracks = [
            {"name": f"Merit{n:02}", "boxes": 12, "burned": burned, "text": "Word. " * (n % 9) ** 2} for n in range(90)
        ]
        return printed(app, {"name": "Ada", "merits": {"tracks": tracks}})

    fresh, burned = sheet(0), sheet(12)
    assert len(burned.pages) > 2
    for page, text in enumerate(burned.texts):
        assert burned.shapes(page)[1] - fresh.shapes(page)[1] == 12 * len(re.findall(r"Merit\d", text))


@pytest.mark.parametrize("text", [MARKUP, "Þórunn Đặng Łęcka Ωμέγα Жанна"])
def test_accents_and_text_that_looks_like_markup_print_as_typed(app, text):
    assert squeezed(printed(app, hero_writing(text)).text).count(squeezed(text)) == 8
    assert squeezed(printed(app, hero_writing(text), query="summary=1").text).count(squeezed(text)) == 5


def test_chinese_prints_when_the_host_has_a_font_for_it(app):
    if not shutil.which("fc-list") or not subprocess.check_output(["fc-list", ":lang=zh-tw"]):
        pytest.skip("This host has no Chinese font that fontconfig knows of, and typst carries none.")
    assert printed(app, hero_writing("李小龍")).text.count("李小龍") == 8


@pytest.mark.parametrize("text", ["ليلى 🐉 שלום", "\U0010fffd \u202e", "a" + "\u0301" * 100])
def test_any_script_makes_a_sheet_whether_or_not_there_is_a_font(app, text):
    assert not printed(app, hero_writing(text)).lacks("Strength 3 3 3", "session 1")


def test_a_condition_from_before_the_tables_first_session_says_so(app):
    hero = {"name": "Ada", "pulp": {"conditions": {"bruised": {"session": 0}}}}
    assert printed(app, hero).holds("an earlier session", "session 0") == ["an earlier session"]


def test_a_portrait_the_concept_items_and_scars_print(gm):
    scar = {
        "kind": "injury",
        "name": "Rib",
        "story": "The #bell *fell*",
        "when": {"session": 2},
        "healed": {"scene": 6},
    }
    items = [{"name": "Candles", "count": 41, "text": "Blessed"}]
    gm.do("edit", who="bram", set={"concept": "A monk who hits first", "items": items, "scars": [scar]})
    put(gm, "bram", plain("red"))
    pdf = Pdf(gm.get("/print.pdf"))
    assert [[each.image.size for each in page.images] for page in pdf.pages] == [[], [(384, 384)], []]
    assert not pdf.lacks(
        "Brother Bram A monk who hits first",
        "Candles × 41 Blessed",
        "Rib Injury · session 2 · healed in scene 6 The #bell *fell*",
    )


def test_items_and_scars_that_fill_pages_are_all_printed(app):
    items = [{"name": f"Item{n:03}", "text": "Long. " * 2000 * (n == 5)} for n in range(200)]
    scars = [{"kind": "fall", "name": f"Scar{n:03}", "story": "W" * 1000 * (n < 9)} for n in range(200)]
    pdf = printed(app, {"name": "Ada", "concept": "C" * 500, "items": items, "scars": scars})
    assert not pdf.lacks("C" * 500, *(each["name"] for each in items + scars))
    assert pdf.text.count("Long.") == 2000


def test_each_piece_of_armor_says_what_it_makes_worse(app):
    pdf = printed(app, {"name": "Ada", "trine": {"armor": [{"name": "Robe", "against": {"heat": 2}}]}})
    assert not pdf.lacks("Robe Heat 2 Cold hurts 2 more")


def test_a_table_of_one_game_prints_no_word_of_the_others(app):
    for query in ("", "summary=1"):
        pdf = printed(app, {"name": "Ada", "merits": {}}, query=query, settings={"parts": ["merits"]})
        assert pdf.holds("Harm.", "Attribute", "Armor", "Aspect", "Condition", "Concede", "Advance") == ["Harm."]
