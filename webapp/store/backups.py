"""Copies of the SQLite database: by hand, automatic, and brought back."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from webapp.store import sqlite_file
from webapp.store.errors import Unusable
from webapp.store.sqlite_file import FILE_NAME

DAILY, SESSION = "daily", "session"
KEPT = {DAILY: 10, SESSION: 5}
_ROOM_FOR_PLAY = 100 * 2**20
_STAMP = "%Y-%m-%d-%H%M%S"


def folder_in(data: Path) -> Path:
    return data / "backups"


def _new_name(folder: Path, why: str) -> Path:
    """Names sort by age."""
    sqlite_file.prepare_folder(folder)
    now = datetime.now()
    stamps = (now.strftime(_STAMP) + (f".{n}" if n else "") for n in count())
    return next(path for stamp in stamps if not (path := folder / f"{stamp}-{why}.sqlite3").exists())


def listed(data: Path) -> list[Path]:
    """Oldest first, and without the hidden "._" file that a Mac puts beside each on a stick or a share."""
    return sorted(folder_in(data).glob("[!.]*.sqlite3"))


def by_hand(data: Path, named: str | None) -> Path:
    """A name that ends in a slash is a folder, whether or not it is there yet."""
    if sqlite_file.version_of(data / FILE_NAME) is None:
        raise Unusable(f"There is no Scarbook database in {data}.")
    target = Path(named) if named else folder_in(data)
    if not named or named.endswith(("/", os.sep)) or target.is_dir():
        target = _new_name(target, "manual")
    if target.exists():
        raise Unusable(f"{target} already exists. Choose another name.")
    sqlite_file.copy(data / FILE_NAME, target)
    return target


def _of_kind(data: Path, why: str) -> Iterator[Path]:
    return folder_in(data).glob(f"????-??-??-*-{why}.sqlite3")


def times(data: Path, why: str = "*") -> list[datetime]:
    """When each copy of one kind, or of any, was taken. Their names say, in local time."""
    found = []
    with suppress(OSError):
        for path in _of_kind(data, why):
            with suppress(ValueError):
                found.append(datetime.strptime(path.name[: len("2026-03-14-190212")], _STAMP))
    return found


def _check_room(data: Path) -> None:
    """A copy must never take the room that play needs."""
    database = data / FILE_NAME
    size = sum(path.stat().st_size for path in (database, sqlite_file.journal_of(database)) if path.exists())
    if shutil.disk_usage(folder_in(data)).free < size + _ROOM_FOR_PLAY:
        raise Unusable(f"The disk that holds {folder_in(data)} is nearly full.")


def automatic(data: Path, why: str, view: sqlite3.Connection | None = None) -> None:
    """Each kind pushes out only its own older copies, and only once the new one is whole."""
    newest = _new_name(folder_in(data), why)
    sqlite_file.clear_abandoned(folder_in(data))
    _check_room(data)
    sqlite_file.copy(data / FILE_NAME, newest, view)
    # The new one is kept whatever its name, in case the clock has been set back.
    for old in sorted(set(_of_kind(data, why)) - {newest}, reverse=True)[KEPT[why] - 1 :]:
        with suppress(PermissionError):  # Windows cannot delete a file that is open. It goes next time.
            old.unlink(missing_ok=True)


def before_upgrade(data: Path) -> None:
    sqlite_file.copy(data / FILE_NAME, _new_name(folder_in(data), "before-upgrade"))


def _set_aside(database: Path) -> Path:
    """Moved and not copied, since it may be too damaged to read."""
    aside = _new_name(folder_in(database.parent), "before-restore")
    sqlite_file.move(database, aside)
    if sqlite_file.journal_of(database).exists():
        sqlite_file.move(sqlite_file.journal_of(database), sqlite_file.journal_of(aside))
    return aside


def restore(data: Path, backup: Path) -> Path | None:
    """Returns where the database that was there is kept now."""
    database, incoming = data / FILE_NAME, data / "restoring.sqlite3"
    if not backup.exists():
        backup = next((path for path in listed(data) if path.name == str(backup)), backup)
    if not backup.is_file():
        raise Unusable(f"There is no file {backup}.")
    if sqlite_file.version_of(backup) is None:
        raise Unusable(f"{backup} is empty, so there is nothing to restore.")
    sqlite_file.prepare_folder(data)
    if database.exists() and sqlite_file.is_in_use(database):
        raise Unusable(f"Scarbook, or another program, has {database} open. Stop it first.")
    sqlite_file.copy(backup, incoming)
    aside = _set_aside(database) if database.exists() else None
    # A journal that has outlived its database would be played into this one.
    sqlite_file.journal_of(database).unlink(missing_ok=True)
    sqlite_file.move(incoming, database)
    return aside
