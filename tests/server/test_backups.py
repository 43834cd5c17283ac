import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from tests.server.clients import award, eventually, experience, new_table, refusal, tool
from webapp import create_app
from webapp.store import backups, migrations, schema, sqlite_file
from webapp.store.errors import Unusable


def close(gm):
    gm.client.application.extensions["scarbook.host"].close()


def reopened(gm, data):
    return replace(gm, client=create_app(data).test_client())


def in_copy(gm, copy, data):
    backups.restore(data, copy)
    return reopened(gm, data)


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def gm(data):
    return new_table(create_app(data).test_client())


def test_a_backup_taken_in_mid_play_is_consistent_and_restores_on_another_machine(server, tmp_path):
    gm, enough = new_table(server), threading.Event()

    def play():
        while not enough.is_set():
            assert award(gm).status_code == 200

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        eventually(lambda: gm.table()["revision"])
        taken = tool("backup", tmp_path / "copy.db", "--data", gm.client.data)
        enough.set()
        playing.result()
    assert taken.stdout == f"{tmp_path / 'copy.db'}\n"
    assert tool("restore", tmp_path / "copy.db", "--data", tmp_path / "new").returncode == 0
    moved = reopened(gm, tmp_path / "new")
    revision = moved.table()["revision"]
    assert revision >= 1
    assert experience(moved) == [revision, revision]
    assert moved.get("/log").json["entries"][0]["entry"] == revision


def test_restoring_keeps_what_was_there_so_that_it_can_be_taken_back(gm, data):
    award(gm)
    copy = backups.by_hand(data, None)
    award(gm)
    close(gm)
    aside = backups.restore(data, copy)
    gm = reopened(gm, data)
    assert experience(gm) == [1, 1]
    close(gm)
    assert experience(in_copy(gm, Path(aside.name), data)) == [2, 2]


def test_restoring_after_a_crash_keeps_what_was_only_in_the_journal(start, tmp_path):
    server = start()
    gm = new_table(server)
    copy = backups.by_hand(server.data, None)
    award(gm)
    server.kill()
    aside = backups.restore(server.data, copy)
    assert experience(reopened(gm, server.data)) == [0, 0]
    assert experience(in_copy(gm, aside, tmp_path / "other")) == [1, 1]


def test_restoring_mends_a_damaged_database_and_keeps_its_remains(gm, data):
    copy = backups.by_hand(data, None)
    close(gm)
    (data / "scarbook.sqlite3").write_bytes(b"scrambled" * 1000)
    assert backups.restore(data, copy).read_bytes() == b"scrambled" * 1000
    assert experience(reopened(gm, data)) == [0, 0]


def test_restoring_under_a_running_server_is_refused(start):
    gm = new_table(start())
    copy = backups.by_hand(gm.client.data, None)
    award(gm)
    assert "Stop it first" in refusal(tool("restore", copy, "--data", gm.client.data))
    assert experience(gm) == [1, 1]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: whole[: len(whole) // 2], "is damaged"),
        (lambda whole: b'{"name": "An export, not a backup"}', "is not a Scarbook database"),
        (lambda whole: b"", "is empty"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(gm, data, spoil, cause):
    copy = backups.by_hand(data, None)
    copy.write_bytes(spoil(copy.read_bytes()))
    award(gm)
    close(gm)
    with pytest.raises(Unusable, match=cause):
        backups.restore(data, copy)
    assert experience(reopened(gm, data)) == [1, 1]


def test_a_backup_never_overwrites_a_file(gm, data, tmp_path):
    (tmp_path / "notes").write_text("Mine")
    with pytest.raises(Unusable, match="already exists"):
        backups.by_hand(data, str(tmp_path / "notes"))
    assert (tmp_path / "notes").read_text() == "Mine"
    assert backups.by_hand(data, str(tmp_path)) != backups.by_hand(data, str(tmp_path))


def test_a_name_that_ends_in_a_slash_is_a_folder_even_if_it_is_new(gm, data, tmp_path):
    copy = Path(tool("backup", f"{tmp_path}/stick/", "--data", data).stdout.strip())
    assert (copy.parent, copy.is_file()) == (tmp_path / "stick", True)


def test_restore_with_no_file_lists_the_backups(gm, data):
    copy = backups.by_hand(data, None)
    assert tool("restore", "--data", data).stdout.splitlines()[0] == str(copy)


def test_on_postgresql_the_command_points_to_pg_dump():
    assert "pg_dump" in refusal(tool("backup", "--database", "postgresql://127.0.0.1/scarbook"))


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Gives Scarbook one more migration, made of these statements."""

    def upgrade(*statements):
        folder = shutil.copytree(migrations.__path__[0], tmp_path / "migrations")
        head = sqlite_file.version_of(tmp_path / "data" / "scarbook.sqlite3")
        body = "; ".join(f"op.execute({statement!r})" for statement in statements)
        script = f"from alembic import op\nrevision, down_revision = 'next', {head!r}\ndef upgrade(): {body}\n"
        (folder / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(schema, "MIGRATIONS", str(folder))
        return head

    return upgrade


def test_a_copy_is_taken_before_a_migration(gm, data, upgrade):
    close(gm)
    old = upgrade("CREATE TABLE maps (id TEXT)")
    assert experience(reopened(gm, data)) == [0, 0]
    (copy,) = backups.listed(data)
    assert copy.name.endswith("-before-upgrade.sqlite3")
    assert (sqlite_file.version_of(copy), sqlite_file.version_of(data / "scarbook.sqlite3")) == (old, "next")


def test_a_migration_that_fails_half_way_changes_nothing(gm, data, upgrade, monkeypatch):
    close(gm)
    upgrade("DROP TABLE characters", "SELECT * FROM nowhere")
    with pytest.raises(Exception, match="no such table: nowhere"):
        create_app(data)
    monkeypatch.undo()
    assert experience(reopened(gm, data)) == [0, 0]
