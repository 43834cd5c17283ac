"""The Log screen, and the log saved from it."""

import time

import pytest

from tests.web.visitor import Visitor, notice, parsed, words


def links(visitor, path):
    return {words(link): link.attributes["href"] for link in parsed(visitor.get(visitor.base + path)).css("#log a")}


@pytest.fixture
def screen(app, gm):
    return Visitor(app, gm)


@pytest.fixture
def player(app, gm):
    return Visitor(app, gm.seat("Pat", "ada"))


def test_older_is_offered_only_if_the_seat_can_read_an_older_entry(gm, screen, player):
    gm.do("mark", who="eel", merit="coils", by=1)
    for _ in range(49):
        gm.do("roll")
    assert "Older" not in links(screen, "/log")
    gm.do("roll")
    assert links(screen, "/log")["Older"].endswith("/log?before=2")
    assert "Older" not in links(player, "/log")


def test_the_filter_has_the_deleted_characters_that_the_seat_knew_of(gm, screen, player):
    for id in ("eel", "bram"):
        gm.do("delete", who=id)
    assert [name for name in links(screen, "/log") if "deleted" in name] == [
        "Brother Bram (deleted)",
        "Crypt eel (deleted)",
    ]
    assert [name for name in links(player, "/log") if "deleted" in name] == ["Brother Bram (deleted)"]
    assert words(parsed(player.get(f"{player.base}/log/bram")).css_first("#about summary")) == "Brother Bram"
    assert "Crypt eel" not in player.get(f"{player.base}/log/eel").text


def test_the_saved_log_follows_the_filter_and_numbers_its_entries(gm, screen):
    for id in ("ada", "bram", "ada"):
        gm.do("award", who=id, xp=1)
    title, _day, entries = screen.get(links(screen, "/log/ada")["Save"]).text.split("\n\n")
    assert title == "# The Drowned Abbey: Ada Quill"
    assert [line.partition(",")[0] for line in entries.splitlines()] == ["- Entry 1", "- Entry 3"]


def test_a_player_cannot_save_a_hidden_foes_log_or_tell_it_from_nobodys(gm, player):
    gm.do("mark", who="eel", merit="coils", by=1)
    hidden, unknown = (player.get(f"{player.base}/log.md?who={id}") for id in ("eel", "elk"))
    assert (hidden.status_code, hidden.text) == (422, unknown.text)
    assert player.get(f"{player.base}/log.md").text == "# The Drowned Abbey\n"


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="The time zone cannot be changed here")
def test_the_saved_log_names_the_hosts_time_zone(gm, screen):
    gm.do("roll")
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", "NST3:30")
            time.tzset()
            assert " (UTC-03:30)\n" in screen.get(f"{screen.base}/log.md").text
    finally:
        time.tzset()


def test_a_tap_on_a_foe_just_hidden_is_refused_without_its_id_and_like_one_on_nobody(gm, player):
    gm.do("edit", who="abbot", set={"shown": "nothing"})
    told = [notice(player.tap({"do": "damage", "who": id, "deals": {"mind": 1}})) for id in ("abbot", "zed")]
    assert told == ["That character has left the scene, or was never in it."] * 2
