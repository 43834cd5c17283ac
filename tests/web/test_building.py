"""Building a character a step at a time."""

import pytest

from tests.web.visitor import words

TYPED = {
    "name": "Fen",
    "concept": "Ferryman",
    "trine.base.STR": "5",
    "trine.weapons.name": "Pole",
    "trine.weapons.deals": "Crushing 4",
    "merits.1.name": "Flat boat",
    "merits.3.name": "Old songs",
    "merits.3.boxes": "3",
    "pulp.abilities.courage": "great",
}


def step(form):
    return words(form.node.css_first("[aria-current=step]"))


@pytest.mark.parametrize(
    ("number", "typed", "total"),
    [
        ("2", {"name": "Fen"}, "27 of 27 points An ordinary human"),
        ("2", TYPED, "29 of 27 points 2 more than an ordinary human"),
        ("2", {"name": "Fen", "trine.base.PRE": "-"}, "24 of 27 points 3 fewer than an ordinary human"),
        (
            "3",
            TYPED,
            "2 build points One buys 3 points of a type such as Slashing, or 1 point of all Body, Mind or Spirit",
        ),
        ("5", TYPED, "8 boxes in 2 merits A merit usually has 5"),
        ("6", TYPED | {"skills.1.name": "Swim", "skills.1.level": "3"}, "3 levels in 1 skill"),
        ("7", TYPED, "3 ranks above Poor Your Courage gives 4 Stress boxes"),
    ],
)
def test_a_step_shows_its_running_total(player, number, typed, total):
    assert words(player.form("new_hero").preview(typed | {"step": number}).node.css_first(".total")) == total


def test_what_was_typed_outlasts_going_back_and_becomes_the_sheet(player):
    form = player.form("new_hero").preview(TYPED | {"step": "6"}).preview({"step": "0"}).preview({"step": "6"})
    form.submit()
    fen = player.api.table()["characters"][-1]
    assert (fen["name"], fen["concept"], fen["trine"]["base"]["STR"]) == ("Fen", "Ferryman", 5)
    assert [(each["name"], each["deals"]) for each in fen["trine"]["weapons"]] == [("Pole", {"crushing": 4})]
    assert [(each["name"], each["boxes"]) for each in fen["merits"]["tracks"]] == [("Flat boat", 5), ("Old songs", 3)]
    assert (fen["trine"]["armor"], fen["pulp"]["stress_boxes"]) == ([], 4)


@pytest.mark.parametrize("send", ["preview", "submit"])
@pytest.mark.parametrize(
    ("field", "wrong", "title"),
    [("name", "", "Name"), ("trine.base.STR", "lots", "Attributes"), ("merits.1.name", "", "Merits")],
)
def test_a_mistake_brings_its_step_back_with_everything_as_typed(player, send, field, wrong, title):
    typed = TYPED | {field: wrong}
    form = getattr(player.form("new_hero"), send)(typed | {"step": "6"})
    assert (step(form), list(form.errors)) == (title, [field])
    assert {name: form.values[name] for name in typed} == typed


def test_a_part_that_is_left_out_has_no_steps(player):
    form = player.form("new_hero").preview({"name": "Fen", "parts": ["pulp"], "step": "2"})
    assert [words(each) for each in form.node.css(".progress li")] == ["Name", "Abilities", "Aspects"]
