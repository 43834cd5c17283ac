"""Looking into a SQLite file and copying it, without changing it."""

import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, nullcontext, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from webapp.store import schema
from webapp.store.errors import Unusable

FILE_NAME = "scarbook.sqlite3"
_SCRATCH = ".copying-"
_ABANDONED_SECONDS = 24 * 3600
_PAGES_PER_STEP = 256
_MOVE_PAUSES = (0.02, 0.1, 0.4, 1.5)


class Damaged(Unusable):
    pass


def prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise Unusable(f"Cannot write to the folder {folder}: {cause}.") from None
    if not os.access(folder, os.W_OK | os.X_OK):
        raise Unusable(f"Cannot write to the folder {folder}: it is read-only for this user.")


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def uri(path: PurePath, mode: str) -> str:
    """For an absolute path. `as_uri` would put a Windows share's server where SQLite allows only "localhost"."""
    whole = path.as_posix()
    if whole.startswith("//?/"):  # Windows' long form of a path, whose "?" only counts between backslashes.
        whole = whole.replace("//?/UNC/", "//").removeprefix("//?/")
    return f"file://{'' if whole.startswith('/') else '/'}{quote(os.fsencode(whole), safe='/:')}?mode={mode}"


def _peek(path: Path) -> closing[sqlite3.Connection]:
    # On closing, a writable connection folds a journal into the file, and a read-only one leaves a new journal behind.
    mode = "ro" if journal_of(path).exists() else "rw"
    return closing(sqlite3.connect(uri(path.resolve(), mode), uri=True, isolation_level=None))


def version_of(path: Path) -> str | None:
    """None if it holds nothing yet. Refuses a file that is damaged, another program's, or from a later version."""
    if not path.exists():
        return None
    damaged = Damaged(f"{path} is damaged or is not a Scarbook database, and was left untouched.")
    try:
        with _peek(path) as connection:
            if not connection.execute("SELECT name FROM sqlite_master").fetchall():
                return None
            row = connection.execute("SELECT version_num FROM alembic_version").fetchone()
            if row is None or connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            raise damaged from None
        hint = " Is the disk full?" if error.sqlite_errorname.startswith("SQLITE_IOERR") else ""
        raise Unusable(f"Cannot open {path}: {error}.{hint}") from None
    schema.is_current(row[0], str(path))
    return str(row[0])


def hold(connection: sqlite3.Connection) -> sqlite3.Connection:
    """Fixes its view of the database, so that a copy need not start again each time that someone plays."""
    if not connection.in_transaction:
        connection.execute("BEGIN")
        connection.execute("SELECT 1 FROM sqlite_master").fetchall()
    return connection


def _fill(original: sqlite3.Connection, target: Path) -> None:
    with target.open("r+b") as file, closing(sqlite3.connect(target)) as duplicate:

        def let_others_run(_status: int, _remaining: int, _total: int) -> None:
            # Flushed all at once at the end, a large copy would hold up every tap's own write.
            os.fsync(file.fileno())
            time.sleep(0.001)

        # Otherwise it needs memory that is shared through a file, which a network share may not allow.
        duplicate.execute("PRAGMA locking_mode=EXCLUSIVE")
        hold(original).backup(duplicate, pages=_PAGES_PER_STEP, progress=let_others_run)
        duplicate.execute("PRAGMA journal_mode=DELETE")  # So that it stays one file.


def move(source: Path, target: Path) -> None:
    """Windows cannot move a file that is open, and a virus scanner opens each new one for a moment."""
    for pause in _MOVE_PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def copy(source: Path, target: Path, view: sqlite3.Connection | None = None) -> None:
    """A consistent copy of a database in use, as it is now or as `view` holds it. It appears whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=target.parent, ignore_cleanup_errors=True) as scratch:
            partial = Path(scratch, FILE_NAME)
            partial.touch(mode=0o600)
            with nullcontext(view) if view else _peek(source) as original:
                _fill(original, partial)
            move(partial, target)
    except OSError as error:
        raise Unusable(f"Cannot write {target}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise Unusable(f"Cannot copy {source} to {target}: {error}.") from None


def clear_abandoned(folder: Path) -> None:
    """Removes what is left of copies that a crash cut short."""
    for scratch in folder.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(scratch)


def is_in_use(path: Path) -> bool:
    """Whether any program has it open, as a running server always does."""
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False
