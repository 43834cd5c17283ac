"""Nothing that could turn an action back comes after its dice, so nobody can roll again."""

import pytest

from tests.playing import merits, npc, pc
from tests.tables import ApiSeat
from webapp.play import perform
from webapp.play.host import Host
from webapp.store import sizes, tables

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

    def overtaken(host, *given):
        monkeypatch.setattr(Host, "changing", changing)
        screen.api.do(meanwhile, who="cosima", **({"xp": 1} if meanwhile == "award" else {}))
        return changing(host, *given)

    monkeypatch.setattr(Host, "changing", overtaken)
    assert (screen.tap(SACRIFICE).status_code, len(rolled)) == (status, dice)


def statuses_by_die(app, monkeypatch, foe, prepare=lambda gm: None):
    """Of a check against that foe, when every die is a 1 and when every die is a 6."""
    found = []
    for face in (1, 6):
        file = {"name": "Abbey", "characters": [npc("ada", merits=merits()), pc("bo", merits=foe)]}
        gm = ApiSeat.at_new_table(app.test_client(), file)
        prepare(gm)
        monkeypatch.setattr(perform, "_roll", lambda _sides, face=face: face)
        found.append(gm.attempt("roll_check", who="ada", against="bo", types=["cold"]).status_code)
    return found


def test_a_six_is_not_refused_for_one_side_effect_too_many(app, monkeypatch):
    full = {"tracks": [{"name": "Hide"}], "effects": [f"curse {n}" for n in range(50)], "injured_this_session": True}
    assert statuses_by_die(app, monkeypatch, full) == [200, 200]


@pytest.mark.parametrize(("room", "status"), [(10, 422), (sizes.DICE_BYTES + 100, 200)])
def test_a_nearly_full_table_takes_every_result_or_none(app, host, monkeypatch, room, status):
    def fill(gm):
        with host.database.reading() as connection:
            size = sum(tables.load(connection, host.book, gm.table_id).sizes.values())
        for name, limit in (("MAX_TABLE_BYTES", 0), ("CEILING_BYTES", size + room)):
            monkeypatch.setattr(sizes, name, limit)
        monkeypatch.setattr(tables, "PLAY_BYTES", 10)

    assert statuses_by_die(app, monkeypatch, merits(), fill) == [status, status]
