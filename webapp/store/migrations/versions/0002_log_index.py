"""The log's index, its shared large values, what each undo did, and the names of deleted characters."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from webapp.store import entries, topics

revision = "0002"
down_revision = "0001"

_tables = sa.table("tables", sa.column("id"))
_characters = sa.table("characters", *map(sa.column, ("table_id", "id", "name", "document")))
_entries = sa.table(
    "entries",
    *map(sa.column, ("table_id", "number")),
    *(sa.column(name, sa.JSON) for name in ("steps", "changes", "undoes", "effects")),
)


def _table_id() -> sa.Column[str]:
    return sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


def _name(connection: sa.Connection, table_id: str, sheet: dict[str, Any]) -> None:
    row = (_characters.c.table_id == table_id) & (_characters.c.id == sheet["id"])
    connection.execute(sa.update(_characters).where(row).values(name=sheet["name"]))


def _index(connection: sa.Connection, table_id: str) -> None:
    here = _entries.c.table_id == table_id
    columns = (sa.cast(_entries.c.steps, sa.Text), _entries.c.changes, _entries.c.undoes)
    one = sa.select(*columns).where(here, _entries.c.number == sa.bindparam("entry"))
    for number in connection.scalars(sa.select(_entries.c.number).where(here).order_by(_entries.c.number)).all():
        steps, changes, undoes = connection.execute(one, {"entry": number}).one()
        filed_under = topics.of_changes(changes) | topics.of_steps(entries.read_steps(steps))
        if undoes:
            effects = entries.effects_of_undoing(entries.links(connection, table_id, undoes))
            this = sa.update(_entries).where(here, _entries.c.number == number)
            connection.execute(this.values(effects=list(effects.items())))
            filed_under |= entries.topics_of_undo(connection, table_id, effects)
        topics.add(connection, table_id, number, filed_under)
        for change in changes:
            if change["path"][:-1] == ["characters"] and "index" in change:
                _name(connection, table_id, change["before"])


def upgrade() -> None:
    op.add_column("characters", sa.Column("name", sa.Text))
    op.add_column("entries", sa.Column("effects", sa.JSON))
    op.drop_index("entries_that_undo", "entries")
    op.create_table(
        "topics",
        _table_id(),
        sa.Column("topic", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "bulk", _table_id(), sa.Column("digest", sa.Text, primary_key=True), sa.Column("text", sa.Text, nullable=False)
    )
    connection = op.get_bind()
    for table_id in connection.scalars(sa.select(_tables.c.id)).all():
        _index(connection, table_id)
        sheets = sa.select(_characters.c.document).where(_characters.c.table_id == table_id)
        for document in filter(None, connection.scalars(sheets).all()):
            _name(connection, table_id, json.loads(document))
