"""What a hit would do, on a form and on a waiting card, and what is asked once it has landed."""

import pytest

from tests.web.visitor import Visitor, parsed, words

MERITS = {"tracks": [{"name": "Censer", "boxes": 3}, {"name": "Faith", "boxes": 2}]}
COURAGE = {"abilities": {"courage": "fair"}}
SPENT = {"stress": 1, "conditions": {"bruised": {}, "bloodied": {}, "battered": {}}}


@pytest.fixture
def table_with(app, seated_at):
    """Ada and Bram have the same sheet. Gives the browsers of the GM, and of their two players."""

    def made(**parts):
        heroes = [{"id": name.lower(), "name": name, **parts} for name in ("Ada", "Bram")]
        gm = seated_at({"name": "T", "settings": {"parts": list(parts)}, "characters": heroes})
        return gm, Visitor(app, gm.api.seat("Ann", "ada")), Visitor(app, gm.api.seat("Ben", "bram"))

    return made


def on_sheet(visitor, selector):
    return parsed(visitor.get(f"{visitor.base}/sheet/ada")).css(selector)


def texts(nodes):
    return [words(node) for node in nodes]


@pytest.mark.parametrize(
    ("parts", "hit", "line", "open_ways", "shut_ways"),
    [
        ({"merits": MERITS}, {"do": "harm", "level": "high"},
         "It would mark 2 boxes of Censer.", ["Elsewhere", "Injury"], []),
        ({"merits": MERITS | {"injured_this_session": True}}, {"do": "harm", "level": "medium", "types": ["cold"],
         "six": True}, "It would mark 1 box of Censer, and leave Ada frozen.", ["Elsewhere"], ["Injury"]),
        ({"merits": {"tracks": [{"name": "Wit", "boxes": 2}]}}, {"do": "harm", "level": "high"},
         "It would take the last open box, and leave Ada dead.", ["Injury"], []),
        ({"merits": MERITS}, {"do": "harm", "level": "limited"}, "It would mark nothing.", [], []),
        ({"trine": {}}, {"do": "damage", "deals": {"body": 2}},
         "It would cost 1 Strength and 1 Fitness.", ["Spread it"], []),
        ({"trine": {}}, {"do": "damage", "deals": {"mind": 9}},
         "It would cost 3 Reason, 3 Knowledge and 3 Quickness, and leave Ada Incapacitated.", [], ["Spread it"]),
        ({"pulp": COURAGE}, {"do": "defeat", "stress": 2}, "It would fill 2 Stress boxes.", ["Concede"], []),
        ({"pulp": {"concession_used": True}}, {"do": "defeat", "stress": 2},
         "It would leave Ada Taken Out and Bruised.", [], ["Concede", "Sacrifice"]),
        ({"pulp": SPENT}, {"do": "defeat", "stress": 1},
         "It would leave Ada dying, with no Condition left to take.", ["Concede", "Manifest"], []),
    ],
)  # fmt: skip
def test_a_card_says_what_would_happen_and_shows_every_way(table_with, parts, hit, line, open_ways, shut_ways):
    _, ann, ben = table_with(**parts)
    ben.api.do(**hit, who="ada")
    assert texts(on_sheet(ann, ".prompt summary > span")) == [line]
    assert texts(on_sheet(ann, ".answers button:not([disabled])")) == ["Take it", *open_ways]
    assert texts(on_sheet(ann, ".answers button[disabled]")) == shut_ways
    assert len(on_sheet(ann, ".answers ~ .quiet")) == len(shut_ways)
    assert not on_sheet(ben, ".answers")


def test_the_dashboard_says_whose_choice_it_is_and_folds_all_but_the_first(table_with):
    gm, _, ben = table_with(merits=MERITS)
    for _ in range(3):
        ben.api.do("harm", who="ada", level="medium")
    waits = parsed(gm.get(gm.base)).css_first("#waits")
    assert "Ann is choosing" in words(waits.css_first(".prompt"))
    assert (len(waits.css(".prompt")), len(waits.css(".queue:not([open]) .prompt"))) == (3, 2)


def test_a_sheet_foresees_the_first_four_hits_that_wait_one_after_another(table_with):
    _, ann, ben = table_with(merits={"tracks": [{"name": "Censer", "boxes": 12}]})
    at_stake = []
    for _ in range(5):
        ben.api.do("harm", who="ada", level="high")
        at_stake.append(len(on_sheet(ann, "#merits .box.due")))
    assert at_stake == [2, 4, 6, 8, 8]


def test_a_preview_is_drawn_on_the_boxes_that_it_would_mark(player):
    form = player.form("harm", "ada").preview({"level": "high"}).preview({"ada.merit": "otter"})
    assert [len(gauge.css(".due")) for gauge in form.node.css(".drawing .gauge")] == [0, 0, 2]


def test_a_hit_on_someone_else_is_foretold_from_their_sheet_and_one_on_a_glimpse_is_not(player):
    def line(who):
        return words(player.form("harm", who).preview({"level": "high"}).node.css_first(".result summary > span"))

    assert line("bram") == "It would mark 2 boxes of Herb lore. It would wait for their answer."
    assert line("abbot") == "It would wait for the GM."


def leading(form):
    return texts(form.node.css(".leading > *"))


def test_damage_leads_with_what_the_armor_answers_to_and_only_the_weapons_in_sight(screen, player):
    assert leading(screen.form("damage", "ada")) == [
        *("Grave-cold touch 3 Cold", "Bite 2 Piercing", "Piercing Armor 4", "Water Hurts +1", "Cold Hurts +2")
    ]
    assert leading(player.form("damage", "ada")) == [
        *("Crushing Armor 2", "Piercing Armor 4", "Hacking Armor 2", "Fire Armor 1", "Water Hurts +1"),
        *("Cold Hurts +2", "Heat Armor 2"),
    ]


def test_a_type_that_was_used_leads_next_time(player):
    assert "Sonic" not in leading(player.form("harm", "ada"))
    assert player.form("harm", "ada").preview({"level": "medium", "types": ["sonic"]}).submit().closed
    assert {"Sonic", "Cold: resisted", "Shock: hurts more"} < set(leading(player.form("harm", "ada")))


def last_steps(visitor):
    return visitor.api.get("/log").json["entries"][0]["steps"]


def test_stress_invites_its_player_once_to_tell_how_they_got_away(table_with):
    gm, ann, ben = table_with(pulp=COURAGE)
    for _ in range(2):
        gm.api.do("defeat", who="ada", stress=1)
    assert [len(on_sheet(each, "#get-away")) for each in (ann, ben)] == [1, 0]
    ann.form("get_away", "ada").submit({"story": "Up the bell rope"})
    assert last_steps(ben) == ["How Ada got away: Up the bell rope."]
    assert not on_sheet(ann, "#get-away")


@pytest.mark.parametrize(("story", "then"), [("Ducked", "night"), ("", "rest"), ("", "scene")])
def test_nobody_is_asked_for_an_escape_that_is_told_or_past(table_with, story, then):
    gm, ann, _ = table_with(pulp=COURAGE)
    gm.api.do("defeat", who="ada", stress=2, story=story)
    gm.api.do(then, **({"continuing": True} if then == "scene" else {}))
    assert not on_sheet(ann, "#get-away")


def test_a_condition_asks_only_the_gm_for_a_consequence_which_becomes_the_scars_story(table_with):
    gm, ann, _ = table_with(pulp={})
    gm.api.do("defeat", who=["ada", "bram"], stress=2)
    assert [len(parsed(each.get(each.base)).css(".invitation")) for each in (gm, ann)] == [2, 0]
    assert not on_sheet(ann, ".invitation")
    gm.form("consequence", "ada", item="bruised").submit({"note": "A limp"})
    assert last_steps(ann) == ["The consequence of Ada's Bruised Condition: A limp."]
    assert [scar["story"] for scar in ann.api.sheet("ada")["scars"] if scar["kind"] == "condition"] == ["A limp"]
    assert len(parsed(gm.get(gm.base)).css(".invitation")) == 1
    gm.api.do("new_session")
    assert not parsed(gm.get(gm.base)).css(".invitation")


def test_the_preview_of_a_fatal_hit_says_so_once(table_with):
    _, ann, _ = table_with(merits={"tracks": [{"name": "Wit", "boxes": 2}]})
    outcome = ann.form("hit", "ada").preview({"level": "high"}).node.css_first(".outcome")
    assert " ".join(texts(outcome.css("summary, .warning"))).count("dead") == 1


def test_the_party_page_has_a_banner_only_for_what_cannot_be_answered_there(table_with):
    gm, ann, _ = table_with(trine={})

    def banners(path):
        return texts(parsed(ann.get(ann.base + path)).css("#needs a"))

    gm.api.do("damage", who="ada", deals={"body": 1})
    gm.api.do("turn", who="ada")
    assert (banners(""), banners("/log")) == ([], ["1 waiting for Ada →", "Ada is up →"])
    gm.api.do("hand", who=["ada", "bram"])
    assert banners("") == ["2 waiting for Ada →"]


def test_a_hero_who_dies_on_their_turn_is_only_asked_to_pass_it(table_with):
    gm, ann, _ = table_with(merits={"tracks": [{"name": "Wit", "boxes": 2}]})
    gm.api.do("turn", who="ada")
    gm.api.do("harm", who="ada", level="high", choices={"ada": {"auto": True}})
    assert texts(on_sheet(ann, "#your-turn"))[0].startswith("Pass the turn")
