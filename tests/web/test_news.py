"""Headlines, and who gets them on which screen."""

import pytest

from tests.tables import ApiSeat
from tests.web.visitor import Visitor, parsed, words

WIT = {"tracks": [{"id": "wit", "name": "Wit", "boxes": 3}]}
EEL = {"id": "eel", "name": "Eel", "kind": "npc", "shown": "name", "merits": WIT, "trine": {}}
HEROES = [
    {"id": "ada", "name": "Ada", "merits": WIT, "trine": {}, "pulp": {"abilities": {"courage": "fair"}}},
    {"id": "bo", "name": "Bo", "pulp": {}},
]
KILL = {"do": "harm", "who": "eel", "boxes": 3}


@pytest.fixture
def gm(app):
    return ApiSeat.at_new_table(app.test_client(), {"name": "Abbey", "characters": [*HEROES, EEL]})


@pytest.fixture
def pat(app, gm):
    return Visitor(app, gm.seat("Pat", "bo"))


def told(visitor, gm, action, screen="/sheet/bo"):
    visitor.load(visitor.base + screen)
    gm.do(**action)
    return [words(line) for line in parsed(visitor.get(f"{visitor.base}/news")).css("#told .words > span")]


def logged(visitor):
    page = parsed(visitor.get(f"{visitor.base}/log"))
    return [
        words(entry.css_first(".words, .run > details > summary > span")) for entry in page.css(".session > .entry")
    ]


@pytest.mark.parametrize(
    ("action", "headline"),
    [
        ({"do": "harm", "level": "high", "injury": "Bad knee"}, "Ada takes an injury: Bad knee."),
        ({"do": "harm", "boxes": 1, "types": ["cold"], "six": True, "auto": True}, "Ada is frozen."),
        ({"do": "harm", "boxes": 1, "types": ["bludgeoning"], "six": True, "auto": True}, "Ada is knocked back."),
        ({"do": "mark", "merit": "wit", "by": 3}, "Ada dies."),
        ({"do": "damage", "deals": {"mind": 9}}, "Ada is Incapacitated."),
        ({"do": "defeat", "stress": 3}, "Ada is Taken Out."),
        ({"do": "edit", "set": {"pulp.conditions.bloodied": {}}}, "Ada takes a Condition: Bloodied."),
        ({"do": "concede"}, "Ada concedes."),
        ({"do": "manifest"}, "Ada manifests."),
    ],
)
def test_what_matters_is_news_on_another_characters_sheet(gm, pat, action, headline):
    assert told(pat, gm, action | {"who": "ada"})[0] == headline


@pytest.mark.parametrize("screen", ["", "/log", "/rules", "/sheet/ada"])
def test_a_foe_shown_by_name_falls_on_every_screen_and_nothing_more_is_told(gm, pat, screen):
    assert told(pat, gm, KILL, screen) == ["Eel falls."]
    assert logged(pat) == ["Eel falls."]
    assert pat.api.get("/log").json["entries"] == []
    assert told(pat, gm, {"do": "undo", "entry": 1}, screen) == ["Undone: Eel falls."]


def test_an_ordinary_hit_is_one_plain_line_and_no_news(app, gm, pat):
    assert told(pat, gm, {"do": "harm", "who": "ada", "boxes": 2, "auto": True}) == []
    assert logged(Visitor(app, gm)) == ["Ada marks 2 boxes of Wit."]


def test_players_hear_only_of_a_fall_that_changes_their_word_for_a_foe(gm, pat):
    assert told(pat, gm, {"do": "damage", "who": "eel", "deals": {"body": 9}}) == ["Eel falls."]
    assert told(pat, gm, KILL) == []
    assert told(pat, gm, {"do": "clear_marks", "who": "eel"}) == []
    assert told(pat, gm, {"do": "heal_all", "who": "eel"}) == ["Eel is back in the fight."]


def test_a_fall_while_hidden_stays_secret_once_the_name_is_shown(gm, pat):
    gm.do("edit", who="eel", set={"shown": "nothing"})
    assert told(pat, gm, KILL) == []
    gm.do("edit", who="eel", set={"shown": "name"})
    assert logged(pat) == ["Eel enters the scene."]


def test_a_run_of_hand_edits_is_one_line_whose_undo_takes_the_latest(app, gm):
    gm.do("new_session")
    gm.do("mark", who="ada", merit="wit", by=1)
    for notes in ("A", "Ab"):
        gm.do("edit", who="bo", set={"notes": notes})
    screen = Visitor(app, gm)
    assert logged(screen) == ["3 changes by hand, to Bo and Ada", "Session 2 begins."]
    screen.press(parsed(screen.get(screen.base)).css_first("#recent .run > button"))
    assert gm.sheet("bo")["notes"] == "A"


def test_a_hidden_tab_learns_what_waits_for_its_own_seat(gm, pat):
    gm.seat("Ann", "ada").do("defeat", who="bo", stress=1)
    gm.do("harm", who="ada", level="high")
    assert pat.get(f"{pat.base}/needs").json == {
        "title": "(1) You’re needed · Bo · Scarbook",
        "needs": [f"bo/{gm.sheet('bo')['waiting'][0]['id']}"],
        "revision": 2,
    }


def test_the_gm_is_not_called_away_from_the_sheet_that_shows_all_that_waits(app, gm):
    gm.seat("Pat", "bo").do("harm", who="ada", level="high")
    screen = Visitor(app, gm)
    banners = {id: words(parsed(screen.load(f"{screen.base}/sheet/{id}")).css_first("#needs")) for id in ("ada", "bo")}
    assert (banners["ada"], "1 waiting for you" in banners["bo"]) == ("", True)


def test_a_game_that_goes_or_comes_is_told_by_its_title(gm, pat):
    lines = ["The table no longer plays the No-Dice RPG.", "The table now plays the No-Dice RPG."]
    assert told(pat, gm, {"do": "remove", "path": "settings.parts.trine"}) == lines[:1]
    assert told(pat, gm, {"do": "add", "to": "settings.parts", "item": "trine"}) == lines[1:]
    assert logged(pat)[:2] == lines[::-1]
    assert [entry["steps"] for entry in gm.get("/log").json["entries"][:2]] == [lines[1:], lines[:1]]


@pytest.mark.parametrize(
    ("action", "line"),
    [
        ({"do": "add_character", "count": 2}, "Rat and Rat 2 join the table."),
        ({"do": "add_foe", "count": 6}, "Rat, Rat 2, Rat 3 and 3 more join the table."),
        ({"do": "add_foe", "count": 2, "encounter": "Cellar"}, "Rat and Rat 2 wait on the bench."),
        ({"do": "copy", "who": "eel", "count": 2}, "Eel 2 and Eel 3 join the table."),
    ],
)
def test_foes_added_together_are_one_line_that_players_do_not_get(app, gm, pat, action, line):
    before = logged(pat)
    gm.do(**action, **{} if "who" in action else {"character": {"name": "Rat", "kind": "npc"}})
    assert (logged(Visitor(app, gm))[0], logged(pat)) == (line, before)


def test_an_aspect_marked_by_hand_is_spent_or_back(gm, pat):
    gm.do("add", who="bo", to="pulp.aspects", item={"id": "calm", "name": "Calm"})
    for used, state in ((True, "spent"), (False, "back")):
        mark = {"do": "edit", "who": "bo", "set": {"pulp.aspects.calm.used": used}}
        assert told(pat, gm, mark) == [f"Bo, by hand: the Aspect “Calm” is {state}."]
    both = {"pulp.aspects.calm.used": True, "pulp.aspects.calm.name": "Cool"}
    assert "Calm → Cool" in told(pat, gm, {"do": "edit", "who": "bo", "set": both})[0]


def test_a_rolled_defeat_gives_its_margin_once(gm, pat):
    roll = {"do": "roll_ability", "who": "bo", "ability": "daring", "dangerous": True, "dice": -2}
    assert told(pat, gm, roll) == ["Bo's Daring is a Superb defeat.", "2 Stress waits for Bo."]
