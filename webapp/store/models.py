"""The database's tables. A change here needs a migration."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData()


def _table_id(primary_key: bool = False) -> Column[str]:
    owner = ForeignKey("tables.id", ondelete="CASCADE")
    return Column("table_id", Text, owner, primary_key=primary_key, nullable=False)


secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("document", Text, nullable=False),  # The table without its characters.
    Column("roster", Text, nullable=False),  # Its characters' ids in order, with spaces between.
    Column("invitation", Text, nullable=False, unique=True),
    Column("bench", Text, nullable=False, server_default=""),  # Changes whenever those backstage do.
    Column("invitation_shown", Integer),  # The revision at which the GM put it on the shared screen, if it is there.
)

# A deleted character leaves a row with no document, so that the log still knows who may read of them.
characters = Table(
    "characters",
    metadata,
    _table_id(primary_key=True),
    Column("id", Text, primary_key=True),
    Column("document", Text),
    Column("shown", Text, nullable=False),
    Column("name", Text),
    Column("backstage", Boolean, nullable=False, server_default=false()),  # An NPC on the bench.
    Index("characters_by_place", "table_id", "backstage"),
)

entries = Table(
    "entries",
    metadata,
    _table_id(primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),  # The revision that it made.
    Column("at", Float, nullable=False),
    Column("seat_id", Text, nullable=False),
    Column("seat_name", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("steps", JSON, nullable=False),
    Column("changes", JSON, nullable=False),
    Column("mentions", Text, nullable=False),  # Characters' ids, each between spaces.
    Column("acted_for", Text, nullable=False),  # Those of them that the seat played at the time.
    Column("undoes", JSON(none_as_null=True)),
    Column("effects", JSON(none_as_null=True)),  # For an undo: see `entries.Link`.
    Column("idempotency_key", Text),
    Index(
        "entries_by_key",
        "table_id",
        "seat_id",
        "idempotency_key",
        unique=True,
        sqlite_where=text("idempotency_key IS NOT NULL"),
        postgresql_where=text("idempotency_key IS NOT NULL"),
    ),
)

topics = Table(
    "topics",
    metadata,
    _table_id(primary_key=True),
    # Topics are looked up by their beginnings, so they must sort by code point.
    Column("topic", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)

bulk = Table(
    "bulk",
    metadata,
    _table_id(primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

portraits = Table(
    "portraits",
    metadata,
    _table_id(primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("used", Integer, nullable=False),  # The last revision at which a sheet was known to name it.
    Column("picture", LargeBinary, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("id", Text, primary_key=True),
    _table_id(),
    Column("name", Text, nullable=False),
    Column("is_gm", Boolean, nullable=False),
    Column("plays", Text, nullable=False),  # Characters' ids, with spaces between.
    Column("joined_at", Float, nullable=False),
    Index("seats_by_table", "table_id"),
)

keys = Table(
    "keys",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("seat_id", Text, ForeignKey("seats.id", ondelete="CASCADE"), nullable=False),
    Column("granted", Boolean, nullable=False),  # False while a returning player waits for the GM.
    Index("keys_by_seat", "seat_id"),
)

# Who has a screen open on which server process. Only PostgreSQL is shared by several, so only it has rows here.
presence = Table(
    "presence",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seat_id", Text, primary_key=True),
    Column("process", Text, primary_key=True),
)
