"""Data folders and backups wherever people keep them. Windows' paths are written out, since none can be opened here."""

import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from webapp.store import sqlite_file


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
