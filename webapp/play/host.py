"""What every request shares: the database, and those who are listening for changes."""

from dataclasses import dataclass, field

from webapp.play.hub import Hub
from webapp.store.database import Database


@dataclass(frozen=True)
class Host:
    database: Database
    hub: Hub = field(default_factory=Hub)
