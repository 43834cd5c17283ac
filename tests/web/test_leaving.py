import pytest

from tests.web.visitor import notice


@pytest.mark.parametrize(
    ("name", "typed"),
    [("defeat", {"stress": "1"}), ("award", {"xp": "2"}), ("poison", {"poison.name": "Rot", "poison.effect": "Fear"})],
)
def test_a_form_for_a_group_goes_on_with_those_who_are_left(screen, name, typed):
    form = screen.form(name, ["abbot", "ada"]).preview(typed)
    before = screen.api.sheet("ada")
    screen.api.do("delete", who="abbot")
    form = form.preview()
    assert {key: form.values[key] for key in typed} == typed
    assert form.submit().closed
    assert screen.api.sheet("ada") != before
    assert screen.form(name, ["abbot"]).status == 422


def test_a_tap_on_what_has_gone_is_refused_without_its_id(screen, player):
    screen.api.do("remove", who="ada", path="merits.tracks.otter")
    refused = player.tap({"do": "mark", "who": "ada", "merit": "otter", "by": 1})
    assert notice(refused) == "Ada Quill no longer has that merit."
