"""Which version a database is at, and bringing it up to date."""

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from webapp.store.database import make_secret_key
from webapp.store.errors import Unusable

MIGRATIONS = "webapp.store:migrations"


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", MIGRATIONS)
    return config


def is_current(version: str | None, name: str) -> bool:
    """Refuses a version that none of our migrations makes."""
    known = [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]
    if version is not None and version not in known:
        raise Unusable(f"{name} is from a later version of Scarbook, and was left untouched. Upgrade to open it.")
    return version == known[0]


def migrate(connection: Connection) -> None:
    """Inside the caller's transaction, so that it happens whole or not at all."""
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
    make_secret_key(connection)
