"""The forms that change a waiting hit and roll in secret, and the alert for whoever is up."""

import pytest

from tests.tables import ApiSeat
from tests.web.cases import busy_table
from tests.web.visitor import Visitor, parsed


def table_with(app, *waiting):
    table = busy_table()
    table["characters"][0]["waiting"] = list(waiting)
    return Visitor(app, ApiSeat.at_new_table(app.test_client(), table))


@pytest.mark.parametrize(
    ("part", "hit", "typed", "changed"),
    [
        ("trine", {"do": "damage", "deals": {"cold": 2, "mind": 1}}, {"deals.cold": "3"},
         {"deals": {"cold": 3, "mind": 1}}),
        ("merits", {"do": "harm", "level": "high", "types": ["flame"], "six": True}, {"level": "medium"},
         {"level": "medium"}),
        ("pulp", {"do": "defeat", "margin": "superb", "stress": 2}, {"story": "A rope"}, {"story": "A rope"}),
    ],
)  # fmt: skip
def test_a_waiting_hit_opens_filled_in_and_is_replaced_in_one_entry(app, part, hit, typed, changed):
    hit |= {"attacker": "abbot", "weapon": "Crozier"}
    gm = table_with(app, hit | {"id": "blow"})
    assert gm.form("hit", "ada", part=part, replaces="blow").preview(typed).submit().status == 200
    (now,) = gm.api.sheet("ada")["waiting"]
    assert (now | hit | changed, gm.api.table()["revision"]) == (now, 1)


def test_the_dice_form_can_roll_in_secret(app):
    gm = table_with(app)
    gm.form("dice").submit({"secret": True})
    assert "secretly rolls" in gm.api.get("/log").json["entries"][0]["steps"][0]


def test_whoever_is_up_is_needed_and_the_gm_is_for_a_foe(app):
    gm = table_with(app)
    ann = Visitor(app, gm.api.seat("Ann", "ada"))

    def told(id):
        gm.api.do("turn", who=id)
        return [" is up" in parsed(each.load(f"{each.base}/log")).css_first("#needs").text() for each in (gm, ann)]

    assert [told(id) for id in ("ada", "abbot")] == [[False, True], [True, False]]
