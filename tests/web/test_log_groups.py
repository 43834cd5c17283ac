"""The Log screen's sessions and scenes."""

import re
import shutil

import pytest

from tests.play.test_long_logs import repeat_latest, rows_read
from tests.promises.test_released_campaigns import CAMPAIGNS, FIXTURES
from tests.tables import ApiSeat
from tests.web.visitor import Visitor, parsed, words
from webapp import create_app


def outline(visitor, path="/log"):
    """The headings and the entries' numbers, from the top of the page."""
    nodes = parsed(visitor.get(visitor.base + path)).css_first("#log").traverse()
    shown = (node for node in nodes if node.tag in ("h2", "h3", "article"))
    return [int(node.id.removeprefix("entry-")) if node.tag == "article" else words(node) for node in shown]


@pytest.fixture
def screen(app, gm):
    return Visitor(app, gm)


def test_entries_stand_under_their_session_and_scene_with_the_last_title_of_each(gm, screen):
    gm.do("roll")
    gm.do("scene", title="The knave")
    gm.do("edit", set={"clock.titles.scene": "The nave"})
    gm.do("new_session", title="Low tide")
    gm.do("end_chapter", title="Bells")
    assert outline(screen) == [
        *("Session 4 · Chapter 3: Bells Low tide", "Scene 9", 5, "Scene 8 The nave", 4),
        *("Session 3", "Scene 8 The nave", 3, 2, "Scene 7", 1),
    ]


def test_an_older_page_and_a_filtered_one_have_the_headings_of_moves_that_they_do_not_show(app, gm):
    gm.do("add_character", character={"id": "lamp", "name": "Lamp"})
    for title in ("The nave", "The crypt"):
        gm.do("scene", title=title)
        gm.do("edit", who="lamp", set={"notes": title})
    gm.do("new_session")
    player = Visitor(app, gm.seat("Ann", "ada"))
    assert outline(player, "/log?before=3") == ["Session 3", "Scene 8 The nave", 2, "Scene 7", 1]
    assert outline(player, "/log/lamp") == ["Session 3", "Scene 9 The crypt", 5, "Scene 8 The nave", 3, "Scene 7", 1]


def test_what_followed_an_undone_move_belongs_to_the_scene_before_until_it_is_redone(gm, screen):
    gm.do("scene", title="The nave")
    gm.do("roll")
    gm.do("undo", entry=1)
    assert outline(screen) == ["Session 3", "Scene 7", 3, 2, 1]
    gm.do("undo", entry=3)
    assert outline(screen) == ["Session 3", "Scene 8 The nave", 4, 3, 2, 1]


def test_setting_the_clock_by_hand_in_steps_makes_one_heading(gm, screen):
    gm.do("roll")
    for scene in (8, 9, 10):
        gm.do("edit", set={"clock.scene": scene})
    assert outline(screen) == ["Session 3", "Scene 10", 4, 3, 2, "Scene 7", 1]


def test_a_page_and_a_recap_do_not_read_the_rest_of_a_long_scene(app, gm, screen):
    gm.do("scene", title="The nave")
    gm.do("roll")
    repeat_latest(app, gm, 600)
    gm.do("scene")
    for path in ("/log?before=3", "/recap/3"):
        with rows_read(app) as rows:
            assert "The nave" in screen.get(screen.base + path).text
        assert 0 < len(rows) < 80


def test_the_first_releases_moves_head_their_own_scenes(tmp_path):
    shutil.copyfile(FIXTURES / "scarbook.sqlite3", tmp_path / "scarbook.sqlite3")
    app, checked = create_app(tmp_path), 0
    for known in CAMPAIGNS:
        screen = Visitor(
            app, ApiSeat(app.test_client(), known["id"], known["keys"]["gm"], f"/seat/{known['keys']['gm']}")
        )
        for node in parsed(screen.get(f"{screen.base}/log")).css_first("#log").traverse():
            if node.tag == "h3":
                heading = words(node)
            elif node.tag == "article" and "undone" not in node.attributes["class"]:
                begun = re.match(r"Scene \d+(?= begins| carries)", words(node.css_first(".words")))
                assert not begun or begun[0] == heading
                checked += bool(begun)
    assert checked
