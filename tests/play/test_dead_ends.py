"""Every card on a sheet has a way on."""

from random import Random

import pytest

from tests.play.test_random_play import Evening
from tests.web.visitor import Visitor, button, parsed, words


def sheet(visitor, id):
    return visitor.get(f"{visitor.base}/sheet/{id}")


def test_conceding_drops_the_defeat_that_waited_and_leaves_a_hit(gm):
    ben = gm.seat("Ben", "bram")
    ben.do("defeat", who="ada", stress=2)
    ben.do("damage", who="ada", deals={"mind": 1})
    steps = gm.seat("Pat", "ada").do("concede", who="ada")["steps"]
    assert steps[-1] == "With Ada Quill out of the scene, a defeat that costs 2 Stress no longer waits."
    assert [waiting["do"] for waiting in gm.sheet("ada")["waiting"]] == ["damage"]


def test_a_player_may_dismiss_a_defeat_only_once_their_own_hero_is_out_of_the_scene(app, gm):
    pat, cy = gm.seat("Pat", "ada"), gm.seat("Cy", "cosima")
    gm.seat("Ben", "bram").do("defeat", who="ada", stress=1)
    dismissal = {"who": "ada", "waiting": gm.sheet("ada")["waiting"][0]["id"]}
    assert pat.attempt("dismiss", **dismissal).status_code == 403
    gm.do("edit", who="ada", set={"pulp.state": "taken_out"})
    assert cy.attempt("dismiss", **dismissal).status_code == 403
    phone = Visitor(app, pat)
    phone.press(button(sheet(phone, "ada"), "Dismiss"))
    assert gm.sheet("ada")["waiting"] == []


def test_a_sent_defeat_says_nothing_of_armor(gm):
    assert gm.seat("Ben", "bram").do("defeat", who="ada", stress=1)["steps"][1:] == [
        "It is worked out from Ada Quill's sheet as it is when answered."
    ]


def test_someone_ruled_dead_with_no_merit_to_restore_can_be_brought_back(app, gm):
    gm.do("edit", who="ada", set={"merits.state": "dead"})
    screen = Visitor(app, gm)
    assert "restore" not in words(parsed(sheet(screen, "ada")).css_first("#out-of-play"))
    screen.press(button(sheet(screen, "ada"), "Bring them back"))
    assert gm.sheet("ada")["merits"]["state"] == "active"


@pytest.mark.parametrize("path", ["pulp.conditions.bruised", "pulp.conditions", "pulp"])
def test_the_gm_is_told_when_a_player_sheds_an_impairment_by_hand(app, gm, path):
    gm.do("edit", who="bram", set={"pulp.xp": 0})
    gm.seat("Ben", "bram").do("remove", who="bram", path=path)
    screen = Visitor(app, gm)
    assert "Brother Bram sheds the Impairment of Drudgery by hand." in words(parsed(screen.get(screen.base)).body)


def next_button(page):
    """The first button on a card that makes a move without a form, or the one that a card sends the GM to."""
    for card in page.css(".prompt:not(#taken-out)"):
        found = card.css_first("button[data-do]") or (card.css_first('a[href="#merits"]') and restoring(page))
        assert found, f"A card has no way on: {words(card)}"
        return found
    return None


def restoring(page):
    return page.css_first('button[aria-label^="Restore"]')


@pytest.mark.parametrize("seed", range(4))
def test_after_random_play_the_cards_own_buttons_settle_everything_and_bring_everyone_back(app, seed):
    evening = Evening(app, Random(seed))
    for seat, action in evening.turns():
        seat.post("/actions", action)
    screen = Visitor(app, evening.gm)
    for who in evening.gm.table()["characters"]:
        for _ in range(60):
            if not (found := next_button(parsed(sheet(screen, who["id"])))):
                break
            found.attrs["data-sure"] = "1"
            reply = screen.press(found)
            assert reply.status_code == 200, reply.text
        assert not found, words(found.parent.parent)
    assert not any(who["waiting"] for who in evening.gm.table()["characters"])
    evening.gm.do("scene")
