"""Nothing that could turn an action back comes after its dice, so nobody can roll again."""

import pytest

from webapp.play import perform
from webapp.play.host import Host

SACRIFICE = {"do": "sacrifice", "who": "cosima", "story": "Her violin"}


@pytest.fixture
def rolled(monkeypatch):
    dice, roll = [], perform._roll
    monkeypatch.setattr(perform, "_roll", lambda sides: dice.append(sides) or roll(sides))
    return dice


def test_a_question_and_a_refusal_roll_nothing_and_a_retry_rolls_no_more(screen, player, rolled):
    assert "Scarbook-Question" in screen.tap(SACRIFICE, seen="another result").headers
    assert "Scarbook-Question" in screen.tap(SACRIFICE, ask="Sure?").headers
    assert (player.tap(SACRIFICE).status_code, rolled) == (403, [])
    assert [screen.tap(SACRIFICE, once="again").status_code for _ in range(2)] == [200, 200]
    assert len(rolled) == 4


@pytest.mark.parametrize(("meanwhile", "status", "dice"), [("award", 200, 4), ("delete", 422, 0)])
def test_a_change_just_before_the_save_costs_no_roll(screen, rolled, monkeypatch, meanwhile, status, dice):
    changing = Host.changing

    def overtaken(host):
        monkeypatch.setattr(Host, "changing", changing)
        screen.api.do(meanwhile, who="cosima", **({"xp": 1} if meanwhile == "award" else {}))
        return changing(host)

    monkeypatch.setattr(Host, "changing", overtaken)
    assert (screen.tap(SACRIFICE).status_code, len(rolled)) == (status, dice)
