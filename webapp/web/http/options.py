"""How this server was started."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Options:
    data: Path
    lan: bool = False
    base_url: str | None = None
    """The public origin, with no slash at its end."""
    database: str | None = field(default=None, repr=False)
    """A PostgreSQL URL, to use instead of the data folder."""
    proxies: int = 0
    table_password: str | None = field(default=None, repr=False)
    tables_per_hour: int | None = None
