"""Tables, characters, the log, seats, keys and presence."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _owned_by(table: str, column: str) -> sa.Column[str]:
    return sa.Column(column, sa.Text, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False)


def upgrade() -> None:
    op.create_table("secrets", *_required(sa.Text, "name", "value"), sa.PrimaryKeyConstraint("name"))
    op.create_table(
        "tables",
        *_required(sa.Text, "id", "document", "roster", "invitation"),
        *_required(sa.Integer, "revision"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("invitation"),
    )
    op.create_table(
        "characters",
        _owned_by("tables", "table_id"),
        *_required(sa.Text, "id", "shown"),
        sa.Column("document", sa.Text),
        sa.PrimaryKeyConstraint("table_id", "id"),
    )
    op.create_table(
        "entries",
        _owned_by("tables", "table_id"),
        *_required(sa.Integer, "number"),
        *_required(sa.Float, "at"),
        *_required(sa.Text, "seat_id", "seat_name", "action", "mentions", "acted_for"),
        sa.Column("idempotency_key", sa.Text),
        sa.Column("undoes", sa.JSON),
        *_required(sa.JSON, "steps", "changes"),
        sa.PrimaryKeyConstraint("table_id", "number"),
    )
    keyed, undoing = sa.text("idempotency_key IS NOT NULL"), sa.text("undoes IS NOT NULL")
    by_key = ["table_id", "seat_id", "idempotency_key"]
    op.create_index("entries_by_key", "entries", by_key, unique=True, sqlite_where=keyed, postgresql_where=keyed)
    by_number = ["table_id", "number"]
    op.create_index("entries_that_undo", "entries", by_number, sqlite_where=undoing, postgresql_where=undoing)
    op.create_table(
        "seats",
        _owned_by("tables", "table_id"),
        *_required(sa.Text, "id", "name", "plays"),
        *_required(sa.Boolean, "is_gm"),
        *_required(sa.Float, "joined_at"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("seats_by_table", "seats", ["table_id"])
    op.create_table(
        "keys",
        _owned_by("seats", "seat_id"),
        *_required(sa.Text, "hash"),
        *_required(sa.Boolean, "granted"),
        sa.PrimaryKeyConstraint("hash"),
    )
    op.create_index("keys_by_seat", "keys", ["seat_id"])
    where = ("table_id", "seat_id", "process")
    op.create_table("presence", *_required(sa.Text, *where), sa.PrimaryKeyConstraint(*where))
