"""The backups that nobody asks for."""

import os
import shutil
import threading
from dataclasses import replace
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from tests.server.clients import award, cookie, eventually, experience, new_table
from tests.web.visitor import parsed, words
from webapp import create_app
from webapp.store import backups, safekeeping, sqlite_file


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def gm(data):
    return new_table(create_app(data).test_client(use_cookies=False))


def finish(gm):
    gm.client.application.extensions["scarbook.host"].database.safekeeping.finish()


def play(gm, do=None):
    assert (gm.attempt(do) if do else award(gm)).status_code == 200
    finish(gm)


def kinds(data):
    return sorted(path.stem.rpartition("-")[2] for path in backups.listed(data))


def restored(gm, copy, data):
    backups.restore(data, copy)
    return replace(gm, client=create_app(data).test_client())


def line(gm, headers=(), **more):
    page = gm.client.get(f"/t/{gm.table_id}/table", headers=cookie(gm) | dict(headers), **more)
    return words(parsed(page).css_first("#backups"))


def test_the_days_first_change_takes_one_copy_even_across_a_restart(gm, data):
    gm.table()
    assert backups.listed(data) == []
    play(gm)
    play(gm)
    play(replace(gm, client=create_app(data).test_client()))
    assert kinds(data) == ["daily"]


def test_a_server_left_running_takes_another_copy_the_next_day(gm, data, monkeypatch):
    play(gm)
    monkeypatch.setattr(safekeeping, "date", SimpleNamespace(today=lambda: date.today() + timedelta(days=1)))
    play(gm)
    play(gm)
    assert kinds(data) == ["daily", "daily"]


def test_play_does_not_wait_for_the_copy_which_is_of_the_moment_before(gm, data, tmp_path, monkeypatch):
    fill, go_on = sqlite_file._fill, threading.Event()
    monkeypatch.setattr(sqlite_file, "_fill", lambda *given: go_on.wait(10) and fill(*given))
    assert [award(gm).status_code, award(gm).status_code] == [200, 200]
    assert backups.listed(data) == []
    go_on.set()
    finish(gm)
    (copy,) = backups.listed(data)
    assert experience(restored(gm, copy, tmp_path / "other")) == [0, 0]


def test_a_new_session_on_the_real_server_takes_a_copy_that_restores(start, tmp_path):
    gm = new_table(server := start())
    award(gm)
    eventually(lambda: kinds(server.data) == ["daily"])
    gm.do("new_session")
    # If the first copy was still being put away, the second begins with the next change.
    eventually(lambda: gm.do("roll") and kinds(server.data) == ["daily", "session"])
    copy = next(path for path in backups.listed(server.data) if "session" in path.name)
    assert experience(restored(gm, copy, tmp_path / "other")) == [1, 1]


def test_tapping_new_session_takes_one_copy_and_owes_the_next_until_the_pause_is_over(gm, data):
    play(gm)
    for _ in range(8):
        play(gm, "new_session")
    assert kinds(data) == ["daily", "session"]
    gm.client.application.extensions["scarbook.host"].database.safekeeping._session_after = 0
    play(gm)
    play(gm)
    assert kinds(data) == ["daily", "session", "session"]


def test_each_kind_pushes_out_only_its_own(gm, data):
    (data / "backups").mkdir()
    daily, session = ([f"2020-01-{n}-190000-{why}.sqlite3" for n in range(10, 22)] for why in ("daily", "session"))
    others = [f"2019-01-01-190000-{why}.sqlite3" for why in ("before-restore", "before-upgrade", "manual")]
    for name in daily + session + others:
        (data / "backups" / name).touch()
    play(gm)
    play(gm, "new_session")
    old = {path.name for path in backups.listed(data) if not path.name.startswith(str(date.today()))}
    assert old == {*others, *daily[-9:], *session[-4:]}


def test_a_copy_that_a_crash_cut_short_is_cleared_away_but_not_one_under_way(gm, data):
    old, new = (data / "backups" / f".copying-{name}" for name in ("old", "new"))
    old.mkdir(parents=True)
    new.mkdir()
    os.utime(old, (0, 0))
    play(gm)
    assert (old.exists(), new.exists()) == (False, True)


def test_play_goes_on_when_the_copy_cannot_be_made_and_the_table_screen_says_so(gm, data, caplog):
    (data / "backups").write_text("In the way")
    play(gm)
    assert "Today's backup failed" in caplog.text
    assert "The last try failed" in line(gm) and "it is a file" in line(gm)
    remote = line(gm, environ_base={"REMOTE_ADDR": "192.168.1.9"})
    assert "The last try failed" in remote and str(data) not in remote


def test_no_copy_takes_the_last_of_the_disk(gm, data, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50 * 2**20))
    play(gm)
    assert backups.listed(data) == []
    assert "nearly full" in line(gm)


def test_only_the_servers_owner_is_told_the_folder(gm, data):
    assert "There is none yet" in line(gm)
    play(gm)
    assert str(data / "backups") in line(gm) and "The last is from" in line(gm)
    for sign in ({"X-Forwarded-For": "203.0.113.9"}, {"Host": "scarbook.example"}):
        assert str(data) not in line(gm, sign)
