"""A session's recap."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.web.visitor import Visitor, parsed, words
from webapp.play import recaps
from webapp.web.screens.markdown import as_chat_text


@pytest.fixture
def screen(app, gm):
    return Visitor(app, gm)


def markdown(visitor, session=4):
    return visitor.get(f"{visitor.base}/recap/{session}.md").text


def injure(gm, who, name):
    return gm.do("add", who=who, to="merits.injuries", item={"name": name})["entry"]


@pytest.fixture
def evening(gm):
    """Session 4, between two others."""
    injure(gm, "ada", "Last week")
    gm.do("new_session", title="Low tide")
    gm.do("scene", title="The nave")
    gm.do("damage", who="bram", deals={"mind": 1}, auto=True)
    gm.do("roll_check", who="ada", dice=[6, 6])
    injure(gm, "bram", "Split lip")
    gm.do("edit", who="bram", set={f"scars.{gm.sheet('bram')['scars'][-1]['id']}.story": "A censer\nswung back."})
    gm.do("undo", entry=injure(gm, "cosima", "Never was"))
    gm.do("scene")
    gm.do("scene")
    for foe in ("eel", "abbot"):
        gm.do("damage", who=foe, deals={"body": 99}, auto=True)
    gm.do("scene", title="A quiet walk")
    gm.do("new_session")
    injure(gm, "ada", "Next week")


def test_it_has_what_matters_of_one_session_and_nothing_secret_or_undone(screen, evening):
    assert markdown(screen) == (
        "# The Drowned Abbey, session 4: Low tide\n\n"
        "## Scene 8: The nave\n\n- Brother Bram takes an injury: Split lip.\n\n"
        "## Scene 10\n\n- The Drowned Abbot falls.\n\n"
        "## Scene 11: A quiet walk\n\n"
        "## New scars\n\n**Brother Bram**: Split lip\n> A censer swung back.\n"
    )


def test_the_gms_is_the_same_as_a_players(app, gm, screen, evening):
    seats = (screen, Visitor(app, gm.seat("Ben", "bram")))
    pages = [parsed(each.get(f"{each.base}/recap/4")) for each in seats]
    assert pages[0].css_first("#recap article").html == pages[1].css_first("#recap article").html
    assert {*map(markdown, seats), *(page.css_first("#recap-text").text() for page in pages)} == {markdown(screen)}


def test_a_session_that_was_left_by_a_slip_of_the_hand_is_whole(gm, screen):
    for session, name in ((4, "Slip"), (3, "Rib"), (3, "Toe")):
        injure(gm, "ada", name)
        gm.do("edit", set={"clock.session": session})
    assert re.findall(r"injury: (\w+)", markdown(screen, 3)) == ["Slip", "Toe"]


@pytest.mark.parametrize("session", [0, 4, 10**30])
def test_a_session_that_the_table_has_not_reached_has_none(screen, session):
    assert screen.get(f"{screen.base}/recap/{session}").status_code == 404


@pytest.mark.parametrize("limit", ["MOST_HEADLINES", "MOST_SCENES", "MOST_READ", "MOST_SCARS"])
def test_a_huge_session_is_cut_short_and_says_so(gm, screen, monkeypatch, limit):
    for name in ("Rib", "Toe", "Ear"):
        gm.do("scene")
        injure(gm, "ada", name)
    whole = markdown(screen, 3)
    monkeypatch.setattr(recaps, limit, 2)
    cut = markdown(screen, 3)
    assert (whole.count("Ear"), cut.count("Ear")) == (2, 1)
    assert ("The log has the rest" in whole, "The log has the rest" in cut) == (False, True)


def test_the_gm_is_offered_it_when_the_next_session_begins(gm, screen):
    def offers():
        return [words(link) for link in parsed(screen.get(screen.base)).css("#offer-recap")]

    entry = gm.do("new_session")["entry"]
    assert offers() == ["Recap of session 3"]
    gm.do("undo", entry=entry)
    assert offers() == []


TYPED = [
    *("[a](https://x.example)", "![a](b)", "<b>a</b>", "**a** _b_ `c` ~~d~~ ||e||", "&amp; \\", "# a", "> a", "- a"),
    *("+ a", "1. a", "2) a", "---", "@everyone <@1> a@x.example", "www.x.example", ":skull:", "a\n\n# b"),
]


@pytest.mark.parametrize("typed", TYPED)
def test_typed_words_stay_words(typed):
    written = as_chat_text(typed)
    _, inline, _ = MarkdownIt("commonmark").enable("strikethrough").parse(written)
    assert [(each.type, each.content.replace("\u200b", "")) for each in inline.children] == [
        ("text", " ".join(typed.split()))
    ]
    assert not re.search(r"@\w|:[/\w]|\w\.\w|\|\|", written)


def test_every_typed_word_in_it_is_made_safe(gm, screen):
    gm.do("edit", set={"name": "@a", "clock.titles.session": "@b", "clock.titles.scene": "@c"})
    gm.do("edit", who="ada", set={"name": "@d"})
    injure(gm, "ada", "@e")
    gm.do("edit", who="ada", set={f"scars.{gm.sheet('ada')['scars'][-1]['id']}.story": "@f"})
    assert re.findall("@(.)", markdown(screen, 3)) == ["\u200b"] * 8


def test_a_hidden_foe_enters_the_scene_when_the_gm_shows_it(app, seated_at):
    gm = seated_at({"name": "T", "characters": [{"id": "ogre", "name": "Ogre", "kind": "npc", "trine": {}}]})
    for shown in ("name", "everything"):
        gm.api.do("edit", who="ogre", set={"shown": shown})
    told = parsed(gm.get(f"{gm.base}/recap/1")).css("main li")
    assert [words(each) for each in told] == ["Ogre enters the scene."]
