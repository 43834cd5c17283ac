"""Copies of the SQLite database: by hand, automatic, and brought back."""

import os
from contextlib import suppress
from datetime import date, datetime
from itertools import count
from pathlib import Path

from webapp.store import sqlite_file
from webapp.store.errors import Unusable
from webapp.store.sqlite_file import FILE_NAME

KEPT = 10
_DAILY, _BEFORE_UPGRADE = "daily", "before-upgrade"


def _folder(data: Path) -> Path:
    return data / "backups"


def _new_name(folder: Path, why: str) -> Path:
    """Names sort by age."""
    sqlite_file.prepare_folder(folder)
    now = datetime.now()
    stamps = (f"{now:%Y-%m-%d-%H%M%S}" + (f".{n}" if n else "") for n in count())
    return next(path for stamp in stamps if not (path := folder / f"{stamp}-{why}.sqlite3").exists())


def listed(data: Path) -> list[Path]:
    """Oldest first, and without the hidden "._" file that a Mac puts beside each on a stick or a share."""
    return sorted(_folder(data).glob("[!.]*.sqlite3"))


def by_hand(data: Path, named: str | None) -> Path:
    """A name that ends in a slash is a folder, whether or not it is there yet."""
    if sqlite_file.version_of(data / FILE_NAME) is None:
        raise Unusable(f"There is no Scarbook database in {data}.")
    target = Path(named) if named else _folder(data)
    if not named or named.endswith(("/", os.sep)) or target.is_dir():
        target = _new_name(target, "manual")
    if target.exists():
        raise Unusable(f"{target} already exists. Choose another name.")
    sqlite_file.copy(data / FILE_NAME, target)
    return target


def _automatic(data: Path, why: str) -> None:
    newest = _new_name(_folder(data), why)
    sqlite_file.copy(data / FILE_NAME, newest)
    ours = (path for kind in (_DAILY, _BEFORE_UPGRADE) for path in _folder(data).glob(f"????-??-??-*-{kind}.sqlite3"))
    # The new one is kept whatever its name, in case the clock has been set back.
    for old in sorted(set(ours) - {newest}, reverse=True)[KEPT - 1 :]:
        with suppress(PermissionError):  # Windows cannot delete a file that is open. It goes next time.
            old.unlink(missing_ok=True)


def before_upgrade(data: Path) -> None:
    _automatic(data, _BEFORE_UPGRADE)


def daily(data: Path, today: date) -> None:
    if not any(_folder(data).glob(f"{today}-*-{_DAILY}.sqlite3")):
        _automatic(data, _DAILY)


def _set_aside(database: Path) -> Path:
    """Moved and not copied, since it may be too damaged to read."""
    aside = _new_name(_folder(database.parent), "before-restore")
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
