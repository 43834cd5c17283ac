"""What the Table screen says of the server's backups."""

from datetime import UTC

from webapp.web.http.access import host
from webapp.web.http.origins import is_from_owner


def backups_line() -> dict[str, object] | None:
    """None on PostgreSQL. On a shared server a GM is a guest, and is told no path."""
    if not (safekeeping := host().database.safekeeping):
        return None
    kept, owner = safekeeping.kept(), is_from_owner()
    return {
        "folder": kept.folder if owner else None,
        "latest": kept.latest and kept.latest.astimezone(UTC),
        "failure": kept.failure and (kept.failure if owner else "The server's log says why."),
    }
