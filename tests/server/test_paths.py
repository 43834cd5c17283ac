"""Data folders and backups wherever people keep them. Windows' paths are written out, since none can be opened here."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from webapp import create_app
from webapp.store import backups, sqlite_file


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"C:\Users\Zoë\My games\a.sqlite3"), "file:///C:/Users/Zo%C3%AB/My%20games/a.sqlite3"),
        (PureWindowsPath(r"\\nas\games\a.sqlite3"), "file:////nas/games/a.sqlite3"),
        (PureWindowsPath(r"\\nas\c$\#1\a.sqlite3"), "file:////nas/c%24/%231/a.sqlite3"),
        (PureWindowsPath(r"\\?\UNC\nas\games\a.sqlite3"), "file:////nas/games/a.sqlite3"),
        (PureWindowsPath(r"\\?\D:\games\a.sqlite3"), "file:///D:/games/a.sqlite3"),
        (PurePosixPath("/Volumes/NO NAME/100%?.sqlite3"), "file:///Volumes/NO%20NAME/100%25%3F.sqlite3"),
    ],
)
def test_a_path_on_a_drive_or_a_share_becomes_a_uri_with_no_server_in_it(path, uri):
    assert sqlite_file.uri(path, "ro") == f"{uri}?mode=ro"


def test_sqlite_opens_the_uri_of_a_share(tmp_path):
    """Where the root is "/", a share's path is also the path of a real file."""
    if tmp_path.drive:
        pytest.skip("This system has drives, so a share's path names no local file.")
    file = tmp_path / "Zoë's #1 100%.sqlite3"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TABLE kept (it)")
    on_a_share = PureWindowsPath(f"/{file}")
    assert on_a_share.drive.startswith("\\\\")
    with closing(sqlite3.connect(sqlite_file.uri(on_a_share, "ro"), uri=True)) as connection:
        assert connection.execute("SELECT name FROM sqlite_master").fetchall() == [("kept",)]


@pytest.fixture
def data(tmp_path):
    create_app(tmp_path / "data").extensions["scarbook.host"].close()
    return tmp_path / "data"


@pytest.mark.skipif(os.name == "nt", reason="It stands in for a share with one of SQLite's Unix file systems.")
def test_a_backup_goes_to_a_share_that_has_no_shared_memory_and_comes_back(data, tmp_path, monkeypatch):
    connect, share = sqlite3.connect, tmp_path / "mounted"

    def connect_on_the_share(name, **options):
        if share.name not in str(name):
            return connect(name, **options)
        uri = name if options.pop("uri", False) else sqlite_file.uri(name, "rwc")
        return connect(f"{uri}&vfs=unix-none", uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", connect_on_the_share)
    backups.restore(tmp_path / "elsewhere", backups.by_hand(data, f"{share}/"))
    assert sqlite_file.version_of(tmp_path / "elsewhere" / sqlite_file.FILE_NAME)


def test_a_backup_and_a_restore_wait_for_a_virus_scanner_to_let_go(data, monkeypatch):
    replace, scanned = Path.replace, set()

    def replace_unless_open(source, target):
        if source not in scanned:
            scanned.add(source)
            raise PermissionError(13, "The process cannot access the file")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_unless_open)
    copy = backups.by_hand(data, None)
    assert {copy, backups.restore(data, copy)} == set(backups.listed(data))


def test_an_old_backup_that_is_open_elsewhere_does_not_fail_the_new_one(data, monkeypatch):
    def refuse(path, missing_ok):
        raise PermissionError(13, "The process cannot access the file")

    (data / "backups").mkdir()
    for day in range(10, 20):
        (data / "backups" / f"2020-01-{day}-120000-daily.sqlite3").touch()
    monkeypatch.setattr(Path, "unlink", refuse)
    backups.automatic(data, backups.DAILY)
    assert len(backups.listed(data)) == 11


def test_the_hidden_file_that_a_mac_puts_beside_a_backup_is_not_listed(data):
    copy = backups.by_hand(data, None)
    copy.with_name(f"._{copy.name}").touch()
    assert backups.listed(data) == [copy]
