"""What the screens say and offer so that nobody is left guessing."""

import pytest

from tests.tables import example
from tests.web.visitor import Visitor, button, parsed, words


def merits_only(*characters):
    return {"name": "Merits", "settings": {"parts": ["merits"]}, "characters": list(characters)}


def bar_after(screen, **action):
    return words(parsed(screen.tap(action, sure="1")).css_first("#latest span"))


@pytest.mark.parametrize(
    ("action", "line"),
    [
        ({"do": "defeat", "who": "cosima", "stress": 1}, "Taken Out."),
        (
            {"do": "damage", "who": ["ada", "bram", "eel"], "deals": {"body": 1}, "auto": True},
            "Brother Bram loses 1 Fitness. Crypt eel loses",
        ),
        (
            {"do": "harm", "who": "bram", "level": "high", "types": ["hacking"], "six": True, "auto": True},
            "Brother Bram is brutalized.",
        ),
        ({"do": "scene"}, "Scene 8 begins afresh."),
    ],
)
def test_the_bar_gives_the_outcome_that_matters_most(seated_at, action, line):
    assert line in bar_after(seated_at(example()), **action)


def test_a_foe_known_by_name_is_hit_only_in_the_parts_that_the_table_plays(app, seated_at):
    troll = {"id": "troll", "name": "Troll", "kind": "npc", "shown": "name", "merits": {}}
    player = Visitor(app, seated_at(merits_only(troll)).api.seat("Player"))
    form = player.form("hit", "troll")
    assert form.node.attributes["data-name"] == "harm"
    assert not form.node.css(".tabs")


@pytest.mark.parametrize(("part", "asked"), [("trine", "stat_block"), ("merits", "boxes"), ("pulp", "foe_rank")])
def test_a_new_foe_is_asked_only_for_what_its_parts_use(seated_at, part, asked):
    form = seated_at({"name": "One game", "settings": {"parts": [part]}}).form("new_foe")
    assert [name for name in ("stat_block", "boxes", "foe_rank") if form.controls(name)] == [asked]


def test_a_new_foe_is_a_rank_and_a_few_boxes(seated_at):
    screen = seated_at({"name": "Pulp", "settings": {"parts": ["pulp"]}})
    screen.form("new_foe").submit({"name": "Baron", "foe_rank": "great", "stress_boxes": "4"})
    assert screen.api.table()["characters"][0]["pulp"]["foe"] == {"rank": "great", "stress_boxes": 4}


def test_a_poison_with_no_harm_and_no_effect_is_taken_for_a_slip(screen):
    back = screen.form("poison", "ada").submit({"poison.name": "Water"})
    assert (back.status, back.errors) == (422, {"": "Pick the harm that this poison does, or describe its effect."})


def test_an_antidote_is_offered_to_its_holder_first(seated_at):
    screen = seated_at(example())
    screen.api.do("poison", who="ada", poison={"name": "Ergot"})
    assert screen.form("antidote", "bram", item="salts").options("case")[0] == "bram eel"


def test_the_gm_sees_from_any_screen_that_something_waits(app, seated_at):
    screen = seated_at(example())
    screen.load(f"{screen.base}/sheet/ada")
    screen.api.seat("Player", "ada").do("damage", who="abbot", deals={"body": 1})
    assert words(parsed(screen.get(f"{screen.base}/news")).css_first(".badge")) == "1 waiting"


def test_harm_with_nowhere_else_to_go_says_why_it_cannot_be_an_injury(seated_at):
    hero = {"id": "ada", "name": "Ada", "merits": {"injured_this_session": True, "tracks": [{"name": "Wit"}]}}
    shown = seated_at(merits_only(hero)).form("harm", "ada").preview({"level": "medium"})
    assert "Ada has already taken an injury this session." in words(shown.node)


def labels(reply, selector):
    return [words(node) for node in parsed(reply).css(selector)]


@pytest.mark.parametrize(
    ("injured", "offered"),
    [(False, ["Injury"]), (True, ["Take it"])],
)
def test_a_waiting_hit_that_would_kill_offers_the_injury_first(app, seated_at, injured, offered):
    merits = {"injured_this_session": injured, "tracks": [{"name": "Wit", "boxes": 2}]}
    gm = seated_at(merits_only({"id": "ada", "name": "Ada", "merits": merits})).api
    player = Visitor(app, gm.seat("Player", "ada"))
    gm.do("harm", who="ada", level="high")
    assert labels(player.get(f"{player.base}/sheet/ada"), ".prompt button.main") == offered


def test_a_hero_out_of_play_has_a_way_on_for_the_player_and_the_gm(app, seated_at):
    screen = seated_at(example())
    player, sheet = Visitor(app, screen.api.seat("Player", "ada")), f"{screen.base}/sheet/ada"
    screen.api.do("edit", who="ada", set={"pulp.state": "dead"})
    assert labels(player.get(sheet), "#out-of-play button") == ["Make a new character"]
    screen.press(button(screen.get(sheet), "Bring them back"))
    assert screen.api.sheet("ada")["pulp"]["state"] == "active"


@pytest.mark.parametrize(
    ("part", "moves"),
    [
        ("trine", ["Heal all damage", "Rest"]),
        ("merits", ["Night", "Clear all marks", "Poison them"]),
        ("pulp", ["Rest", "Award experience"]),
    ],
)
def test_the_menus_of_a_table_that_plays_one_game_leave_out_the_others(seated_at, part, moves):
    screen = seated_at({"name": "One", "settings": {"parts": [part]}, "characters": [{"name": "Ada", part: {}}]})
    menus = " ".join(labels(screen.get(screen.base), "#clock button, #group button"))
    every = ["Heal all damage", "Night", "Clear all marks", "Poison them", "Rest", "Award experience"]
    assert [move for move in every if move in menus] == moves


def test_a_foe_with_an_injury_and_no_marks_does_not_look_unhurt(seated_at):
    merits = {"tracks": [{"name": "Hide"}], "injuries": [{"name": "Limp", "severity": 1}]}
    troll = {"id": "troll", "name": "Troll", "kind": "npc", "shown": "name", "merits": merits}
    assert seated_at(merits_only(troll)).api.seat("Player").sheet("troll")["faring"] == "hurt"


def test_a_roll_names_who_made_it(player):
    assert bar_after(player, do="roll").startswith("Ann rolls ")


@pytest.mark.parametrize(("dice", "line"), [(0, "is back in"), (-4, "stays Taken Out")])
def test_the_bar_says_whether_a_sacrifice_worked(seated_at, dice, line):
    screen = seated_at(example())
    screen.api.do("edit", who="ada", set={"pulp.stress": 4})
    screen.api.do("defeat", who="ada", stress=1, impair="daring")
    assert line in bar_after(screen, do="sacrifice", who="ada", story="Her boat", dice=dice)
